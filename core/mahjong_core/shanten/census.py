"""All that the distance to each form depends on, gathered in one int by a few look-ups.

Seven pairs needs the number of pairs, thirteen orphans the number of different orphans, and so on.
Each such number is a sum over the tiles. A `Census` gives each a hexadecimal digit, so adding up
the censuses of a hand's eight parts, which are in tables, takes all the sums at once:

>>> from mahjong_core.counts import pack_counts
>>> census = census_of(pack_counts([0, 0, 0, 0, 4, 27, 27]))  # 11115m EE
>>> f"{census:x}"[-7:]  # from the right: 7 tiles, 3 pairs, 2 paired kinds, 3 kinds...
'1223237'
>>> seven_pairs_distance(census), orphans_distance(census)
(4, 11)

No number here outgrows a machine word, which is what the compiled build needs to be fast.
"""

from itertools import pairwise
from typing import Final, NewType

from mahjong_core.counts import HALF_BITS, HALF_MASK, SUIT_BITS, SUIT_MASK, Counts
from mahjong_core.shanten.tables import (
    HONORS,
    LOWER_BITS,
    LOWER_MASK,
    MERGED,
    SUITED,
    VECTORS,
    load,
)
from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, KNITS, ORPHANS, Tile

Census = NewType("Census", int)
"""Only this module knows its layout."""

# The bit at which each number starts.
_TILES: Final = 0
_PAIRS: Final = 4
_PAIRED_KINDS: Final = 8
_KINDS: Final = 12
_ORPHAN_KINDS: Final = 16
_ORPHAN_PAIRS: Final = 20
_HONOR_KINDS: Final = 24
_KNIT_KINDS: Final = 28
"""Six digits, one for each knit."""
_CLASS: Final = 52
"""Not a sum, but the class of the whole hand (see `tables`), in two digits."""

_DIGIT: Final = 0xF
_TWO_DIGITS: Final = 0xFF
_ONE_FOR_EACH_KNIT: Final = 0x111111
_EIGHT_FOR_EACH_KNIT: Final = 0x888888 << _KNIT_KINDS
_HONORS_MASK: Final = 0o7777777

# The census of each part of a hand, by its counts. Filled on first use, and `_DRAGONS` last.
_LOWER_CHARACTERS: Final[list[int]] = []
_UPPER_CHARACTERS: Final[list[int]] = []
_LOWER_BAMBOO: Final[list[int]] = []
_UPPER_BAMBOO: Final[list[int]] = []
_LOWER_DOTS: Final[list[int]] = []
_UPPER_DOTS: Final[list[int]] = []
_WINDS: Final[list[int]] = []
_DRAGONS: Final[list[int]] = []


