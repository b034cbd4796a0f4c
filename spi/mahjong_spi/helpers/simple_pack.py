"""The whole contract, over the rules of one hand."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import blake2b
from random import Random
from typing import ClassVar, Final

from mahjong_spi.actions import END_MATCH, SYSTEM, Action, Choice, Scheduled, Transition
from mahjong_spi.errors import BytesError, RequestError
from mahjong_spi.helpers import match_bytes
from mahjong_spi.helpers.hand_rules import HandRules
from mahjong_spi.helpers.match import Match, Wall, closed, dealt, resampled, stopped
from mahjong_spi.helpers.shuffle import shuffled
from mahjong_spi.notes import Badge, Mark, Notes
from mahjong_spi.pack import RulePack, Scenario
from mahjong_spi.results import HandResult, Results, ranks_of
from mahjong_spi.setup import SEED_BYTES, MatchSetup
from mahjong_spi.views import PlayerView, PrivateView, PublicView
from mahjong_textio.quoting import quote

_DELAY_MS: Final = 20_000
_PAUSE_MS: Final = 5_000


class SimplePack(RulePack[Match]):
    """Subclass this with a ``descriptor`` and your ``rules``; override ``choose`` for a real bot.

    A match has as many hands as its option ``hands`` says, or one. The descriptor must list the
    events ``deal``, ``tiles``, ``hand_end`` and ``match_end`` beside your own.
    """

    rules: ClassVar[type[HandRules]]

    def create(self, setup: MatchSetup) -> Transition[Match]:
        return self._next_hand(self.descriptor.resolve(setup), ())

    def legal_actions(self, state: Match, actor: int) -> tuple[Action, ...]:
        if actor in range(len(state.setup.players)):
            return tuple(answer.action(state.decision) for answer in state.window.left_to(actor))
        if actor != SYSTEM or state.finished:
            return ()
        if state.hand.result:
            deal = Action(state.decision, "next_hand", "Deal the next hand")
            return deal, Action(state.decision, END_MATCH, "End the match")
        return (Action(state.decision, "timeout", "Time out"),)

    def picks(self, state: Match, player: int) -> Mapping[str, int]:
        seated = player in range(len(state.setup.players))
        return {a.key: a.pick for a in state.window.left_to(player) if a.pick} if seated else {}

    def apply(self, state: Match, actor: int, action: Action) -> Transition[Match]:
        legal = self.offered(state, actor, action)
        if legal is None:
            return Transition(state, violation=self.violation(state, actor, action))
        match = state.logging(actor, legal.key)
        if actor == SYSTEM:
            if legal.key == END_MATCH:
                return stopped(match)
            return (
                self._next_hand(match.setup, match.results) if match.hand.result else closed(match)
            )
        answer = next(
            replace(answer, tiles=legal.tiles)
            for answer in match.window.left_to(actor)
            if legal.key in (answer.key, answer.action(0).picking(legal.tiles).key)
        )
        match = replace(match, window=match.window.answered(actor, answer))
        return closed(match) if match.window.complete else Transition(match)

    def scheduled(self, state: Match) -> Scheduled | None:
        if state.finished:
            return None
        hand = state.hand
        delay_ms = hand.delays_ms.get(hand.phase, _PAUSE_MS if hand.result else _DELAY_MS)
        return Scheduled(self.legal_actions(state, SYSTEM)[0], delay_ms)

    def public_view(self, state: Match) -> PublicView:
        hand, scores = state.hand, self.results(state).scores
        return PublicView(
            decision=state.decision,
            hand=len(hand.past) + 1,
            players=tuple(PlayerView(name, scores[p], p) for p, name in enumerate(hand.names)),
            zones=hand.tiles.zones(),
            title=f"Hand {len(hand.past) + 1} of {state.length}",
            phase=hand.phase,
            turn=None if hand.result else hand.turn,
            drawn=hand.tiles.drawn,
            in_play=hand.in_play,
            wall=hand.tiles.geometry(),
            history=hand.history,
            result=hand.result,
        )

    def private_view(self, state: Match, player: int) -> PrivateView:
        return state.hand.tiles.private_view(_seated(state, player))

    def remembered(self, state: Match, player: int) -> Collection[int]:
        return state.hand.tiles.remembered(_seated(state, player))

    def notes(self, state: Match, viewer: int | None) -> Notes:
        notes = state.hand.notes(viewer if viewer is None else _seated(state, viewer))
        if viewer is None or not (answer := state.window.given[viewer]):
            return notes
        badge = Badge(viewer, f"Your answer: {answer.label}", private=True)
        marks = {tile: (*notes.marks.get(tile, ()), Mark.PICKED) for tile in answer.tiles}
        return replace(notes, badges=(*notes.badges, badge), marks={**notes.marks, **marks})

    def choose(
        self,
        bot: str,
        public: PublicView,
        private: PrivateView,
        actions: tuple[Action, ...],
        seed: int,
    ) -> Choice:
        """Any of the actions, at random."""
        self.descriptor.check_bot(bot)
        return Choice(Random(seed).choice(actions))

    def results(self, state: Match) -> Results:
        paid = (*(result.payments for result in state.hand.past), state.hand.payments)
        scores = tuple(map(sum, zip(*paid, strict=True)))
        ranks = ranks_of(scores, self.descriptor.profile(state.setup.profile).ties)
        return Results(state.finished, scores, ranks, state.results)

    def to_bytes(self, state: Match) -> bytes:
        return match_bytes.write(state)

    def from_bytes(self, data: bytes) -> Match:
        stored = match_bytes.read(data, self.descriptor)
        state = dealt(
            self.rules, stored.setup, stored.results, Wall(stored.faces, stored.order)
        ).state
        for actor, key in stored.log:
            if isinstance(key, str):
                state, _, violation = self.apply(state, actor, Action(state.decision, key))
                if violation:
                    raise BytesError(f"a stored move is not legal: {violation.message}")
            elif actor in range(len(stored.players)) and len(key) == SEED_BYTES:
                state = resampled(state, actor, key)
        if self.to_bytes(state) != data:
            raise BytesError("the bytes are not in canonical form")
        return state

    def resample(self, state: Match, viewer: int, seed: bytes) -> Match:
        return resampled(
            state, _seated(state, viewer), blake2b(seed, digest_size=SEED_BYTES).digest()
        )

    def stacked(
        self, name: str, setup: MatchSetup, wall: Sequence[str], script: Iterable[tuple[int, str]]
    ) -> Scenario[Match]:
        """A scenario whose wall begins with these faces, and whose ids count along the wall."""
        setup = self.descriptor.resolve(setup)
        tiles = Counter(self.descriptor.profile(setup.profile).copies)
        if excess := Counter(wall) - tiles:
            raise RequestError(f"the profile has too few tiles of {quote(min(excess))}")
        rest = shuffled((tiles - Counter(wall)).elements(), setup.seed, "stacked")
        state = dealt(
            self.rules, setup, (), Wall((*wall, *rest), tuple(range(tiles.total())))
        ).state
        return Scenario(name, setup, state, tuple(script))

    def _next_hand(self, setup: MatchSetup, past: tuple[HandResult, ...]) -> Transition[Match]:
        tiles = Counter(self.descriptor.profile(setup.profile).copies).elements()
        faces = shuffled(tiles, setup.seed, f"faces {len(past)}")
        order = shuffled(range(len(faces)), setup.seed, f"wall {len(past)}")
        return dealt(self.rules, setup, past, Wall(tuple(faces), tuple(order)))


def _seated(state: Match, player: int) -> int:
    if player not in range(len(state.setup.players)):
        raise RequestError(f"there is no player {quote(player)} in this match")
    return player
