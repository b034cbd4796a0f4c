"""The 81 fans, by their Green Book numbers, and the one combination that scores besides."""

from enum import IntEnum
from typing import Final, TypeAlias

from mcr_rulepack.scoring.catalogue import ENTRIES

_SMALL_WORDS: Final = ("and", "of", "or", "the", "with")
_HYPHENATED: Final = {
    "three_suited_terminal_chows": "three-suited_terminal_chows",
    "self_drawn": "self-drawn",
}


class _Catalogued(IntEnum):
    @property
    def id(self) -> str:
        """The stable name that JSON uses."""
        return self.name.lower()

    @property
    def english(self) -> str:
        words = _HYPHENATED.get(self.id, self.id).split("_")
        return " ".join(word if word in _SMALL_WORDS else word.title() for word in words)

    @property
    def chinese(self) -> str:
        return ENTRIES[self][0]

    @property
    def description(self) -> str:
        return ENTRIES[self][1]

    @property
    def example(self) -> str:
        """A hand that scores it in every profile, for ``Hand.parse``."""
        return ENTRIES[self][2]


class Fan(_Catalogued):
    """A scoring element. What it is worth is for a ``Profile`` to say."""

    BIG_FOUR_WINDS = 1
    BIG_THREE_DRAGONS = 2
    ALL_GREEN = 3
    NINE_GATES = 4
    FOUR_KONGS = 5
    SEVEN_SHIFTED_PAIRS = 6
    THIRTEEN_ORPHANS = 7
    ALL_TERMINALS = 8
    LITTLE_FOUR_WINDS = 9
    LITTLE_THREE_DRAGONS = 10
    ALL_HONORS = 11
    FOUR_CONCEALED_PUNGS = 12
    PURE_TERMINAL_CHOWS = 13
    QUADRUPLE_CHOW = 14
    FOUR_PURE_SHIFTED_PUNGS = 15
    FOUR_PURE_SHIFTED_CHOWS = 16
    THREE_KONGS = 17
    ALL_TERMINALS_AND_HONORS = 18
    SEVEN_PAIRS = 19
    GREATER_HONORS_AND_KNITTED_TILES = 20
    ALL_EVEN_PUNGS = 21
    FULL_FLUSH = 22
    PURE_TRIPLE_CHOW = 23
    PURE_SHIFTED_PUNGS = 24
    UPPER_TILES = 25
    MIDDLE_TILES = 26
    LOWER_TILES = 27
    PURE_STRAIGHT = 28
    THREE_SUITED_TERMINAL_CHOWS = 29
    PURE_SHIFTED_CHOWS = 30
    ALL_FIVES = 31
    TRIPLE_PUNG = 32
    THREE_CONCEALED_PUNGS = 33
    LESSER_HONORS_AND_KNITTED_TILES = 34
    KNITTED_STRAIGHT = 35
    UPPER_FOUR = 36
    LOWER_FOUR = 37
    BIG_THREE_WINDS = 38
    MIXED_STRAIGHT = 39
    REVERSIBLE_TILES = 40
    MIXED_TRIPLE_CHOW = 41
    MIXED_SHIFTED_PUNGS = 42
    CHICKEN_HAND = 43
    LAST_TILE_DRAW = 44
    LAST_TILE_CLAIM = 45
    OUT_WITH_REPLACEMENT_TILE = 46
    ROBBING_THE_KONG = 47
    TWO_CONCEALED_KONGS = 48
    ALL_PUNGS = 49
    HALF_FLUSH = 50
    MIXED_SHIFTED_CHOWS = 51
    ALL_TYPES = 52
    MELDED_HAND = 53
    TWO_DRAGON_PUNGS = 54
    OUTSIDE_HAND = 55
    FULLY_CONCEALED_HAND = 56
    TWO_MELDED_KONGS = 57
    LAST_TILE = 58
    DRAGON_PUNG = 59
    PREVALENT_WIND = 60
    SEAT_WIND = 61
    CONCEALED_HAND = 62
    ALL_CHOWS = 63
    TILE_HOG = 64
    DOUBLE_PUNG = 65
    TWO_CONCEALED_PUNGS = 66
    CONCEALED_KONG = 67
    ALL_SIMPLES = 68
    PURE_DOUBLE_CHOW = 69
    MIXED_DOUBLE_CHOW = 70
    SHORT_STRAIGHT = 71
    TWO_TERMINAL_CHOWS = 72
    PUNG_OF_TERMINALS_OR_HONORS = 73
    MELDED_KONG = 74
    ONE_VOIDED_SUIT = 75
    NO_HONORS = 76
    EDGE_WAIT = 77
    CLOSED_WAIT = 78
    SINGLE_WAIT = 79
    SELF_DRAWN = 80
    FLOWER_TILES = 81


class Combination(_Catalogued):
    """What scores like a fan without being one of the 81. Its value is no Green Book number."""

    CONCEALED_AND_MELDED_KONG = 82


AnyFan: TypeAlias = Fan | Combination

ALL_FANS: Final[tuple[AnyFan, ...]] = (
    *(fan for fan in Fan if fan < Fan.OUTSIDE_HAND),
    Combination.CONCEALED_AND_MELDED_KONG,
    *(fan for fan in Fan if fan >= Fan.OUTSIDE_HAND),
)
"""The 81 and the combination, in the order of a score sheet: the most valuable first."""
