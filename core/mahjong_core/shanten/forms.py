"""The forms of a winning hand that variants share, each with its `Gap`.

A variant's shanten comes from the nearest of the forms that it allows, as in `riichi`.
"""

from mahjong_core.counts import (
    HALF_BITS,
    HALF_MASK,
    ONES,
    ORPHAN_COUNTS,
    Counts,
    kinds,
    mask_of,
    twice,
)
from mahjong_core.shanten.census import (
    Census,
    census_of,
    distinct_pairs_distance,
    orphans_distance,
    sets_distance,
    seven_pairs_distance,
    tile_total,
)
from mahjong_core.shanten.melded import melded_gap, melds_matter
from mahjong_core.shanten.regular import regular_gap
from mahjong_core.shanten.vectors import Gap


def nearer(a: Gap, b: Gap) -> Gap:
    """The nearer of two forms; when they tie, the useful tiles of both."""
    if a[0] == b[0]:
        return a[0], a[1] | b[1]
    return a if a[0] < b[0] else b


def regular(counts: Counts, sets: int, melded: Counts = 0) -> Gap:
    """That many sets and a pair, made without the copies that are ``melded``."""
    distance, useful = regular_gap(counts & HALF_MASK, counts >> HALF_BITS, sets)
    if melded and melds_matter(counts, melded, sets, distance):
        return melded_gap(counts, melded, sets)
    return distance, useful


def seven_pairs(counts: Counts, census: Census) -> Gap:
    """Four alike count as two pairs."""
    odd = counts & ONES
    return seven_pairs_distance(census), mask_of(odd)


def distinct_pairs(counts: Counts, census: Census) -> Gap:
    held = kinds(counts)
    welcome = held if held.bit_count() >= 7 else ONES  # with too few kinds, any new one helps
    return distinct_pairs_distance(census), mask_of(welcome - twice(counts))


def thirteen_orphans(counts: Counts, census: Census) -> Gap:
    has_pair = twice(counts) & ORPHAN_COUNTS
    useful = ORPHAN_COUNTS & ~kinds(counts) if has_pair else ORPHAN_COUNTS
    return orphans_distance(census), mask_of(useful)


def regular_shanten(counts: Counts) -> int:
    """Shanten for sets and a pair alone, taking no account of the copies in melds."""
    census = census_of(counts)
    return sets_distance(census, tile_total(census) // 3) - 1
