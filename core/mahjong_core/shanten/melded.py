"""Distance to sets and a pair when melds have used up copies, which the tables cannot know.

Beside a melded pung of 1m, the last 1m can never become a pair. The tables say that it lacks one
tile, but it must be replaced by two:

>>> held, melded = ONE[0], 3 * ONE[0]
>>> melds_matter(held, melded, sets=0, distance=1), melded_gap(held, melded, sets=0)[0]
(True, 2)

That is rare. `crowded` rules it out for most hands at a glance, and `melds_matter` tells when the
useful tiles may change. Then each suit is compared with every complete pattern at once, in ints
that have a bit for each pattern. With a meld made, at most three sets are wanted, so there are only
some 6,000 patterns.
"""

from functools import cache, lru_cache
from typing import Final, NamedTuple, TypeAlias

from mahjong_core.counts import (
    CHOW,
    DIGIT,
    HALF_BITS,
    HALF_MASK,
    ONE,
    ONES,
    SUIT_BITS,
    SUIT_MASK,
    Counts,
    TileMask,
    count_of,
    kinds,
    kinds_in,
    singles_in,
    too_many,
    twice,
)
from mahjong_core.shanten.regular import regular_vector, vector_of_halves
from mahjong_core.shanten.vectors import IMPOSSIBLE, SPLITS, Gap, Vector, combine