def _census_of_kind(tile: Tile, copies: int) -> int:
    paired = int(copies > 1)
    numbers = {_TILES: copies, _PAIRS: copies // 2, _PAIRED_KINDS: paired, _KINDS: 1}
    if tile in ORPHANS:
        numbers[_ORPHAN_KINDS] = 1
        numbers[_ORPHAN_PAIRS] = paired
    if tile >= FIRST_WIND:
        numbers[_HONOR_KINDS] = 1
    for place, knit in enumerate(KNITS):
        numbers[_KNIT_KINDS + 4 * place] = int(tile in knit)
    return sum([number << start for start, number in numbers.items()])


def _table(first: Tile, stop: Tile) -> list[int]:
    """The census of each octal number that these tiles can spell."""
    sums = [0]
    for tile in range(first, stop):
        held = [_census_of_kind(tile, copies) for copies in range(1, 5)]
        # Five to seven copies count as none at all, so that such a hand comes out short of tiles.
        sums = sums + [own + lower for own in held for lower in sums] + 3 * sums
    return sums


def _fill() -> None:
    load()
    tables = [_LOWER_CHARACTERS, _UPPER_CHARACTERS, _LOWER_BAMBOO, _UPPER_BAMBOO]
    tables += [_LOWER_DOTS, _UPPER_DOTS, _WINDS, _DRAGONS]
    parts = pairwise([0, 4, 9, 13, 18, 22, FIRST_WIND, FIRST_DRAGON, KINDS])
    for table, (first, stop) in zip(tables, parts, strict=True):
        table[:] = _table(first, stop)


def census_of(counts: Counts) -> Census:
    return census_of_halves(counts & HALF_MASK, counts >> HALF_BITS)


def census_of_halves(low: Counts, high: Counts) -> Census:
    # The masks drop what eight copies of a half's last tile would spill beyond it.
    bamboo, honors = (low >> SUIT_BITS) & SUIT_MASK, (high >> SUIT_BITS) & _HONORS_MASK
    return census_of_suits(low & SUIT_MASK, bamboo, high & SUIT_MASK, honors)


def census_of_suits(characters: Counts, bamboo: Counts, dots: Counts, honors: Counts) -> Census:
    """Raises ``IndexError`` if eight of a suit's last tile have spilt out of its digits."""
    if not _DRAGONS:
        _fill()
    lower_characters, upper_characters = characters & LOWER_MASK, characters >> LOWER_BITS
    lower_bamboo, upper_bamboo = bamboo & LOWER_MASK, bamboo >> LOWER_BITS
    lower_dots, upper_dots = dots & LOWER_MASK, dots >> LOWER_BITS
    winds, dragons = honors & LOWER_MASK, honors >> LOWER_BITS
    low = MERGED[SUITED[upper_characters][lower_characters]][SUITED[upper_bamboo][lower_bamboo]]
    high = MERGED[SUITED[upper_dots][lower_dots]][HONORS[dragons][winds]]
    sums = (
        _LOWER_CHARACTERS[lower_characters]
        + _UPPER_CHARACTERS[upper_characters]
        + _LOWER_BAMBOO[lower_bamboo]
        + _UPPER_BAMBOO[upper_bamboo]
        + _LOWER_DOTS[lower_dots]
        + _UPPER_DOTS[upper_dots]
        + _WINDS[winds]
        + _DRAGONS[dragons]
    )
    return sums + (MERGED[low][high] << _CLASS)  # type: ignore[return-value]  # spares a call


def tile_total(census: Census) -> int:
    return census & _DIGIT


def vector_of(census: Census) -> bytes:
    """What the hand lacks for every share: see `Vector`."""
    return VECTORS[census >> _CLASS]


def sets_distance(census: Census, sets: int) -> int:
    """To that many sets and a pair."""
    return VECTORS[census >> _CLASS][2 * sets + 1]


def seven_pairs_distance(census: Census) -> int:
    """To seven pairs in which four alike count as two, as in MCR."""
    return 7 - ((census >> _PAIRS) & _DIGIT)


def distinct_pairs_distance(census: Census) -> int:
    """To seven different pairs, as in Riichi. A pair of a kind not yet held lacks a second tile."""
    distance = 7 - ((census >> _PAIRED_KINDS) & _DIGIT)
    kinds = (census >> _KINDS) & _DIGIT
    return distance if kinds >= 7 else distance + 7 - kinds


def orphans_distance(census: Census) -> int:
    kinds = (census >> _ORPHAN_KINDS) & _DIGIT
    return 13 - kinds if (census >> _ORPHAN_PAIRS) & _DIGIT else 14 - kinds


# Each of those two depends on two neighbouring digits alone.
_DISTINCT_PAIRS: Final = [distinct_pairs_distance(Census(n << _PAIRED_KINDS)) for n in range(256)]
_ORPHANS: Final = [orphans_distance(Census(n << _ORPHAN_KINDS)) for n in range(256)]


def riichi_distance(census: Census, sets: int) -> int:
    """The least of `sets_distance`, `distinct_pairs_distance` and `orphans_distance`."""
    best = VECTORS[census >> _CLASS][2 * sets + 1]
    if sets == 4:
        if (pairs := _DISTINCT_PAIRS[(census >> _PAIRED_KINDS) & _TWO_DIGITS]) < best:
            best = pairs
        if (orphans := _ORPHANS[(census >> _ORPHAN_KINDS) & _TWO_DIGITS]) < best:
            best = orphans
    return best


def honor_kinds(census: Census) -> int:
    return (census >> _HONOR_KINDS) & _DIGIT


def knit_kinds(census: Census, knit: int) -> int:
    """How many of the nine tiles of ``KNITS[knit]`` are held."""
    return (census >> (_KNIT_KINDS + 4 * knit)) & _DIGIT


_TOP_UPS: Final = [(max(8 - kinds, 0) * _ONE_FOR_EACH_KNIT) << _KNIT_KINDS for kinds in range(16)]
"""What makes each knit's digit 8, which is a digit's highest bit, if it has so many kinds."""


def any_knit_has(census: Census, kinds: int) -> bool:
    """Whether some knit has that many of its tiles. May say yes wrongly, outside 2 to 8."""
    # For five kinds, 0x251034 + 0x333333 is 0x584367, and its 8 answers yes.
    return kinds < 2 or ((census + _TOP_UPS[kinds]) & _EIGHT_FOR_EACH_KNIT) != 0
