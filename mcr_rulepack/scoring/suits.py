"""One suit at a time: how it divides into sets, and what it waits for. The honors are a suit too.

A suit is given as its own digits of ``Counts``, moved down to the lowest place. Every suit that
is nothing but sets is listed beforehand, some thousands of them. Any other question is put to that
list, by adding or taking away tiles, and the answer is remembered.

>>> suit = 0o000_001_113  # 111234
>>> suit_state(suit) == SETS, suit_state(suit - 0o1) == SETS_AND_PAIR
(True, True)
>>> bin(suit_waits(0o000_001_111))  # 1234 waits on 1 or 4
'0b1001'
"""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import Final, TypeAlias

from mahjong_core.counts import (
    CHOW,
    ONE,
    ONES,
    SUIT_BITS,
    SUIT_MASK,
    Counts,
    TileMask,
    count_of,
    kinds,
)
from mahjong_core.tiles import FIRST_WIND, Tile
from mcr_rulepack.scoring.groups import CHOWS, PAIR, PAIRS, PUNGS, Reading

# What a suit is to its hand. The four suits' states add up without running together.
SETS: Final = 0
SETS_AND_PAIR: Final = 1
UNFINISHED: Final = 4
KNIT_ROW: Final = 32
"""Added when the suit has all of 147, 258 or 369."""

_MEMO_SIZE: Final = 2**15

_RANKS: Final[tuple[Counts, ...]] = ONE[:9]
"""One tile of each rank."""
_EVERY_SECOND_RANK: Final = 0o707_070_707
_EVERY_THIRD_RANK: Final = 0o007_007_007


def _up_to_four(pungs: list[Counts], chows: list[Counts]) -> set[Counts]:
    """All sums of these sets. A tile may have a fifth copy, as it does in a hopeless wait."""
    sums: set[Counts] = set()
    for number in range(5):
        others = [sum(each) for each in combinations_with_replacement([0, *chows], 4 - number)]
        for chosen in map(sum, combinations(pungs, number)):
            sums.update([chosen + other for other in others])
    # Leave out digits of 6 and 7, with bits for both four and two. Taking away a tile that is not
    # there leaves such a digit, so the questions below need no check that it was there.
    ones = ONES & SUIT_MASK
    return {suit for suit in sums if not (suit >> 2) & (suit >> 1) & ones}


_PUNGS: Final = [3 * one for one in _RANKS]
_SUITED_SETS: Final = _up_to_four(_PUNGS, [CHOW * one for one in _RANKS[:7]])
_HONOR_SETS: Final = _up_to_four(_PUNGS[:7], [])


def _needs_pair(suit: Counts) -> bool:
    # `size`, for one suit. With two ranks added into each six bits, the remainder is their sum.
    tiles = ((suit & _EVERY_SECOND_RANK) + ((suit >> 3) & _EVERY_SECOND_RANK)) % 0o77
    return tiles % 3 == 2


def _excess(suit: Counts) -> int:
    """What is left of the sum of the tiles' ranks, from 0, when it is divided by three.

    Sets leave nothing. So only every third rank can be the one that is missing, or the pair.
    """
    ones, twos = (suit >> 3) & _EVERY_THIRD_RANK, (suit >> 6) & _EVERY_THIRD_RANK
    return (ones + 2 * twos) % 0o777 % 3


def _state(suit: Counts, only_sets: set[Counts]) -> int:
    if suit in only_sets:
        return SETS
    for rank in range(-_excess(suit) % 3, 9, 3):
        if suit - 2 * _RANKS[rank] in only_sets:
            return SETS_AND_PAIR
    return UNFINISHED


def _set_waits(suit: Counts, only_sets: set[Counts]) -> TileMask:
    waits = 0
    for rank in range(-_excess(suit) % 3, 9, 3):
        if suit + _RANKS[rank] in only_sets:
            waits |= 1 << rank
    return waits


def _waits(suit: Counts, only_sets: set[Counts]) -> TileMask:
    if _needs_pair(suit):
        return _set_waits(suit, only_sets)
    waits = 0
    for rank in range(_excess(suit), 9, 3):
        if suit - _RANKS[rank] in only_sets:
            waits |= 1 << rank
    for one in _RANKS:
        if suit & (6 * one):  # The bit for two copies, or for four.
            waits |= _set_waits(suit - 2 * one, only_sets)
    return waits


