"""Fans for the way in which a hand is won: whose tile, which tile, and on what wait."""

from typing import Final, NewType

from mahjong_core.tiles import Tile
from mcr_rulepack.context import Context
from mcr_rulepack.scoring.fan_masks import FanMask, fan_mask
from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import CLOSED_WAIT, EDGE_WAIT, SINGLE_WAIT, Reading

Way = NewType("Way", int)
"""The flags of a ``Context`` as bits."""

DISCARD: Final = 0
SELF_DRAW: Final = 1
LAST_OF_KIND: Final = 2
LAST_OF_WALL: Final = 4
ABOUT_KONG: Final = 8


_WAYS: Final = tuple([Way(bits) for bits in range(16)])
"""Looking one up is quicker than calling `Way`."""


def way_from(self_draw: object, last_of_kind: object, last_of_wall: object, kong: object) -> Way:
    return _WAYS[
        (SELF_DRAW if self_draw else DISCARD)
        | (LAST_OF_KIND if last_of_kind else 0)
        | (LAST_OF_WALL if last_of_wall else 0)
        | (ABOUT_KONG if kong else 0)
    ]


def way_of(context: Context) -> Way:
    return way_from(context.self_draw, context.last_of_kind, context.last_of_wall, context.kong)


def possible_way(way: Way, concealed_copies: int, melded_copies: int, kongs: int) -> Way:
    """Drop the flags that the winner's other copies of the winning tile, or kongs, rule out."""
    bits: int = way
    if concealed_copies:
        bits &= ~LAST_OF_KIND
    if melded_copies == 3:
        bits |= LAST_OF_KIND
    # A replacement needs a kong of one's own. A robbed kong holds all the other copies.
    about_kong = kongs > 0 if way & SELF_DRAW else not (concealed_copies or melded_copies)
    if not about_kong:
        bits &= ~ABOUT_KONG
    return _WAYS[bits]


def _way_fans(way: Way, exposed_melds: int) -> FanMask:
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
    return fan_mask(*fans)


WAY_FANS: Final = tuple(tuple(_way_fans(way, exposed) for exposed in range(5)) for way in _WAYS)
"""By the way of winning, then by the number of exposed melds."""

_WAITS: Final = {
    SINGLE_WAIT: Fan.SINGLE_WAIT,
    CLOSED_WAIT: Fan.CLOSED_WAIT,
    EDGE_WAIT: Fan.EDGE_WAIT,
}
_WAIT_FANS: Final = [fan_mask(_WAITS[wait]) if wait in _WAITS else 0 for wait in range(8)]


def wait_fan(concealed: Reading, tile: Tile) -> FanMask:
    """The one fan that the winning tile earns in these groups, if no other tile would have won."""
    wait = 0
    for group in concealed:
        wait |= group.waits[tile]
    return _WAIT_FANS[wait]