_MEMO_SIZE: Final = 2**13
_SUITS: Final = ((0, 9), (SUIT_BITS, 9), (2 * SUIT_BITS, 9), (3 * SUIT_BITS, 7))
"""The bit at which each suit's counts start, and its number of ranks."""
_ONES_IN_HALF: Final = ONES & HALF_MASK
_FIVE_RANKS: Final = 0o77777
_TWO_RANKS_BITS: Final = 6
_HIGHEST_DIGIT: Final = [3 * ((bits - 1) // 3) for bits in range(HALF_BITS + 1)]
"""The bit at which it starts, by the length of the counts."""

_PatternMask: TypeAlias = int
"""A bit for each of the patterns that `_complete` lists."""


class _Patterns(NamedTuple):
    everything: _PatternMask
    more_than: list[list[_PatternMask]]
    """``more_than[rank][n]``: the patterns with more than ``n`` copies of that rank."""


class _Suit(NamedTuple):
    distances: Vector
    useful: tuple[TileMask, ...]
    """For each share, the ranks that bring it nearer."""


@cache
def _complete(share: int, ranks: int) -> list[Counts]:
    """Every pattern of one suit that is exactly that share. The honors have 7 ranks, not 9."""
    if share == 0:
        return [0]
    if share % 2:
        smaller, groups = _complete(share - 1, ranks), [2 * one for one in ONE[:ranks]]
    else:
        smaller, groups = _complete(share - 2, ranks), [3 * one for one in ONE[:ranks]]
        groups += [CHOW * one for one in ONE[:7] if ranks == 9]
    sums = {pattern + group for pattern in smaller for group in groups}
    return [counts for counts in sums if not too_many(counts)]


@cache
def _patterns(share: int, ranks: int) -> _Patterns:
    complete = _complete(share, ranks)
    # As text, one rank's digit of every pattern is a slice, and `translate` turns it into bits.
    digits = "".join([f"{pattern:09o}" for pattern in complete])
    above = [str.maketrans("01234", "0" * (n + 1) + "1" * (4 - n)) for n in range(5)]
    return _Patterns(
        (1 << len(complete)) - 1,
        [[int(digits[8 - rank :: 9].translate(t), 2) for t in above] for rank in range(ranks)],
    )


@lru_cache(maxsize=_MEMO_SIZE)
def _suit(held: Counts, melded: Counts, ranks: int, shares: int) -> _Suit:
    copies = [count_of(held, rank) for rank in range(ranks)]
    tiles = [(rank, n) for rank in range(ranks) for n in range(copies[rank])]
    limits = [(rank, 4 - count_of(melded, rank)) for rank in kinds_in(melded)]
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
        nearest, most_kept = keeping[-1], len(keeping) - 1
        wanted = 3 * (share // 2) + 2 * (share % 2)
        distances.append(wanted - most_kept if nearest else IMPOSSIBLE)
        useful.append(sum([1 << r for r in range(ranks) if nearest & more_than[r][copies[r]]]))
    return _Suit(tuple(distances), tuple(useful))


@lru_cache(maxsize=_MEMO_SIZE)
def _together(a: Vector, b: Vector) -> Vector:
    return combine(a, b)


def _can_run_out(around: Counts, melded: int) -> bool:
    """Whether a hand may depend on a fifth copy of the middle one of five ranks.

    A set or pair that would take the fifth can be swapped for one as near, unless it is built on
    held copies of the tile, or is a chow whose other two tiles are held. A kong leaves no copy for
    such a chow; other melds leave one at least, so it takes two chows to run out. A chow with one
    tile held is swapped for a pung of that tile, which may fail if there are three of it.
    """
    far_below, below, held, above, far_above = [count_of(around, rank) for rank in range(5)]
    if held and held + melded >= 3:
        return True
    if melded < 2:
        return False
    # Each such chow takes two neighbours in a row, so each of these sums limits their number.
    chows = min(below + above, far_below + above, below + far_above)
    return chows >= (1 if melded == 4 else 2) or max(far_below, below, above, far_above) >= 3


_runs_out: Final[list[dict[Counts, bool]]] = [{} for _ in range(8)]
"""The answers of `_can_run_out`, by melded copies, of which there are a few thousand."""


def crowded(held: Counts, melded: Counts) -> Counts:
    """One of each melded tile that the hand may run out of. Both counts are of the same half.

    With none, the table's distance is right. Ranks across the end of a suit count as neighbours
    here, which errs on the safe side.
    """
    found = 0
    while melded:
        place = _HIGHEST_DIGIT[melded.bit_length()]
        copies = melded >> place
        melded -= copies << place
        around = ((held << _TWO_RANKS_BITS) >> place) & _FIVE_RANKS
        if around:
            runs_out = _runs_out[copies].get(around)
            if runs_out is None:
                runs_out = _runs_out[copies][around] = _can_run_out(around, copies)
            if runs_out:
                found += 1 << place
    return found


def reach(melded: Counts) -> Counts:
    """All the bits of a half that `crowded` looks at, beside these copies."""
    bits = DIGIT * kinds(melded)
    for tile in singles_in(twice(melded)):
        bits |= (_FIVE_RANKS * ONE[tile]) >> _TWO_RANKS_BITS
    return bits & HALF_MASK


def melded_distance(
    low: Counts, high: Counts, melded_low: Counts, melded_high: Counts, sets: int, by_table: int
) -> int:
    """The distance of `melded_gap` alone, which seldom needs its work. Counts come in halves."""
    scarce_low = crowded(low, melded_low) if melded_low else 0
    scarce_high = crowded(high, melded_high) if melded_high else 0
    if not (scarce_low or scarce_high):
        return by_table
    rest_low, rest_high = low - (low & scarce_low), high - (high & scarce_high)
    if not (crowded(rest_low, melded_low) or crowded(rest_high, melded_high)):
        # Only odd copies are in the way. If just one tile is scarce, a spare tile can start the
        # pair or pung in its place. A hand that is not ready has a spare, and it will do unless
        # it is held three times.
        thrice = (low & (low >> 1)) | (high & (high >> 1)) | ((low | high) >> 2)
        just_one = (scarce_low | (scarce_high << 1)).bit_count() == 1
        if just_one and by_table >= 2 and not thrice & _ONES_IN_HALF:
            return by_table
        # Often the hand is just as near without them.
        if vector_of_halves(rest_low, rest_high)[2 * sets + 1] == by_table:
            return by_table
    counts, melded = low | (high << HALF_BITS), melded_low | (melded_high << HALF_BITS)
    if not melds_matter(counts, melded, sets, by_table):
        return by_table
    whole = 2 * sets + 1
    vectors = []
    for at, ranks in _SUITS:
        if in_melds := (melded >> at) & SUIT_MASK:
            held = (counts >> at) & SUIT_MASK
            vectors.append(_suit(held, in_melds, ranks, whole + 1).distances)
            counts -= held << at
    # The table serves for the other suits. What it would put in an emptied one fits anywhere.
    together = tuple(regular_vector(counts)[: whole + 1])
    for vector in vectors:
        together = _together(together, vector)
    return together[whole]


def melds_matter(counts: Counts, melded: Counts, sets: int, distance: int) -> bool:
    """Whether any of the nearest hands by the table, at ``distance``, takes a fifth copy."""
    for tile in kinds_in(melded):
        # It does if drawing this tile up to a fifth copy gains ground with every draw.
        draws = 5 - count_of(counts + melded, tile)
        if draws <= distance:
            after = regular_vector(counts + draws * ONE[tile])[2 * sets + 1]
            if after == distance - draws:
                return True
    return False


def melded_gap(counts: Counts, melded: Counts, sets: int) -> Gap:
    """To that many sets and a pair, with the ``melded`` copies out of reach."""
    whole = 2 * sets + 1
    suits = [
        _suit((counts >> at) & SUIT_MASK, (melded >> at) & SUIT_MASK, ranks, whole + 1)
        for at, ranks in _SUITS
    ]
    characters, bamboo, dots, honors = [suit.distances for suit in suits]
    low, high = _together(characters, bamboo), _together(dots, honors)
    distance = _together(low, high)[whole]
    other_three = (
        _together(bamboo, high),
        _together(characters, high),
        _together(low, honors),
        _together(low, dots),
    )
    mask = 0
    for number in range(4):
        own, useful = suits[number]
        for share in SPLITS[whole]:
            if own[share] + other_three[number][whole - share] == distance:
                mask |= useful[share] << (9 * number)
    return distance, mask
