"""One suit at a time: whether it is finished, and what it waits for. The honors are a suit too.

A suit is given as its own digits of ``Counts``, moved down to the lowest place.
"""

from functools import lru_cache
from typing import Final

# What a suit is to its hand. The four suits' states add up without running together.
SETS: Final = 0
SETS_AND_PAIR: Final = 1
UNFINISHED: Final = 4
KNIT_ROW: Final = 32
"""Added when the suit has all of 147, 258 or 369."""

MEMO_SIZE: Final = 1 << 15

_ONES: Final[tuple[int, ...]] = tuple(1 << 3 * rank for rank in range(9))
_EACH_RANK: Final = 0o111_111_111


def _up_to_four(sets: list[int]) -> set[int]:
    """All sums of these sets. One tile may have a fifth copy, as it does in a hopeless wait."""
    sums = latest = {0}
    for _ in range(4):
        possible = [suit for suit in latest if not suit >> 2 & suit & _EACH_RANK]
        grown = {suit + each for suit in possible for each in sets}
        latest = {suit for suit in grown if not suit >> 2 & suit >> 1 & _EACH_RANK}
        sums = sums | latest
    return sums


_SUITED_SETS: Final = _up_to_four([3 * one for one in _ONES] + [0o111 * one for one in _ONES[:7]])
_HONOR_SETS: Final = _up_to_four([3 * one for one in _ONES[:7]])

# Taking away a tile that is not there leaves a digit of 6 or 7, which no sum of sets has.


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
    # Modulo three, a digit's 1 and its 4 each stand for one tile, and its 2 for two.
    if (suit.bit_count() + (suit >> 1 & _EACH_RANK).bit_count()) % 3 == 2:
        return _set_waits(suit, only_sets)
    waits = 0
    for rank in range(9):
        if suit - _ONES[rank] in only_sets:
            waits |= 1 << rank
        if suit >> 3 * rank & 7 >= 2:
            waits |= _set_waits(suit - 2 * _ONES[rank], only_sets)
    return waits


@lru_cache(maxsize=MEMO_SIZE)
def suit_state(suit: int) -> int:
    held = (suit | suit >> 1 | suit >> 2) & _EACH_RANK
    return _state(suit, _SUITED_SETS) + (KNIT_ROW if held & held >> 9 & held >> 18 else 0)


@lru_cache(maxsize=MEMO_SIZE)
def honors_state(honors: int) -> int:
    return _state(honors, _HONOR_SETS)


@lru_cache(maxsize=MEMO_SIZE)
def suit_waits(suit: int) -> int:
    """The ranks, a bit each, that finish 3n+2 tiles as sets, or 3n+1 as sets and a pair."""
    return _waits(suit, _SUITED_SETS)


@lru_cache(maxsize=MEMO_SIZE)
def honors_waits(honors: int) -> int:
    return _waits(honors, _HONOR_SETS)


@lru_cache(maxsize=MEMO_SIZE)
def waits_alone(suit: int) -> bool:
    """Whether this suit, the one that a regular hand was won in, left it only one wait.

    If it was finished already, its pair and another suit's were both waiting to be a pung.
    """
    return _waits(suit, _SUITED_SETS).bit_count() == 1 and _state(suit, _SUITED_SETS) == UNFINISHED
