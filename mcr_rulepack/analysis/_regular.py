"""Distance to sets and a pair, by table. A distance is the tiles lacking: shanten plus one."""

from mcr_rulepack.analysis._tables import DISTANCES, HONORS, MERGED, SUITED, load


def regular_distance(w: int, t: int, b: int, honors: int, sets: int) -> int:
    """The arguments are the packed counts of each suit, and the number of sets wanted."""
    if not DISTANCES:
        load()
    left = MERGED[SUITED[w >> 12][w & 0o7777]][SUITED[t >> 12][t & 0o7777]]
    right = MERGED[SUITED[b >> 12][b & 0o7777]][HONORS[honors >> 12][honors & 0o7777]]
    return DISTANCES[sets][left][right]


def regular_useful(w: int, t: int, b: int, honors: int, sets: int) -> tuple[int, int]:
    """The distance, and the mask of the tiles that shorten it."""
    if not DISTANCES:
        load()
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
        _useful_ranks(SUITED, w, 9, beside_w, distance)
        | _useful_ranks(SUITED, t, 9, distances[right[w_class]], distance) << 9
        | _useful_ranks(SUITED, b, 9, distances[left[honors_class]], distance) << 18
        | _useful_ranks(HONORS, honors, 7, distances[left[b_class]], distance) << 27
    )


def _useful_ranks(table: list[bytes], suit: int, ranks: int, by_class: bytes, distance: int) -> int:
    """Try one more of each rank. ``by_class`` is the hand's distance, given this suit's class."""
    high = suit >> 12
    low = suit & 0o7777
    row = table[high]
    mask = 0
    for rank in range(4):
        if by_class[row[low + (1 << 3 * rank)]] < distance:
            mask |= 1 << rank
    for rank in range(ranks - 4):
        if by_class[table[high + (1 << 3 * rank)][low]] < distance:
            mask |= 16 << rank
    return mask
