"""The ways in which a goal reaches the minimum, and what each is worth.

Say that an open hand's sets are worth 6 points, and the profile gives a point each for a wait and
for a self-draw. It then wins only by drawing the tile of a wait, so only those moments of the race
are wins. With 7 points it wins on a wait from anyone or on any draw, and with 8 on any tile.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Final, NamedTuple

from mahjong_core.counts import ONE, Counts, count_of, tiles_in
from mahjong_core.melds import Meld
from mahjong_core.tiles import Tile
from mcr_rulepack.analysis.appraisal import last_copies
from mcr_rulepack.bots.stakes import WinValue
from mcr_rulepack.context import Context
from mcr_rulepack.play import SeatView
from mcr_rulepack.scoring import MINIMUM, Fan, Profile, qualifying_points, winning_tiles
from mcr_rulepack.scoring.profiles import wait_points

_OUR_SHARE: Final = 0.25
"""Of the tiles that we could win on, those that we draw."""

BARE_WIN: Final = WinValue(MINIMUM, _OUR_SHARE)


class Finish(IntEnum):
    """What the winning tile must be. A wait is an edge, closed or single one."""

    ANY = 0
    DRAWN = 1
    WAIT = 2
    DRAWN_WAIT = 3
    PLAIN_DISCARD = 4
    DISCARD = 5


class Way(NamedTuple):
    """One way in which a goal reaches the minimum."""

    claims: bool
    """Whether its sets may be claimed."""
    finish: Finish
    value: WinValue


@lru_cache(maxsize=4096)
def ways_to_win(
    points: int, drawn: int, has_sets: bool, exposed: int, profile: Profile
) -> list[Way]:
    """A goal is sure of ``points`` however it is made, and of ``drawn`` if it claims nothing.

    ``exposed`` counts the melds that the hand has claimed already.
    """
    if points >= MINIMUM:
        return [Way(has_sets, Finish.ANY, WinValue(_rounded(points), _OUR_SHARE))]
    if not points and exposed and drawn < MINIMUM:
        chicken = profile.points(Fan.CHICKEN_HAND)
        if chicken >= MINIMUM:
            return [Way(True, Finish.PLAIN_DISCARD, WinValue(chicken, 0))]
    wait = wait_points(profile)
    self_drawn = profile.points(Fan.SELF_DRAWN)
    ways = [Way(True, *each) for each in _finishes(points, points + self_drawn, wait)]
    if exposed == 4 and (melded := points + profile.points(Fan.MELDED_HAND)) >= MINIMUM:
        ways.append(Way(True, Finish.DISCARD, WinValue(_rounded_down(melded), 0)))
    if not exposed:
        self_drawn = profile.points(Fan.FULLY_CONCEALED_HAND) - profile.points(Fan.CONCEALED_HAND)
    unclaimed = drawn - self_drawn
    if unclaimed > points:
        ways += [Way(False, *each) for each in _finishes(unclaimed, drawn, wait)]
    return ways


def as_last_tile(points: int, profile: Profile) -> WinValue | None:
    """The value of a goal that falls short, if a Last Tile would make up the minimum."""
    total = points + profile.points(Fan.LAST_TILE)
    return WinValue(_rounded(total), _OUR_SHARE) if points < MINIMUM <= total else None


def ready_wins(
    view: SeatView, counts: Counts, melds: tuple[Meld, ...], unseen: Counts, by_kong: bool = False
) -> Iterator[tuple[Tile, WinValue]]:
    """Each live tile that wins a hand as it stands, by a discard and by a draw or ``by_kong``."""
    for tile in tiles_in(winning_tiles(counts)):
        if count_of(unseen, tile):
            last = count_of(last_copies(counts + ONE[tile], unseen), tile) > 0
            for self_draw in (True,) if by_kong else (False, True):
                context = Context(view.seat, view.prevalent, self_draw, last, kong=by_kong)
                points = qualifying_points(counts, melds, tile, context, view.profile)
                if points >= MINIMUM:
                    yield tile, WinValue(points, self_draw)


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