@lru_cache(maxsize=_MEMO_SIZE)
def suit_state(suit: Counts) -> int:
    held = kinds(suit)
    has_row = held & (held >> 9) & (held >> 18)  # A rank, and those three and six above it.
    return _state(suit, _SUITED_SETS) + (KNIT_ROW if has_row else 0)


@lru_cache(maxsize=_MEMO_SIZE)
def honors_state(honors: Counts) -> int:
    return _state(honors, _HONOR_SETS)


@lru_cache(maxsize=_MEMO_SIZE)
def suit_waits(suit: Counts) -> TileMask:
    """The ranks, a bit each, that finish 3n+2 tiles as sets, or 3n+1 as sets and a pair."""
    return _waits(suit, _SUITED_SETS)


@lru_cache(maxsize=_MEMO_SIZE)
def honors_waits(honors: Counts) -> TileMask:
    return _waits(honors, _HONOR_SETS)


# What follows is asked for every hand, so its memos are plain dicts, the fastest when compiled.
_alone: Final[dict[Counts, bool]] = {}
_Splits: TypeAlias = tuple[Reading, ...]
_characters: Final[dict[Counts, _Splits]] = {}
_bamboo: Final[dict[Counts, _Splits]] = {}
_dots: Final[dict[Counts, _Splits]] = {}
_honors: Final[dict[Counts, _Splits]] = {}


def waits_alone(suit: Counts) -> bool:
    """Whether this suit, the one that a regular hand was won in, left it only one wait.

    If it was finished already, its pair and another suit's were both waiting to be a pung.
    """
    alone = _alone.get(suit)
    if alone is None:
        if len(_alone) >= _MEMO_SIZE:
            _alone.clear()
        one_wait = _waits(suit, _SUITED_SETS).bit_count() == 1
        alone = _alone[suit] = one_wait and _state(suit, _SUITED_SETS) == UNFINISHED
    return alone


def regular_readings(low: Counts, high: Counts, groups: int) -> list[Reading]:
    """Every division into so many groups, one the pair: lowest sets first, pungs before chows."""
    characters, bamboo = low & SUIT_MASK, low >> SUIT_BITS
    dots, honors = high & SUIT_MASK, high >> SUIT_BITS
    readings = []
    for of_characters in _characters.get(characters) or _splits(characters, 0, _characters):
        for of_bamboo in _bamboo.get(bamboo) or _splits(bamboo, 9, _bamboo):
            for of_dots in _dots.get(dots) or _splits(dots, 18, _dots):
                for of_honors in _honors.get(honors) or _splits(honors, FIRST_WIND, _honors):
                    reading = of_characters + of_bamboo + of_dots + of_honors
                    # Four pairs, one to a suit, would make a group too many.
                    if len(reading) == groups:
                        readings.append(reading)
    return readings


def _splits(suit: Counts, first: Tile, memo: dict[Counts, _Splits]) -> _Splits:
    """Every division of the suit that starts at ``first``: sets, and a pair if it needs one."""
    known = memo.get(suit)
    if known is None:
        if len(memo) >= _MEMO_SIZE // 4:
            memo.clear()
        known = memo[suit] = _split(suit, first, memo) if suit else ((),)
    return known


def _split(suit: Counts, first: Tile, memo: dict[Counts, _Splits]) -> _Splits:
    lowest_bit = suit & -suit
    rank = (lowest_bit.bit_length() - 1) // 3
    tile, copies = first + rank, count_of(suit, rank)
    room = min(count_of(suit, rank + 1), count_of(suit, rank + 2)) if tile in CHOWS else 0
    found: list[Reading] = []
    # The lowest tile is in at most one pung or pair, and its other copies all start chows.
    for alike in (3, 2, 0):
        chows = copies - alike
        if 0 <= chows <= room and (alike != 2 or _needs_pair(suit)):
            head: Reading = ((PUNGS if alike == 3 else PAIRS)[tile],) if alike else ()
            if chows:
                head += (CHOWS[tile],) * chows
            rest = suit - (alike + chows * CHOW) * ONE[rank]
            for tail in _splits(rest, first, memo):
                found.append(head + tail)
    if len(found) > 1:
        found.sort(key=_precedence)
    return tuple(found)


def _precedence(reading: Reading) -> list[int]:
    """Sets by their lowest tile, a pung before a chow."""
    return [2 * group.tile + bool(group.chow) for group in reading if group.kind != PAIR]
