"""One suit at a time: how it divides into sets, and what it waits for. The honors are a suit too.

A suit is given as its own digits of ``Counts``, moved down to the lowest place.
"""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import Final, TypeAlias

from mahjong_core.counts import SUIT_BITS, SUIT_MASK
from mahjong_core.tiles import FIRST_WIND, Tile
from mcr_rulepack.scoring.groups import CHOW, CHOWS, PAIR, PAIRS, PUNGS, Reading

# What a suit is to its hand. The four suits' states add up without running together.
SETS: Final = 0
SETS_AND_PAIR: Final = 1
UNFINISHED: Final = 4
KNIT_ROW: Final = 32
"""Added when the suit has all of 147, 258 or 369."""

_MEMO_SIZE: Final = 1 << 15

_ONES: Final[tuple[int, ...]] = tuple(1 << 3 * rank for rank in range(9))
_EACH_RANK: Final = 0o111_111_111


def _up_to_four(pungs: list[int], chows: list[int]) -> set[int]:
    """All sums of these sets. A tile may have a fifth copy, as it does in a hopeless wait."""
    sums: set[int] = set()
    for number in range(5):
        others = [sum(each) for each in combinations_with_replacement([0, *chows], 4 - number)]
        for chosen in map(sum, combinations(pungs, number)):
            sums.update([chosen + other for other in others])
    return {suit for suit in sums if not suit >> 2 & suit >> 1 & _EACH_RANK}


_PUNGS: Final = [0o3 * one for one in _ONES]
_SUITED_SETS: Final = _up_to_four(_PUNGS, [0o111 * one for one in _ONES[:7]])
_HONOR_SETS: Final = _up_to_four(_PUNGS[:7], [])

# Taking away a tile that is not there leaves a digit of 6 or 7, which no sum of sets has.


def _needs_pair(suit: int) -> bool:
    """Whether there are 3n+2 tiles. Modulo three, a digit's 4 stands for one tile as its 1 does."""
    return (suit.bit_count() + (suit >> 1 & _EACH_RANK).bit_count()) % 3 == 2


def _state(suit: int, only_sets: set[int]) -> int:
    if suit in only_sets:
        return SETS
    for one in _ONES:
        if suit - 2 * one in only_sets:
            return SETS_AND_PAIR
    return UNFINISHED


def _set_waits(suit: int, only_sets: set[int]) -> int:
    waits = 0
    for rank in range(9):
        if suit + _ONES[rank] in only_sets:
            waits |= 1 << rank
    return waits


def _waits(suit: int, only_sets: set[int]) -> int:
    if _needs_pair(suit):
        return _set_waits(suit, only_sets)
    waits = 0
    for rank in range(9):
        if suit - _ONES[rank] in only_sets:
            waits |= 1 << rank
        if suit >> 3 * rank & 7 >= 2:
            waits |= _set_waits(suit - 2 * _ONES[rank], only_sets)
    return waits


@lru_cache(maxsize=_MEMO_SIZE)
def suit_state(suit: int) -> int:
    held = (suit | suit >> 1 | suit >> 2) & _EACH_RANK
    return _state(suit, _SUITED_SETS) + (KNIT_ROW if held & held >> 9 & held >> 18 else 0)


@lru_cache(maxsize=_MEMO_SIZE)
def honors_state(honors: int) -> int:
    return _state(honors, _HONOR_SETS)


@lru_cache(maxsize=_MEMO_SIZE)
def suit_waits(suit: int) -> int:
    """The ranks, a bit each, that finish 3n+2 tiles as sets, or 3n+1 as sets and a pair."""
    return _waits(suit, _SUITED_SETS)


@lru_cache(maxsize=_MEMO_SIZE)
def honors_waits(honors: int) -> int:
    return _waits(honors, _HONOR_SETS)


# What follows is asked for every hand, so its memos are plain dicts, the fastest when compiled.
_alone: Final[dict[int, bool]] = {}
_Splits: TypeAlias = tuple[Reading, ...]
_characters: Final[dict[int, _Splits]] = {}
_bamboo: Final[dict[int, _Splits]] = {}
_dots: Final[dict[int, _Splits]] = {}
_honors: Final[dict[int, _Splits]] = {}


def waits_alone(suit: int) -> bool:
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


def regular_readings(low: int, high: int, groups: int) -> list[Reading]:
    """Every division into so many groups, one the pair: lowest sets first, pungs before chows."""
    w, t, b, z = low & SUIT_MASK, low >> SUIT_BITS, high & SUIT_MASK, high >> SUIT_BITS
    readings = []
    for characters in _characters.get(w) or _splits(w, 0, _characters):
        for bamboo in _bamboo.get(t) or _splits(t, 9, _bamboo):
            for dots in _dots.get(b) or _splits(b, 18, _dots):
                for honors in _honors.get(z) or _splits(z, FIRST_WIND, _honors):
                    reading = characters + bamboo + dots + honors
                    # Four pairs, one to a suit, would make a group too many.
                    if len(reading) == groups:
                        readings.append(reading)
    return readings


def _splits(suit: int, first: Tile, memo: dict[int, _Splits]) -> _Splits:
    """Every division of the suit that starts at ``first``: sets, and a pair if it needs one."""
    known = memo.get(suit)
    if known is None:
        if len(memo) >= _MEMO_SIZE // 4:
            memo.clear()
        known = memo[suit] = _split(suit, first, memo) if suit else ((),)
    return known


def _split(suit: int, first: Tile, memo: dict[int, _Splits]) -> _Splits:
    rank = ((suit & -suit).bit_length() - 1) // 3
    tile, from_tile = first + rank, suit >> 3 * rank
    room = min(from_tile >> 3 & 7, from_tile >> 6 & 7) if tile in CHOWS else 0
    found: list[Reading] = []
    # The lowest tile is in at most one pung or pair, and its other copies all start chows.
    for alike in (3, 2, 0):
        chows = (from_tile & 7) - alike
        if 0 <= chows <= room and (alike != 2 or _needs_pair(suit)):
            head: Reading = ((PUNGS if alike == 3 else PAIRS)[tile],) if alike else ()
            if chows:
                head += (CHOWS[tile],) * chows
            for tail in _splits(suit - (alike + 0o111 * chows << 3 * rank), first, memo):
                found.append(head + tail)
    if len(found) > 1:
        found.sort(key=_precedence)
    return tuple(found)


def _precedence(reading: Reading) -> list[int]:
    return [2 * group.tile + (group.kind == CHOW) for group in reading if group.kind != PAIR]
