"""MCR behind the contract."""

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
from mcr_rulepack.pack import actions as offers
from mcr_rulepack.pack import choices, events, results, scenarios, state_bytes, views
from mcr_rulepack.pack.match import Match
from mcr_rulepack.pack.notes import notes_for
from mcr_rulepack.play import time_out
from mcr_rulepack.play.engine import play_legal
from mcr_rulepack.play.resample import resample


class McrPack(RulePack[Match]):
    """Mahjong Competition Rules: the Green Book's game, and Botzone's duplicate hand."""

    def __init__(self) -> None:
        self.descriptor = packaged_descriptor("mcr_descriptors")

    def create(self, setup: MatchSetup) -> Transition[Match]:
        match = Match.start(self.descriptor.resolve(setup))
        return Transition(match, events.opening(match))

    def legal_actions(self, state: Match, actor: int) -> tuple[Action, ...]:
        seating = state.game.seating
        if actor in seating:
            return offers.player_actions(state, seating.index(actor))
        return system_actions(offers.scheduled(state)) if actor == SYSTEM else ()

    def apply(self, state: Match, actor: int, action: Action) -> Transition[Match]:
        hand, seating = state.game.hand, state.game.seating
        if actor in seating and action.decision == state.decision:
            seat = seating.index(actor)
            found = offers.move_for(hand, seat, action.key)
            if found is not None:
                after = state.with_hand(play_legal(hand, seat, found[0], found[1]))
                return make(Transition, (after, events.since(after, len(hand.history)), None))
        if violation := self.violation(state, actor, action):
            return Transition(state, (), violation)
        if action.key == NEXT_HAND:
            after = state.with_game(state.game.next_hand())
            return Transition(after, events.opening(after))
        if action.key == END_MATCH:
            after = state.with_game(state.game.stop())
            return Transition(after, (events.match_end(after),))
        after = state.with_hand(time_out(hand).state)
        return Transition(after, events.since(after, len(hand.history)))

    def scheduled(self, state: Match) -> Scheduled | None:
        return offers.scheduled(state)

    def public_view(self, state: Match) -> PublicView:
        return views.public_view(state)

    def private_view(self, state: Match, player: int) -> PrivateView:
        return views.private_view(state, seated(player))

    def notes(self, state: Match, viewer: int | None) -> Notes:
        return notes_for(state, None if viewer is None else seated(viewer))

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
        game, seat = state.game, state.game.seating.index(seated(viewer))
        key = blake2b(seed, digest_size=32, person=b"mcr.resample").digest()
        hand = resample(game.hand, seat, KeyedStream(key, "resample"))
        return state.with_game(game._replace(seed=key, hand=hand))

    def recognises(self, head: str) -> bool:
        from mcr_rulepack.records.reading import recognises  # a host that only plays never needs it

        return recognises(head)

    def read_records(self, text: TextIO) -> Iterator[Record[Match]]:
        from mcr_rulepack.pack.records import read_records

        return read_records(text)

    def scenarios(self) -> Iterable[Scenario[Match]]:
        return tuple(scenarios.scenarios(self.descriptor))
