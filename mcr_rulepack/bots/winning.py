"""From a position's goals to each discard's chance of winning, by what the win would be worth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final, TypeAlias

from mcr_rulepack.analysis import Goal
from mcr_rulepack.bots.method import Moments, Timeline
from mcr_rulepack.bots.positions import Position
from mcr_rulepack.bots.race import Finish, Race, won
from mcr_rulepack.bots.stakes import Value
from mcr_rulepack.context import Context
from mcr_rulepack.play import HIDDEN, SeatView
from mcr_rulepack.scoring import MINIMUM, Fan, qualifying_points, winning_tiles
from mcr_rulepack.tiles import KINDS, ONE, Counts, Tile, count_of, pack_counts

# A trial picks its goal knowing every tile to come, but a player must let some goals go first.
# So a goal is pursued in only a share of the trials, which shrinks by these factors.
_PER_DETOUR: Final = 0.7
_PER_PAIR: Final = 0.6

_OUR_SHARE: Final = 0.25
"""Of the tiles that we could win on, those that we draw."""


_Wins: TypeAlias = defaultdict[Value, Moments]


def chances(
    view: SeatView, position: Position, race: Race, survival: Sequence[float]
) -> Iterator[tuple[Tile, list[tuple[float, Value]]]]:
    """Each discard (or ``HIDDEN`` if none is due), with the chance of each value of win.

    ``survival`` is the chance, for each turn, that no opponent has won by then.
    """
    by_surplus = _goals_won(position, race)
    held = [tile for tile in range(KINDS) if count_of(position.counts, tile)]
    for discard in held if position.must_discard else [HIDDEN]:
        wins = _waits_won(view, position, discard, race)
        spare = 7 * ONE[discard]
        for surplus, reached in by_surplus.items():
            if surplus & spare or discard == HIDDEN:
                for value, moments in reached.items():
                    wins[value] |= moments
        yield discard, _first_wins(wins, race.timeline, survival)


def _goals_won(position: Position, race: Race) -> dict[Counts, _Wins]:
    """When the goals that lack two tiles or more are won, by the tiles that they can spare."""
    by_surplus: dict[Counts, _Wins] = defaultdict(lambda: defaultdict(int))
    concealed = not any(meld.exposed for meld in position.melds)
    nearest = min([goal.distance + (goal.handicap > 1) for goal in position.goals], default=0)
    share = cache(race.timeline.share)
    for goal in position.goals:
        if goal.distance > 1:
            pursued = share(_pursued(goal, nearest))
            groups = race.groups(goal)
            wins = by_surplus[goal.surplus]
            for claims, finish, value in _ways(goal.points, goal.drawn, concealed, goal.pair < 0):
                wins[value] |= won(groups, claims, finish, pursued)
    return by_surplus


def _pursued(goal: Goal, nearest: int) -> float:
    each = _PER_PAIR if goal.fan is Fan.SEVEN_PAIRS else 1.0
    return each ** (goal.distance - 1) * _PER_DETOUR ** max(0, goal.distance - nearest)


@cache
def _ways(
    points: int, drawn: int, concealed: bool, setless: bool
) -> list[tuple[bool, Finish, Value]]:
    """How a goal reaches the minimum: whether sets may be claimed, the finish, and its value."""
    if points >= MINIMUM:
        return [(not setless, Finish.ANY, Value(_rounded(points), _OUR_SHARE))]
    if not points and not concealed and drawn < MINIMUM:  # Chicken Hand
        return [(True, Finish.PLAIN_DISCARD, Value(MINIMUM, 0))]
    ways = [(True, *way) for way in _finishes(points, points + 1)]
    # Self-Drawn is one point. Fully Concealed Hand is two more than Concealed Hand.
    unclaimed = drawn - (2 if concealed else 1)
    if unclaimed > points:
        ways += [(False, *way) for way in _finishes(unclaimed, drawn)]
    return ways


def _finishes(by_discard: int, by_draw: int) -> Iterator[tuple[Finish, Value]]:
    if by_discard >= MINIMUM:
        yield Finish.ANY, Value(_rounded(by_discard), _OUR_SHARE)
        return
    if by_discard + 1 == MINIMUM:
        yield Finish.WAIT, Value(MINIMUM, _OUR_SHARE)
    if by_draw + 1 >= MINIMUM:
        yield Finish.DRAWN if by_draw >= MINIMUM else Finish.DRAWN_WAIT, Value(MINIMUM, 1)


def _rounded(points: int) -> int:
    """Fewer values make less work, and the larger ones need less precision."""
    step = 2 if points < 16 else 4
    return points // step * step + step // 2


def _waits_won(view: SeatView, position: Position, discard: Tile, race: Race) -> _Wins:
    """When a hand that is ready wins as it stands. The scorer values these exactly."""
    wins: _Wins = defaultdict(int)
    counts = position.counts - (0 if discard == HIDDEN else ONE[discard])
    if not (waits := winning_tiles(counts)):
        return wins
    unseen = view.unseen()
    hidden = counts + pack_counts(t for m in position.melds if not m.exposed for t in m.tiles)
    for tile in range(KINDS):
        if waits >> tile & 1 and count_of(unseen, tile):
            arrival = race.arrival(tile)
            last = count_of(unseen + hidden, tile) == 1
            for self_draw, moments in ((False, arrival.discarded), (True, arrival.drawn)):
                context = Context(view.seat, view.prevalent, self_draw, last)
                points = qualifying_points(counts, position.melds, tile, context, view.profile)
                if points >= MINIMUM:
                    wins[Value(points, self_draw)] |= moments
    return wins


def _first_wins(
    wins: _Wins, timeline: Timeline, survival: Sequence[float]
) -> list[tuple[float, Value]]:
    """A trial takes the first win that it is offered, and the dearest of several at once."""
    first = 0
    for moments in wins.values():
        first |= moments
    first = timeline.first(first)
    if not first:
        return []
    each = timeline.chance(first, survival) / first.bit_count()
    shares = []
    for value in sorted(wins, key=Value.gain, reverse=True):
        if taken := first & wins[value]:
            shares.append((each * taken.bit_count(), value))
            first ^= taken
    return shares
