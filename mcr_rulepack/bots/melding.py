"""Where each legal move would leave the hand, and the goals that it would still have.

One search serves them all, since two searches cut short at different places would not compare
fairly. A meld keeps the goals that have it among their sets. For instance, a goal with 234p that
needs 2p and 7s is kept by a chow of that 2p, and then needs only 7s.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

from mahjong_core.counts import ONE, Counts, count_of, pack_counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import Tile
from mcr_rulepack.analysis import Goal, find_goals
from mcr_rulepack.context import Context
from mcr_rulepack.play import HIDDEN, PASS, Act, Move, SeatView
from mcr_rulepack.play.seat_view import MELD_KINDS
from mcr_rulepack.scoring import Fan

_MOST_GOALS: Final = 1000


class HandAfter(NamedTuple):
    """The hand after a move, and before any discard that must follow."""

    move: Move | None
    """None where the discard itself is the move."""
    counts: Counts
    melds: tuple[Meld, ...]
    goals: list[Goal]
    ahead: int
    """How many opponents play before our next draw."""

    @property
    def must_discard(self) -> bool:
        return self.move is None or self.move.act in (Act.CHOW, Act.PUNG)

    def goal_without(self, discard: Tile) -> Goal | None:
        """The likeliest goal that can spare the tile, or of all for ``HIDDEN``."""
        kept = (goal for goal in self.goals if discard == HIDDEN or count_of(goal.surplus, discard))
        return next(kept, None)


def hands_after(view: SeatView, moves: tuple[Move, ...], steps: int) -> Iterator[HandAfter]:
    """The hand as it stands, then after each meld among ``moves``."""
    counts, melds = view.counts, view.own_melds
    winds = Context(view.seat, view.prevalent)
    found = find_goals(counts, melds, winds, view.profile, view.unseen(), steps=steps)
    goals = found.goals[:_MOST_GOALS]
    if PASS in moves:
        yield HandAfter(PASS, counts, melds, goals, (view.seat - view.history[-1].seat - 1) % 4)
    else:
        yield HandAfter(None, counts, melds, goals, 3)
    for move in moves:
        if move.act is Act.ADDED_KONG:
            yield _added_kong(view, move, goals)
        elif move.act in (Act.CHOW, Act.PUNG):
            yield _chow_or_pung(view, move, goals)
        elif move.act in MELD_KINDS:
            yield _kong(view, move, goals)


def _chow_or_pung(view: SeatView, move: Move, goals: list[Goal]) -> HandAfter:
    meld, claimed = Meld(MELD_KINDS[move.act], move.tile), ONE[view.in_play]
    self_drawn = view.profile.points(Fan.SELF_DRAWN)
    kept = []
    for goal in _with_set_made(goals, meld):
        if not count_of(goal.needs, view.in_play):
            # The set was whole already, so the claim frees the copy that we hold.
            goal = goal._replace(surplus=goal.surplus + claimed)
        elif goal.distance > 1:
            goal = goal._replace(distance=goal.distance - 1, needs=goal.needs - claimed)
        else:
            continue  # that tile is the goal's last, and a meld does not win
        kept.append(goal._replace(drawn=goal.points + self_drawn))
    counts = view.counts + claimed - pack_counts(meld.tiles)
    return HandAfter(move, counts, (*view.own_melds, meld), kept, 3)


def _kong(view: SeatView, move: Move, goals: list[Goal]) -> HandAfter:
    meld, one = Meld(MELD_KINDS[move.act], move.tile), ONE[move.tile]
    claimed = one if meld.exposed else 0
    bonus = view.profile.points(Fan.MELDED_KONG if meld.exposed else Fan.CONCEALED_KONG)
    self_drawn = view.profile.points(Fan.SELF_DRAWN)
    kept = [
        goal._replace(
            surplus=goal.surplus + claimed - one,
            points=goal.points + bonus,
            drawn=bonus + (goal.points + self_drawn if meld.exposed else goal.drawn),
        )
        for goal in _with_set_made(goals, Meld(MeldKind.PUNG, move.tile))
        # The goal must have no other use for the fourth copy.
        if count_of(goal.surplus + claimed, move.tile) and not count_of(goal.needs, move.tile)
    ]
    return HandAfter(move, view.counts + claimed - 4 * one, (*view.own_melds, meld), kept, 0)


def _added_kong(view: SeatView, move: Move, goals: list[Goal]) -> HandAfter:
    pung, one = Meld(MeldKind.PUNG, move.tile), ONE[move.tile]
    melds = [Meld(MeldKind.KONG, move.tile) if meld == pung else meld for meld in view.own_melds]
    bonus = view.profile.points(Fan.MELDED_KONG)
    kept = [
        goal._replace(
            surplus=goal.surplus - one, points=goal.points + bonus, drawn=goal.drawn + bonus
        )
        for goal in goals
        if count_of(goal.surplus, move.tile)
    ]
    return HandAfter(move, view.counts - one, tuple(melds), kept, 0)


def _with_set_made(goals: list[Goal], made: Meld) -> Iterator[Goal]:
    """The goals that have this set, with it struck from the sets that are still to make."""
    for goal in goals:
        if made in goal.sets:
            place = goal.sets.index(made)
            yield goal._replace(sets=goal.sets[:place] + goal.sets[place + 1 :])
