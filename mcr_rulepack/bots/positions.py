"""Where each legal move would leave the hand, and the goals that it would still have.

One search serves them all. Two searches cut short at different places would not compare fairly.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

from mcr_rulepack.analysis import Goal, find_goals
from mcr_rulepack.context import Context
from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.play import HIDDEN, PASS, Act, Move, SeatView
from mcr_rulepack.play.seat_view import MELD_KINDS
from mcr_rulepack.scoring import Fan
from mcr_rulepack.tiles import ONE, Counts, Tile, count_of, pack_counts

_MOST_GOALS: Final = 1000


class Position(NamedTuple):
    """The hand after a move, and before any discard that must follow."""

    move: Move | None
    """None where the discard itself is the move."""
    counts: Counts
    melds: tuple[Meld, ...]
    goals: list[Goal]
    wait: int
    """How many opponents play before our next draw."""

    @property
    def must_discard(self) -> bool:
        return self.move is None or self.move.act in (Act.CHOW, Act.PUNG)

    def goal_without(self, discard: Tile) -> Goal | None:
        """The likeliest goal that can spare the tile, or of all for ``HIDDEN``."""
        kept = (goal for goal in self.goals if discard == HIDDEN or count_of(goal.surplus, discard))
        return next(kept, None)


def positions(view: SeatView, moves: tuple[Move, ...], steps: int) -> Iterator[Position]:
    """The hand as it stands, then after each meld among ``moves``."""
    counts, melds = view.counts, view.own_melds
    winds = Context(view.seat, view.prevalent)
    found = find_goals(counts, melds, winds, view.profile, view.unseen(), steps=steps)
    goals = found.goals[:_MOST_GOALS]
    if PASS in moves:
        yield Position(PASS, counts, melds, goals, (view.seat - view.history[-1].seat - 1) % 4)
    else:
        yield Position(None, counts, melds, goals, 3)
    for move in moves:
        if move.act is Act.ADDED_KONG:
            yield _added_kong(view, move, goals)
        elif move.act in MELD_KINDS:
            yield _melded(view, move, goals)


def _melded(view: SeatView, move: Move, goals: list[Goal]) -> Position:
    meld = Meld(MELD_KINDS[move.act], move.tile)
    kong = meld.kind >= MeldKind.KONG
    in_goal = Meld(MeldKind.PUNG, move.tile) if kong else meld
    claimed = ONE[view.in_play] if meld.exposed else 0
    fourth = ONE[move.tile] if kong else 0
    bonus = kong * view.profile.points(Fan.MELDED_KONG if meld.exposed else Fan.CONCEALED_KONG)
    kept = []
    for goal in goals:
        if in_goal not in goal.sets:
            continue
        needs, surplus = goal.needs, goal.surplus + claimed
        if needs & 7 * claimed and not kong:
            needs, surplus = needs - claimed, goal.surplus
        if not needs or (kong and (needs & 7 * fourth or not surplus & 7 * fourth)):
            continue
        place = goal.sets.index(in_goal)
        points = goal.points + bonus
        kept.append(
            goal._replace(
                distance=goal.distance - (needs != goal.needs),
                needs=needs,
                surplus=surplus - fourth,
                sets=goal.sets[:place] + goal.sets[place + 1 :],
                points=points,
                drawn=points + 1 if meld.exposed else goal.drawn + bonus,
            )
        )
    counts = view.counts + claimed - pack_counts(meld.tiles)
    return Position(move, counts, (*view.own_melds, meld), kept, 0 if kong else 3)


def _added_kong(view: SeatView, move: Move, goals: list[Goal]) -> Position:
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
    return Position(move, view.counts - one, tuple(melds), kept, 0)
