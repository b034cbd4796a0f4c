"""Distance to sets and a pair, by table. A distance is the tiles lacking: shanten plus one."""

from typing import Final, TypeAlias

from mahjong_core.counts import SUIT_MASK, Counts
from mahjong_core.shanten.tables import DISTANCES, HONORS, MERGED, SUITED, VECTORS, load

_Ranks: TypeAlias = list[tuple[int, int]]
"""For each rank, what one more copy adds to its index in the table, and its bit in a mask."""
_LOW_RANKS: Final[_Ranks] = [(8**rank, 1 << rank) for rank in range(4)]
_HIGH_RANKS: Final[_Ranks] = [(8**rank, 16 << rank) for rank in range(5)]
_DRAGONS: Final[_Ranks] = _HIGH_RANKS[:3]


def regular_distance(low: int, high: int, sets: int) -> int:
    """``low`` and ``high`` are the halves of the packed counts; ``sets`` are the sets wanted."""
    if not DISTANCES:
        load()
    w_class = SUITED[low >> 12 & 0o77777][low & 0o7777]
    t_class = SUITED[low >> 39][low >> 27 & 0o7777]
    b_class = SUITED[high >> 12 & 0o77777][high & 0o7777]
    honors_class = HONORS[high >> 39][high >> 27 & 0o7777]
    return DISTANCES[sets][MERGED[w_class][t_class]][MERGED[b_class][honors_class]]


def regular_vector(counts: Counts) -> bytes:
    """What the tiles lack for every share of a hand: see `Vector`."""
    if not DISTANCES:
        load()
    w_class = SUITED[counts >> 12 & 0o77777][counts & 0o7777]
    t_class = SUITED[counts >> 39 & 0o77777][counts >> 27 & 0o7777]
    b_class = SUITED[counts >> 66 & 0o77777][counts >> 54 & 0o7777]
    honors_class = HONORS[counts >> 93][counts >> 81 & 0o7777]
    return VECTORS[MERGED[MERGED[w_class][t_class]][MERGED[b_class][honors_class]]]


def regular_useful(low: int, high: int, sets: int) -> tuple[int, int]:
    """The distance, and the mask of the tiles that shorten it."""
    if not DISTANCES:
        load()
    w, t, b, honors = low & SUIT_MASK, low >> 27, high & SUIT_MASK, high >> 27
    w_class = SUITED[w >> 12][w & 0o7777]
    t_class = SUITED[t >> 12][t & 0o7777]
    b_class = SUITED[b >> 12][b & 0o7777]
    honors_class = HONORS[honors >> 12][honors & 0o7777]
    left = MERGED[MERGED[w_class][t_class]]
    right = MERGED[MERGED[b_class][honors_class]]
    distances = DISTANCES[sets]
    beside_w = distances[right[t_class]]
    distance = beside_w[w_class]
    return distance, (
        _useful_ranks(SUITED, w, _HIGH_RANKS, beside_w, distance)
        | _useful_ranks(SUITED, t, _HIGH_RANKS, distances[right[w_class]], distance) << 9
        | _useful_ranks(SUITED, b, _HIGH_RANKS, distances[left[honors_class]], distance) << 18
        | _useful_ranks(HONORS, honors, _DRAGONS, distances[left[b_class]], distance) << 27
    )


def _useful_ranks(
    table: list[bytes], suit: int, ranks: _Ranks, by_class: bytes, distance: int
) -> int:
    """Try one more of each rank. ``by_class`` is the hand's distance, given this suit's class."""
    high = suit >> 12
    low = suit & 0o7777
    row = table[high]
    mask = 0
    for step, bit in _LOW_RANKS:
        if by_class[row[low + step]] < distance:
            mask += bit
    for step, bit in ranks:
        if by_class[table[high + step][low]] < distance:
            mask += bit
    return mask
