"""Fans for the way in which a hand is won: whose tile, which tile, and on what wait."""

from typing import Final, TypeAlias

from mahjong_core.tiles import Tile
from mcr_rulepack.context import Context
from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import CHOW, PAIR, Reading
from mcr_rulepack.scoring.tally import Tally, tally

Way: TypeAlias = int
"""The flags of a ``Context`` as bits."""

SELF_DRAW: Final = 1
LAST_OF_KIND: Final = 2
LAST_OF_WALL: Final = 4
ABOUT_KONG: Final = 8


def way_of(context: Context) -> Way:
    return (
        (SELF_DRAW if context.self_draw else 0)
        | (LAST_OF_KIND if context.last_of_kind else 0)
        | (LAST_OF_WALL if context.last_of_wall else 0)
        | (ABOUT_KONG if context.kong else 0)
    )


def possible_way(way: Way, concealed_copies: int, melded_copies: int, kongs: int) -> Way:
    """Drop the flags that the winner's other copies of the winning tile, or kongs, rule out."""
    if concealed_copies:
        way &= ~LAST_OF_KIND
    if melded_copies == 3:
        way |= LAST_OF_KIND
    if way & ABOUT_KONG and (not kongs if way & SELF_DRAW else concealed_copies or melded_copies):
        way &= ~ABOUT_KONG
    return way


def _way_fans(way: Way, exposed_melds: int) -> Tally:
    drawn = way & SELF_DRAW
    fans = [Fan.SELF_DRAWN] if drawn else []
    if way & LAST_OF_KIND:
        fans.append(Fan.LAST_TILE)
    if way & LAST_OF_WALL:
        fans.append(Fan.LAST_TILE_DRAW if drawn else Fan.LAST_TILE_CLAIM)
    if way & ABOUT_KONG:
        fans.append(Fan.OUT_WITH_REPLACEMENT_TILE if drawn else Fan.ROBBING_THE_KONG)
    if exposed_melds == 0:
        fans.append(Fan.FULLY_CONCEALED_HAND if drawn else Fan.CONCEALED_HAND)
    if exposed_melds == 4 and not drawn:
        fans.append(Fan.MELDED_HAND)
    return tally(*fans)


WAY_FANS: Final = tuple(tuple(_way_fans(way, exposed) for exposed in range(5)) for way in range(16))
"""By the way of winning, then by the number of exposed melds."""

_EDGE_WAIT: Final = tally(Fan.EDGE_WAIT)
_CLOSED_WAIT: Final = tally(Fan.CLOSED_WAIT)
_SINGLE_WAIT: Final = tally(Fan.SINGLE_WAIT)


def wait_fan(concealed: Reading, tile: Tile) -> Tally:
    """The one fan that the winning tile earns in these groups, if no other tile would have won."""
    fan = 0
    for group in concealed:
        if group.kind == CHOW:
            place = tile - group.tile
            if (place == 2 and tile % 9 == 2) or (place == 0 and tile % 9 == 6):
                return _EDGE_WAIT
            if place == 1:
                fan = _CLOSED_WAIT
        elif group.tile == tile and group.kind == PAIR and not fan:
            fan = _SINGLE_WAIT
    return fan
