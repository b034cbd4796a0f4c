"""Where each legal move would leave the hand, and the goals that it would then have.

One search serves all the discards from a hand. Each meld has a search of its own, the very one that
the bot would make once the meld was on the table, so a claim is worth what its position is worth.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from mahjong_core.counts import ONE, Counts, count_of, kinds_in, pack_counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import Tile
from mcr_rulepack.analysis import Goal, find_goals
from mcr_rulepack.context import Context
from mcr_rulepack.play import HIDDEN, PASS, Act, Move, SeatView
from mcr_rulepack.play.seat_view import MELD_KINDS

_MOST_GOALS: Final = 2000
_GLANCE: Final = 9
"""A discard that is known to be bad gets this many times fewer steps."""
_LAST_RESORT: Final = 20_000
"""The steps for a hand that shows no goal at all."""
_NO_GOAL: Final = 15

_find_goals: Final = lru_cache(maxsize=48)(find_goals)
"""The discard after a claim repeats the claim's search, and a review repeats whole decisions."""


class HandAfter(NamedTuple):
    """The hand after a move, and before any discard that must follow."""

    move: Move | None
    """None where the discard itself is the move."""
    counts: Counts
    melds: tuple[Meld, ...]
    ahead: int
    """How many opponents play before our next draw."""
    goals: list[Goal]

    @property
    def must_discard(self) -> bool:
        return self.move is None or self.move.act in (Act.CHOW, Act.PUNG)

    @property
    def discards(self) -> list[Tile]:
        """``HIDDEN`` stands for none."""
        return kinds_in(self.counts) if self.must_discard else [HIDDEN]

    @property
    def draws_replacement(self) -> bool:
        return not self.must_discard and self.move != PASS

    @property
    def exposed(self) -> int:
        return sum([meld.exposed for meld in self.melds])

    @property
    def nearest(self) -> int:
        """The least distance of a goal, and one more for a goal that mostly needs a self-draw."""
        return min([goal.distance + (goal.handicap > 1) for goal in self.goals], default=_NO_GOAL)

    def keeps_nearest(self, discard: Tile) -> bool:
        """Whether the discard leaves a goal as near as the likeliest."""
        goal = self.goal_without(discard)
        return goal is not None and goal.distance <= self.goals[0].distance

    def without(self, discard: Tile) -> Counts:
        return self.counts if discard == HIDDEN else self.counts - ONE[discard]

    def goal_without(self, discard: Tile) -> Goal | None:
        """The likeliest goal that can spare the tile, or of all for ``HIDDEN``."""
        kept = (goal for goal in self.goals if discard == HIDDEN or count_of(goal.surplus, discard))
        return next(kept, None)


class Search:
    """The goal searches of one decision."""

    def __init__(self, view: SeatView, steps: int) -> None:
        self._view = view
        self._steps = steps
        self._table = Context(view.seat, view.prevalent), view.profile, view.unseen()

    def hands_after(self, moves: tuple[Move, ...]) -> Iterator[HandAfter]:
        """The hand as it stands, then after each meld among ``moves``."""
        yield self._in_full(_standing(self._view))
        for move in moves:
            if move.act in MELD_KINDS or move.act is Act.ADDED_KONG:
                yield self._in_full(_melded(self._view, move))

    def after_move(self, move: Move, discard: Tile) -> HandAfter:
        """The hand that a move and any discard leave, with a search of its own."""
        melds = move.act not in (Act.PASS, Act.DISCARD)
        hand = _melded(self._view, move) if melds else _standing(self._view)
        return self.after_discard(hand, discard, thorough=True)

    def after_discard(self, hand: HandAfter, discard: Tile, thorough: bool) -> HandAfter:
        """The hand that the discard leaves, with a search of its own."""
        left = HandAfter(PASS, hand.without(discard), hand.melds, hand.ahead, [])
        if thorough:
            return self._in_full(left)
        return self._searched(left, self._steps // _GLANCE, slack=1)

    def _in_full(self, hand: HandAfter) -> HandAfter:
        # Each meld leaves a set less to choose, so that fewer steps see as far.
        hand = self._searched(hand, self._steps * (5 - len(hand.melds)) // 5, slack=2)
        return hand if hand.goals else self._searched(hand, _LAST_RESORT, slack=0)

    def _searched(self, hand: HandAfter, steps: int, slack: int) -> HandAfter:
        found = _find_goals(hand.counts, hand.melds, *self._table, slack=slack, steps=steps)
        return hand._replace(goals=found.goals[:_MOST_GOALS])


def _standing(view: SeatView) -> HandAfter:
    """The hand as it is, with no goals yet."""
    if PASS not in view.legal_moves():
        return HandAfter(None, view.counts, view.own_melds, 3, [])
    ahead = (view.seat - view.history[-1].seat - 1) % 4
    return HandAfter(PASS, view.counts, view.own_melds, ahead, [])


def _melded(view: SeatView, move: Move) -> HandAfter:
    """The hand with the meld made, and no goals yet. A kong draws again at once."""
    if move.act is Act.ADDED_KONG:
        pung, kong = Meld(MeldKind.PUNG, move.tile), Meld(MeldKind.KONG, move.tile)
        melds = tuple([kong if meld == pung else meld for meld in view.own_melds])
        return HandAfter(move, view.counts - ONE[move.tile], melds, 0, [])
    meld = Meld(MELD_KINDS[move.act], move.tile)
    counts = view.counts + (ONE[view.in_play] if meld.exposed else 0) - pack_counts(meld.tiles)
    return HandAfter(move, counts, (*view.own_melds, meld), 3 if len(meld.tiles) == 3 else 0, [])
