"""Each form of a winning hand: its distance, and the mask of the tiles that shorten it."""

from mahjong_core.counts import HALF_BITS, HALF_MASK, ONES, ORPHAN_COUNTS, Counts, kinds, mask_of
from mahjong_core.shanten.census import (
    distinct_pairs_distance,
    orphans_distance,
    sets_distance,
    seven_pairs_distance,
    take_census,
    tile_total,
)
from mahjong_core.shanten.melded import melded_useful, melds_matter
from mahjong_core.shanten.regular import regular_useful


def census_of(counts: Counts) -> int:
    return take_census(counts & HALF_MASK, counts >> HALF_BITS)


def nearer(a: tuple[int, int], b: tuple[int, int]) -> tuple[int, int]:
    """The nearer of two forms; when they tie, the useful tiles of both."""
    if a[0] == b[0]:
        return a[0], a[1] | b[1]
    return a if a[0] < b[0] else b


def regular(counts: Counts, sets: int, melded: Counts = 0) -> tuple[int, int]:
    by_table = regular_useful(counts & HALF_MASK, counts >> HALF_BITS, sets)
    if melded and melds_matter(counts, melded, sets, by_table[0]):
        return melded_useful(counts, melded, sets)
    return by_table


def seven_pairs(counts: Counts, census: int) -> tuple[int, int]:
    return seven_pairs_distance(census), mask_of(counts & ONES)


def distinct_pairs(counts: Counts, census: int) -> tuple[int, int]:
    held = kinds(counts)
    paired = (counts >> 1 | counts >> 2) & ONES
    welcome = held if held.bit_count() >= 7 else ONES
    return distinct_pairs_distance(census), mask_of(welcome - paired)


def thirteen_orphans(counts: Counts, census: int) -> tuple[int, int]:
    useful = ORPHAN_COUNTS & ~kinds(counts) if counts & 6 * ORPHAN_COUNTS else ORPHAN_COUNTS
    return orphans_distance(census), mask_of(useful)


def regular_shanten(counts: Counts) -> int:
    """Shanten for sets and a pair alone, taking no account of the copies in melds."""
    census = census_of(counts)
    return sets_distance(census, tile_total(census) // 3) - 1
