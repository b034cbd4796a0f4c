"""Each form of a winning hand: its distance, and the mask of the tiles that shorten it."""

from typing import Final

from mcr_rulepack.analysis._masks import FOURS, ONES, TWOS, kinds, mask_of
from mcr_rulepack.analysis._melded import melded_useful
from mcr_rulepack.analysis._regular import regular_useful
from mcr_rulepack.analysis._vectors import IMPOSSIBLE
from mcr_rulepack.tiles import FIRST_WIND, KINDS, KNITS, ORPHANS, SUIT_MASK, Counts, pack_counts

ORPHAN_COUNTS: Final[Counts] = pack_counts(ORPHANS)
HONOR_COUNTS: Final[Counts] = pack_counts(range(FIRST_WIND, KINDS))
KNIT_COUNTS: Final[tuple[Counts, ...]] = tuple(pack_counts(knit) for knit in KNITS)


def regular(counts: Counts, sets: int, melded: Counts = 0) -> tuple[int, int]:
    if melded:
        return melded_useful(counts, melded, sets)
    w, t, b = counts & SUIT_MASK, counts >> 27 & SUIT_MASK, counts >> 54 & SUIT_MASK
    return regular_useful(w, t, b, counts >> 81, sets)


def seven_pairs(counts: Counts) -> tuple[int, int]:
    """MCR's, in which four alike are two pairs."""
    distance = 7 - (counts & TWOS).bit_count() - 2 * (counts & FOURS).bit_count()
    return distance, mask_of(counts & ONES)


def seven_distinct_pairs(counts: Counts) -> tuple[int, int]:
    """Riichi's."""
    held = kinds(counts)
    paired = (counts >> 1 | counts >> 2) & ONES
    unstarted = max(0, 7 - held.bit_count())
    return 7 - paired.bit_count() + unstarted, mask_of((ONES if unstarted else held) - paired)


def thirteen_orphans(counts: Counts) -> tuple[int, int]:
    missing = ORPHAN_COUNTS & ~kinds(counts)
    if counts & 6 * ORPHAN_COUNTS:
        return missing.bit_count(), mask_of(missing)
    return missing.bit_count() + 1, mask_of(ORPHAN_COUNTS)


def honors_and_knitted(counts: Counts) -> tuple[int, int]:
    """Any 14 of the 16 tiles that the honors and a knit make."""
    absent = ONES - kinds(counts)
    fewest = IMPOSSIBLE
    useful = 0
    for knit in KNIT_COUNTS:
        missing = (knit + HONOR_COUNTS) & absent
        number = missing.bit_count()
        if number < fewest:
            fewest, useful = number, missing
        elif number == fewest:
            useful |= missing
    return fewest - 2, mask_of(useful) if fewest > 2 else 0


def knitted_straight(
    counts: Counts, sets: int, melded: Counts = 0, within: int = IMPOSSIBLE
) -> tuple[int, int]:
    """A knit stands for three of the ``sets``. Knits further than ``within`` may be passed over."""
    held = kinds(counts)
    nearest = IMPOSSIBLE
    useful = 0
    for knit in KNIT_COUNTS:
        missing = knit & ~held
        distance = missing.bit_count()
        if distance > within or melded >> 2 & knit:
            continue
        # A set and a pair never take four alike, so beside a knit only a meld can make a fifth.
        lacking, mask = regular(counts - (knit & held), sets - 3, melded and melded + knit)
        distance += lacking
        if distance < nearest:
            nearest, useful = distance, 0
        if distance == nearest:
            useful |= mask | mask_of(missing)
    return nearest, useful
