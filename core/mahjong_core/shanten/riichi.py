"""Shanten over Riichi's three forms: sets and a pair, seven distinct pairs, thirteen orphans.

``counts`` are the concealed tiles, 3n+1 or 3n+2 of them, and are not checked.
"""

from mahjong_core.counts import Counts, TileMask
from mahjong_core.shanten.census import (
    census_of,
    distinct_pairs_distance,
    orphans_distance,
    riichi_distance,
    tile_total,
)
from mahjong_core.shanten.forms import distinct_pairs, nearer, regular, thirteen_orphans


def riichi_shanten(counts: Counts) -> int:
    """Riichi shanten: -1 for a winning shape, 0 for a ready hand."""
    census = census_of(counts)
    return riichi_distance(census, tile_total(census) // 3) - 1


def riichi_useful(counts: Counts) -> tuple[int, TileMask]:
    """Riichi shanten, and the mask of the tiles that lower it."""
    census = census_of(counts)
    sets = tile_total(census) // 3
    distance, useful = regular(counts, sets)
    if sets == 4:
        if distinct_pairs_distance(census) <= distance:
            distance, useful = nearer((distance, useful), distinct_pairs(counts, census))
        if orphans_distance(census) <= distance:
            distance, useful = nearer((distance, useful), thirteen_orphans(counts, census))
    return distance - 1, useful
