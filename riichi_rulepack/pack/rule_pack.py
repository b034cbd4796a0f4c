"""Riichi behind the contract."""

import json
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import TextIO

from mahjong_core.adapter import NEXT_HAND, seated, system_actions
from mahjong_core.chance import KeyedStream
from mahjong_core.tuples import make
from mahjong_spi import (
    END_MATCH,
    SYSTEM,
    Action,
    Choice,
    MatchSetup,
    Notes,
    PrivateView,
    PublicView,
    Record,
    Results,
    RulePack,
    Scenario,
    Scheduled,
    Transition,
    packaged_descriptor,
)
from riichi_rulepack import records
from riichi_rulepack.moves import SEATS
from riichi_rulepack.pack import actions as offers
from riichi_rulepack.pack import choices, events, notes, results, scenarios, state_bytes, views
from riichi_rulepack.pack.checking import checked
from riichi_rulepack.pack.match import Match
from riichi_rulepack.play import time_out
from riichi_rulepack.play.resample import resample
from riichi_rulepack.records.writing import write_game


class RiichiPack(RulePack[Match]):
    """Japanese mahjong for four, as Tenhou plays it."""

    def __init__(self) -> None:
        self.descriptor = packaged_descriptor("riichi_rulepack")

    def create(self, setup: MatchSetup) -> Transition[Match]:
        match = Match.start(self.descriptor.resolve(setup))
        return Transition(match, events.opening(match))

    def legal_actions(self, state: Match, actor: int) -> tuple[Action, ...]:
        if actor in SEATS:
            return offers.player_actions(state, actor)
        return system_actions(offers.scheduled(state)) if actor == SYSTEM else ()

    def apply(self, state: Match, actor: int, action: Action) -> Transition[Match]:
        hand = state.game.hand
        if actor in SEATS and action.decision == state.decision:
            played = offers.after_action(hand, actor, action.key)
            if played is not None:
                after = state.with_hand(played)
                return make(Transition, (after, events.since(after, len(hand.history)), None))
        if violation := self.violation(state, actor, action):
            return Transition(state, (), violation)
        if action.key == NEXT_HAND:
            after = state.with_game(state.game.next_hand())
            return Transition(after, events.opening(after))
        if action.key == END_MATCH:
            after = state.with_game(state.game.stop())
            return Transition(after, (events.match_end(after),))
        after = state.with_hand(time_out(hand))
        return Transition(after, events.since(after, len(hand.history)))

    def scheduled(self, state: Match) -> Scheduled | None:
        return offers.scheduled(state)

    def public_view(self, state: Match) -> PublicView:
        return views.public_view(state)

    def private_view(self, state: Match, player: int) -> PrivateView:
        return views.private_view(state, seated(player))

    def notes(self, state: Match, viewer: int | None) -> Notes:
        return notes.notes(state.game, None if viewer is None else seated(viewer))

    def choose(
        self,
        bot: str,
        public: PublicView,
        private: PrivateView,
        actions: tuple[Action, ...],
        seed: int,
    ) -> Choice:
        self.descriptor.check_bot(bot)
        return choices.choose(bot, public, private, actions, seed)

    def results(self, state: Match) -> Results:
        return results.results(state)

    def to_bytes(self, state: Match) -> bytes:
        return state_bytes.to_bytes(state)

    def from_bytes(self, data: bytes) -> Match:
        return state_bytes.from_bytes(data, self.descriptor)

    def resample(self, state: Match, viewer: int, seed: bytes) -> Match:
        key = blake2b(seed, digest_size=32, person=b"riichi.resample").digest()
        hand = resample(state.game.hand, seated(viewer), KeyedStream(key, "resample"))
        return state.with_game(state.game._replace(seed=key, hand=hand))

    def scenarios(self) -> Iterable[Scenario[Match]]:
        return tuple(scenarios.scenarios(self.descriptor))

    def recognises(self, head: str) -> bool:
        return records.recognises(head)

    def read_records(self, text: TextIO) -> Iterator[Record[Match]]:
        for log in records.read_logs(text):
            yield checked(log, self.descriptor)

    def export(self, form: str, states: Iterable[Match]) -> Iterator[str]:
        if form != "mjson":
            return super().export(form, states)
        # The last state of each hand holds its whole history.
        latest = list({state.game.hand.setting: state for state in states}.values())
        hands, match = [state.game.hand for state in latest], latest[-1]
        messages = write_game(match.names, hands, stopped=match.game.stopped)
        return (json.dumps(message, separators=(",", ":")) for message in messages)
