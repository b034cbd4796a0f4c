"""Shanten over Riichi's three forms: sets and a pair, seven distinct pairs, thirteen orphans."""

from mahjong_core.counts import Counts
from mahjong_core.shanten import forms
from mahjong_core.shanten.census import (
    distinct_pairs_distance,
    orphans_distance,
    riichi_distance,
    tile_total,
)
from mahjong_core.shanten.forms import census_of, nearer


def riichi_shanten(counts: Counts) -> int:
    """Riichi shanten: -1 for a winning shape, 0 for a ready hand."""
    census = census_of(counts)
    return riichi_distance(census, tile_total(census) // 3) - 1


def riichi_useful(counts: Counts) -> tuple[int, int]:
    """Riichi shanten, and the mask of the tiles that lower it."""
    census = census_of(counts)
    sets = tile_total(census) // 3
    best = forms.regular(counts, sets)
    if sets == 4:
        if distinct_pairs_distance(census) <= best[0]:
            best = nearer(best, forms.distinct_pairs(counts, census))
        if orphans_distance(census) <= best[0]:
            best = nearer(best, forms.thirteen_orphans(counts, census))
    return best[0] - 1, best[1]
