"""Distance to sets and a pair, by table: look up each suit's class, then merge the four.

>>> from mahjong_core.counts import pack_counts, tiles_in
>>> counts = pack_counts([1, 2, 13, 13])  # 23m 55s
>>> distance, useful = regular_gap(counts & HALF_MASK, counts >> HALF_BITS, sets=1)
>>> distance, tiles_in(useful)  # 1m or 4m
(1, [0, 3])
"""

from typing import Final, TypeAlias

from mahjong_core.counts import HALF_BITS, HALF_MASK, SUIT_BITS, SUIT_MASK, Counts, TileMask
from mahjong_core.shanten.tables import (
    DISTANCES,
    HONORS,
    LOWER_BITS,
    LOWER_MASK,
    LOWER_RANKS,
    MERGED,
    SUITED,
    VECTORS,
    load,
)
from mahjong_core.shanten.vectors import Gap

_Ranks: TypeAlias = list[tuple[int, TileMask]]
"""For each rank, what one more copy adds to its index in the table, and its bit in a mask."""
_LOWER: Final[_Ranks] = [(8**n, 1 << n) for n in range(LOWER_RANKS)]
_UPPER: Final[_Ranks] = [(8**n, 1 << (LOWER_RANKS + n)) for n in range(9 - LOWER_RANKS)]
_DRAGONS: Final[_Ranks] = _UPPER[:3]


def regular_vector(counts: Counts) -> bytes:
    """What the tiles lack for every share of a hand: see `Vector`."""
    return vector_of_halves(counts & HALF_MASK, counts >> HALF_BITS)


def vector_of_halves(low: Counts, high: Counts) -> bytes:
    if not DISTANCES:
        load()
    characters, bamboo = low & SUIT_MASK, low >> SUIT_BITS
    dots, honors = high & SUIT_MASK, high >> SUIT_BITS
    of_characters = SUITED[characters >> LOWER_BITS][characters & LOWER_MASK]
    of_bamboo = SUITED[bamboo >> LOWER_BITS][bamboo & LOWER_MASK]
    of_dots = SUITED[dots >> LOWER_BITS][dots & LOWER_MASK]
    of_honors = HONORS[honors >> LOWER_BITS][honors & LOWER_MASK]
    return VECTORS[MERGED[MERGED[of_characters][of_bamboo]][MERGED[of_dots][of_honors]]]


def regular_gap(low: Counts, high: Counts, sets: int) -> Gap:
    """To that many sets and a pair, from the two halves of a hand's counts."""
    if not DISTANCES:
        load()
    characters, bamboo = low & SUIT_MASK, low >> SUIT_BITS
    dots, honors = high & SUIT_MASK, high >> SUIT_BITS
    of_characters = SUITED[characters >> LOWER_BITS][characters & LOWER_MASK]
    of_bamboo = SUITED[bamboo >> LOWER_BITS][bamboo & LOWER_MASK]
    of_dots = SUITED[dots >> LOWER_BITS][dots & LOWER_MASK]
    of_honors = HONORS[honors >> LOWER_BITS][honors & LOWER_MASK]
    with_low = MERGED[MERGED[of_characters][of_bamboo]]
    with_high = MERGED[MERGED[of_dots][of_honors]]
    # With the other three suits merged, the hand's distance depends on one suit's class alone.
    distances = DISTANCES[sets]
    by_characters = distances[with_high[of_bamboo]]
    by_bamboo = distances[with_high[of_characters]]
    by_dots = distances[with_low[of_honors]]
    by_honors = distances[with_low[of_dots]]
    distance = by_characters[of_characters]
    return distance, (
        _useful_ranks(SUITED, characters, _UPPER, by_characters, distance)
        | (_useful_ranks(SUITED, bamboo, _UPPER, by_bamboo, distance) << 9)
        | (_useful_ranks(SUITED, dots, _UPPER, by_dots, distance) << 18)
        | (_useful_ranks(HONORS, honors, _DRAGONS, by_honors, distance) << 27)
    )


def _useful_ranks(
    table: list[bytes], suit: Counts, upper_ranks: _Ranks, by_class: bytes, distance: int
) -> TileMask:
    """Try one more of each rank. ``by_class`` is the hand's distance, given this suit's class."""
    upper = suit >> LOWER_BITS
    lower = suit & LOWER_MASK
    row = table[upper]
    mask = 0
    for step, bit in _LOWER:
        if by_class[row[lower + step]] < distance:
            mask += bit
    for step, bit in upper_ranks:
        if by_class[table[upper + step][lower]] < distance:
            mask += bit
    return mask
