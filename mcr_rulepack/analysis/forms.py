"""Each form of a winning hand: its distance, and the mask of the tiles that shorten it."""

from typing import Final

from mcr_rulepack.analysis.census import (
    distinct_pairs_distance,
    honor_kinds,
    knit_kinds,
    orphans_distance,
    seven_pairs_distance,
    take_census,
)
from mcr_rulepack.analysis.masks import ONES, kinds, mask_of
from mcr_rulepack.analysis.melded import melded_useful, melds_matter
from mcr_rulepack.analysis.regular import regular_useful
from mcr_rulepack.analysis.vectors import IMPOSSIBLE
from mcr_rulepack.tiles import (
    FIRST_WIND,
    HALF_BITS,
    HALF_MASK,
    KINDS,
    KNITS,
    ORPHANS,
    Counts,
    pack_counts,
)

ORPHAN_COUNTS: Final[Counts] = pack_counts(ORPHANS)
HONOR_COUNTS: Final[Counts] = pack_counts(range(FIRST_WIND, KINDS))
KNIT_COUNTS: Final[list[Counts]] = [pack_counts(knit) for knit in KNITS]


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


def honors_and_knitted(counts: Counts, census: int) -> tuple[int, int]:
    """Any 14 of the 16 tiles that the honors and a knit make."""
    held = [knit_kinds(census, knit) for knit in range(6)]
    most = max(held)
    distance = 14 - most - honor_kinds(census)
    wanted = HONOR_COUNTS
    for knit in range(6):
        if held[knit] == most:
            wanted |= KNIT_COUNTS[knit]
    return distance, mask_of(wanted & ~kinds(counts)) if distance else 0


def knitted_straight(
    counts: Counts, census: int, sets: int, melded: Counts = 0, within: int = IMPOSSIBLE
) -> tuple[int, int]:
    """A knit stands for three of the ``sets``. Knits further than ``within`` may be passed over."""
    best = (IMPOSSIBLE, 0)
    for number in range(6):
        missing = 9 - knit_kinds(census, number)
        knit = KNIT_COUNTS[number]
        if missing > within or melded >> 2 & knit:
            continue
        held = knit & kinds(counts)
        # A set and a pair never take four alike, so beside a knit only a meld can make a fifth.
        used = melded and melded + (knit & kinds(melded))
        lacking, mask = regular(counts - held, sets - 3, used)
        best = nearer(best, (missing + lacking, mask | mask_of(knit - held)))
        within = min(within, best[0])
    return best
