"""Any number of tiles packed into one int, and arithmetic on all of them at once.

`Counts` has an octal digit for each kind of tile, with the lowest tile in the last digit. Drawing
a tile is then an addition, and a question about every tile takes a few shifts:

>>> counts = pack_counts([0, 0, 0, 1, 3, 3])  # 111244m
>>> oct(counts), oct(counts + ONE[2])
('0o2013', '0o2113')
>>> oct(kinds(counts)), oct(twice(counts)), oct(thrice(counts))
('0o1011', '0o1001', '0o1')

Those three answers are *singles*: counts in which each digit is 0 or 1. A `TileMask` says the same
with one bit for each tile.

>>> bin(mask_of(kinds(counts))), kinds_in(counts)
('0b1011', [0, 1, 3])

A digit is three bits, worth one, two and four copies. So ``counts >> 1`` brings every tile's bit
for two into the place of its bit for one, where ``& ONES`` picks it out.
"""

from collections.abc import Iterable
from typing import Final, TypeAlias

from mahjong_core.tiles import FIRST_WIND, KINDS, KNITS, ORPHANS, Tile

Counts: TypeAlias = int
"""One octal digit a tile, lowest tile first. A suit then fits CPython's fastest ints."""

TileMask: TypeAlias = int
"""The bit ``1 << tile`` for each of some tiles."""

SUIT_BITS: Final = 27
SUIT_MASK: Final = (1 << SUIT_BITS) - 1

HALF_BITS: Final = 54
HALF_MASK: Final = (1 << HALF_BITS) - 1
"""Hot paths cut ``Counts`` in two, so that compiled code needs no long integers: ``low`` has the
characters and bamboo, ``high`` the dots and honors."""
FIRST_HIGH: Final[Tile] = 18
"""The lowest tile of the high half."""

ONE: Final[tuple[Counts, ...]] = tuple(8**tile for tile in range(KINDS))
"""The counts of a single tile: add one to draw it, subtract one to discard it."""
ONES: Final[Counts] = sum(ONE)
"""One of every tile."""
FOURS: Final[Counts] = 4 * ONES
"""Four of every tile: the whole game. ``counts & FOURS`` keeps the tiles held four times."""
_TWOS: Final[Counts] = 2 * ONES
DIGIT: Final = 0o7
"""All three bits of a digit. ``counts & (DIGIT * singles)`` keeps every copy of those tiles."""
CHOW: Final[Counts] = 0o111
"""Three ranks in a row. ``CHOW * ONE[tile]`` is the chow that starts at that tile."""


def pack_counts(tiles: Iterable[Tile]) -> Counts:
    """Count tiles, none a flower and none more than seven times."""
    counts = 0
    for tile in tiles:
        counts += ONE[tile]
    return counts


ORPHAN_COUNTS: Final[Counts] = pack_counts(ORPHANS)
HONOR_COUNTS: Final[Counts] = pack_counts(range(FIRST_WIND, KINDS))
KNIT_COUNTS: Final[list[Counts]] = [pack_counts(knit) for knit in KNITS]


def count_of(counts: Counts, tile: Tile) -> int:
    return (counts >> (3 * tile)) & DIGIT


def unpack_counts(counts: Counts) -> tuple[Tile, ...]:
    """List the counted tiles in order."""
    return tuple(tile for tile in range(KINDS) for _ in range(count_of(counts, tile)))


def kinds(counts: Counts) -> Counts:
    """One of each tile that is held."""
    return (counts | (counts >> 1) | (counts >> 2)) & ONES


def twice(counts: Counts) -> Counts:
    """One of each tile that is held at least twice."""
    return ((counts >> 1) | (counts >> 2)) & ONES


def thrice(counts: Counts) -> Counts:
    """One of each tile that is held at least three times."""
    return ((counts & (counts >> 1)) | (counts >> 2)) & ONES


def four_times(counts: Counts) -> Counts:
    """One of each tile that is held four times."""
    return (counts >> 2) & ONES


def too_many(counts: Counts) -> bool:
    """Whether some tile is counted five to seven times: its bit for four is not alone."""
    return (counts & FOURS & ((counts << 1) | (counts << 2))) != 0


def only(counts: Counts, singles: Counts) -> Counts:
    """Every held copy of the tiles in ``singles``."""
    return counts & (DIGIT * singles)


def layers(counts: Counts) -> int:
    """A bit for each of the first three copies of a tile, so that ``&`` finds shared copies.

    >>> oct(layers(0o4321))
    '0o7731'
    """
    return kinds(counts) | (twice(counts) << 1) | (thrice(counts) << 2)


def unlayer(bits: int) -> Counts:
    """The counts that `layers` stand for."""
    return (bits & ONES) + ((bits >> 1) & ONES) + ((bits >> 2) & ONES)


def size(counts: Counts) -> int:
    """The number of tiles."""
    # Each set bit is one tile. A bit for two is one more, and a bit for four is three more.
    return counts.bit_count() + (counts & _TWOS).bit_count() + 3 * (counts & FOURS).bit_count()


def common(a: Counts, b: Counts) -> Counts:
    """The tiles that are in both."""
    return unlayer(layers(a) & layers(b)) + four_times(a & b)


_MASK_OF_SUIT: Final[dict[Counts, TileMask]] = {int(f"{mask:b}", 8): mask for mask in range(2**9)}


def mask_of(singles: Counts) -> TileMask:
    """The mask of counts that are all 0 or 1."""
    return (
        _MASK_OF_SUIT[singles & SUIT_MASK]
        | (_MASK_OF_SUIT[(singles >> SUIT_BITS) & SUIT_MASK] << 9)
        | (_MASK_OF_SUIT[(singles >> HALF_BITS) & SUIT_MASK] << 18)
        | (_MASK_OF_SUIT[singles >> (3 * SUIT_BITS)] << 27)
    )


def tiles_in(mask: TileMask) -> list[Tile]:
    """The tiles of a mask, in order."""
    tiles = []
    while mask:
        lowest = mask & -mask  # negation keeps the lowest set bit, and flips all above it
        tiles.append(lowest.bit_length() - 1)
        mask -= lowest
    return tiles


def singles_in(singles: Counts) -> list[Tile]:
    """The tiles of counts that are all 0 or 1, in order."""
    tiles = []
    while singles:
        lowest = singles & -singles
        tiles.append(lowest.bit_length() // 3)
        singles -= lowest
    return tiles


def kinds_in(counts: Counts) -> list[Tile]:
    """Each tile that is held, once, in order."""
    return singles_in(kinds(counts))
