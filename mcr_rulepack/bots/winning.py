"""From a hand's goals to each discard's chance of winning, by what the win would be worth.

A goal counts only by a finish that reaches the minimum. Say that an open hand's sets are worth 6
points, and the profile gives a point each for a wait and for a self-draw. It then wins only by
drawing the tile of a wait, so only those moments of the race are wins. With 7 points it wins on a
wait from anyone or on any draw, and with 8 on any tile.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple, TypeAlias

from mahjong_core.counts import ONE, Counts, count_of, kinds_in, pack_counts, tiles_in
from mahjong_core.method import NEVER, Moments, Timeline, share_out
from mahjong_core.tiles import Tile
from mcr_rulepack.analysis import Goal
from mcr_rulepack.bots.melding import HandAfter
from mcr_rulepack.bots.race import Finish, Race, won
from mcr_rulepack.bots.stakes import WinValue
from mcr_rulepack.context import Context
from mcr_rulepack.play import HIDDEN, SeatView
from mcr_rulepack.scoring import MINIMUM, Fan, Profile, qualifying_points, winning_tiles
from mcr_rulepack.scoring.profiles import wait_points

# A trial picks its goal knowing every tile to come, but a player must let some goals go first.
# So a goal is pursued in only a share of the trials, which shrinks by these factors.
_PER_DETOUR: Final = 0.7
_PER_PAIR: Final = 0.6

_OUR_SHARE: Final = 0.25
"""Of the tiles that we could win on, those that we draw."""

_Wins: TypeAlias = defaultdict[WinValue, Moments]


class _Way(NamedTuple):
    """One way in which a goal reaches the minimum."""

    claims: bool
    """Whether its sets may be claimed."""
    finish: Finish
    value: WinValue


def chances(
    view: SeatView, hand: HandAfter, race: Race, survival: Sequence[float]
) -> Iterator[tuple[Tile, list[tuple[WinValue, float]]]]:
    """Each discard (or ``HIDDEN`` if none is due), with the chance of each value of win.

    ``survival`` is the chance, for each turn, that no opponent has won by then.
    """
    by_surplus = _goals_won(hand, race, view.profile)
    for discard in kinds_in(hand.counts) if hand.must_discard else [HIDDEN]:
        wins = _waits_won(view, hand, discard, race)
        for surplus, reached in by_surplus.items():
            if discard == HIDDEN or count_of(surplus, discard):
                for value, moments in reached.items():
                    wins[value] |= moments
        yield discard, _first_wins(wins, race.timeline, survival)


def _goals_won(hand: HandAfter, race: Race, profile: Profile) -> dict[Counts, _Wins]:
    """When the goals that lack two tiles or more are won, by the tiles that they can spare."""
    by_surplus: dict[Counts, _Wins] = defaultdict(lambda: defaultdict(Moments))
    concealed = not any(meld.exposed for meld in hand.melds)
    nearest = min([goal.distance + (goal.handicap > 1) for goal in hand.goals], default=0)
    share = cache(race.timeline.share)
    for goal in hand.goals:
        if goal.distance > 1:
            pursued = share(_pursued(goal, nearest))
            groups = race.groups(goal)
            wins = by_surplus[goal.surplus]
            for way in _ways(goal.points, goal.drawn, concealed, goal.pair >= 0, profile):
                wins[way.value] |= won(groups, way.claims, way.finish, pursued)
    return by_surplus


def _pursued(goal: Goal, nearest: int) -> float:
    each = _PER_PAIR if goal.fan is Fan.SEVEN_PAIRS else 1.0
    return each ** (goal.distance - 1) * _PER_DETOUR ** max(0, goal.distance - nearest)


@lru_cache(maxsize=4096)
def _ways(points: int, drawn: int, concealed: bool, has_sets: bool, profile: Profile) -> list[_Way]:
    """A goal is sure of ``points`` however it is made, and of ``drawn`` if it claims nothing."""
    if points >= MINIMUM:
        return [_Way(has_sets, Finish.ANY, WinValue(_rounded(points), _OUR_SHARE))]
    if not points and not concealed and drawn < MINIMUM:
        chicken = profile.points(Fan.CHICKEN_HAND)
        if chicken >= MINIMUM:
            return [_Way(True, Finish.PLAIN_DISCARD, WinValue(chicken, 0))]
    wait = wait_points(profile)
    self_drawn = profile.points(Fan.SELF_DRAWN)
    ways = [_Way(True, *each) for each in _finishes(points, points + self_drawn, wait)]
    if concealed:
        self_drawn = profile.points(Fan.FULLY_CONCEALED_HAND) - profile.points(Fan.CONCEALED_HAND)
    unclaimed = drawn - self_drawn
    if unclaimed > points:
        ways += [_Way(False, *each) for each in _finishes(unclaimed, drawn, wait)]
    return ways


def _finishes(by_discard: int, by_draw: int, wait: int) -> Iterator[tuple[Finish, WinValue]]:
    """The finishes that reach the minimum, given the points without a wait and a wait's own."""
    if by_discard >= MINIMUM:
        yield Finish.ANY, WinValue(_rounded(by_discard), _OUR_SHARE)
        return
    if by_discard + wait >= MINIMUM:
        yield Finish.WAIT, WinValue(_rounded_down(by_discard + wait), _OUR_SHARE)
    if by_draw >= MINIMUM:
        yield Finish.DRAWN, WinValue(_rounded_down(by_draw), 1)
    elif by_draw + wait >= MINIMUM:
        yield Finish.DRAWN_WAIT, WinValue(_rounded_down(by_draw + wait), 1)


def _band(points: int) -> int:
    """Totals are told apart only this finely. Fewer values make less work."""
    return 2 if points < 16 else 4


def _rounded_down(points: int) -> int:
    return points - points % _band(points)


def _rounded(points: int) -> int:
    """The middle of the band, since a free finish often adds a little."""
    return _rounded_down(points) + _band(points) // 2


def _waits_won(view: SeatView, hand: HandAfter, discard: Tile, race: Race) -> _Wins:
    """When a hand that is ready wins as it stands. The scorer values these exactly."""
    wins: _Wins = defaultdict(Moments)
    counts = hand.counts - (0 if discard == HIDDEN else ONE[discard])
    if not (waits := winning_tiles(counts)):
        return wins
    unseen = view.unseen()
    hidden = counts + pack_counts(t for m in hand.melds if not m.exposed for t in m.tiles)
    for tile in tiles_in(waits):
        if count_of(unseen, tile):
            arrival = race.arrival(tile)
            last = count_of(unseen + hidden, tile) == 1
            for self_draw, moments in ((False, arrival.discarded), (True, arrival.drawn)):
                context = Context(view.seat, view.prevalent, self_draw, last)
                points = qualifying_points(counts, hand.melds, tile, context, view.profile)
                if points >= MINIMUM:
                    wins[WinValue(points, self_draw)] |= moments
    return wins


def _first_wins(
    wins: _Wins, timeline: Timeline, survival: Sequence[float]
) -> list[tuple[WinValue, float]]:
    """A trial takes the first win that it is offered, and the dearest of several at once."""
    offered = NEVER
    for moments in wins.values():
        offered |= moments
    if not (first := timeline.first(offered)):
        return []
    each = timeline.chance(first, survival) / first.bit_count()
    dearest_first = sorted(wins.items(), key=lambda win: win[0].gain(), reverse=True)
    return [(value, each * trials) for value, trials in share_out(first, dearest_first)]
