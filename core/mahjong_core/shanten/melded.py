"""Distance to sets and a pair when melds have used up copies, which the tables cannot know.

That seldom changes anything, and `melds_matter` tells when. Then each suit is compared with every
complete pattern at once: bit ``i`` of each int stands for pattern ``i``. With a meld made, at most
three sets are wanted, so there are only some 6,000 patterns.
"""

from functools import cache, lru_cache
from typing import Final, NamedTuple

from mahjong_core.counts import SUIT_BITS, SUIT_MASK, Counts, kinds, too_many
from mahjong_core.shanten.regular import regular_vector
from mahjong_core.shanten.vectors import IMPOSSIBLE, SPLITS, Vector, combine

_MEMO: Final = 1 << 13


class _Patterns(NamedTuple):
    everything: int
    more_than: list[list[int]]
    """``more_than[rank][n]``: the patterns with more than ``n`` copies of that rank."""


class _Suit(NamedTuple):
    distances: Vector
    useful: tuple[int, ...]
    """For each share, the mask of the ranks that bring it nearer."""


@cache
def _complete(share: int, ranks: int) -> list[int]:
    """The packed counts of every ``share // 2`` sets and ``share % 2`` pairs in one suit."""
    if share == 0:
        return [0]
    if share & 1:
        smaller, groups = _complete(share - 1, ranks), [2 << 3 * rank for rank in range(ranks)]
    else:
        smaller, groups = _complete(share - 2, ranks), [3 << 3 * rank for rank in range(ranks)]
        groups += [0o111 << 3 * rank for rank in range(7) if ranks == 9]
    sums = {pattern + group for pattern in smaller for group in groups}
    return [counts for counts in sums if not too_many(counts)]


@cache
def _patterns(share: int, ranks: int) -> _Patterns:
    complete = _complete(share, ranks)
    digits = "".join([f"{pattern:09o}" for pattern in complete])
    above = [str.maketrans("01234", "0" * (n + 1) + "1" * (4 - n)) for n in range(5)]
    return _Patterns(
        (1 << len(complete)) - 1,
        [[int(digits[8 - rank :: 9].translate(t), 2) for t in above] for rank in range(ranks)],
    )


@lru_cache(maxsize=_MEMO)
def _suit(held: int, used: int, ranks: int, shares: int) -> _Suit:
    copies = [held >> 3 * rank & 7 for rank in range(ranks)]
    tiles = [(rank, n) for rank in range(ranks) for n in range(copies[rank])]
    limits = [(rank, 4 - n) for rank in range(ranks) if (n := used >> 3 * rank & 7)]
    distances = []
    useful = []
    for share in range(shares):
        possible, more_than = _patterns(share, ranks)
        for rank, limit in limits:
            possible &= ~more_than[rank][limit]
        keeping = [possible]  # keeping[n]: the patterns that keep at least n of the held tiles
        for rank, n in tiles:
            wanting = more_than[rank][n]
            one_more = keeping[-1] & wanting
            for kept in range(len(keeping) - 1, 0, -1):
                keeping[kept] |= keeping[kept - 1] & wanting
            if one_more:
                keeping.append(one_more)
        nearest = keeping[-1]
        wanted = 3 * (share >> 1) + 2 * (share & 1)
        distances.append(wanted - len(keeping) + 1 if nearest else IMPOSSIBLE)
        useful.append(sum([1 << r for r in range(ranks) if nearest & more_than[r][copies[r]]]))
    return _Suit(tuple(distances), tuple(useful))


@lru_cache(maxsize=_MEMO)
def _together(a: Vector, b: Vector) -> Vector:
    return combine(a, b)


def melds_matter(counts: Counts, used: Counts, sets: int, distance: int) -> bool:
    """Whether any of the nearest hands by the table, at ``distance``, takes a fifth copy."""
    melded = kinds(used)
    while melded:
        at = melded.bit_length() - 1
        melded -= 1 << at
        to_fifth = 5 - (counts + used >> at & 7)
        if (
            to_fifth <= distance
            and regular_vector(counts + (to_fifth << at))[2 * sets + 1] == distance - to_fifth
        ):
            return True
    return False


def melded_useful(counts: Counts, used: Counts, sets: int) -> tuple[int, int]:
    """The distance and the mask of useful tiles, with the copies in ``used`` out of reach."""
    whole = 2 * sets + 1
    suits = [
        _suit(counts >> at & SUIT_MASK, used >> at & SUIT_MASK, ranks, whole + 1)
        for at, ranks in ((0, 9), (SUIT_BITS, 9), (2 * SUIT_BITS, 9), (3 * SUIT_BITS, 7))
    ]
    w, t, b, honors = [suit.distances for suit in suits]
    left = _together(w, t)
    right = _together(b, honors)
    others = (_together(t, right), _together(w, right), _together(left, honors), _together(left, b))
    distance = _together(left, right)[whole]
    mask = 0
    for number in range(4):
        own, useful = suits[number]
        rest = others[number]
        for share in SPLITS[whole]:
            if own[share] + rest[whole - share] == distance:
                mask |= useful[share] << 9 * number
    return distance, mask
