"""Tiles as small ints, and any number of them packed into one int.

Tiles run in Botzone's order: characters (W) 0-8, bamboo (T) 9-17, dots (B) 18-26, the winds
(F) 27-30, the red, green and white dragons (J) 31-33, then the flowers (H) 34-41.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Final, TypeAlias

__all__ = ["BY_CODE", "CODES", "Counts", "Tile", "Wind", "pack_counts", "unpack_counts"]

Tile: TypeAlias = int

Counts: TypeAlias = int
"""One octal digit a tile, lowest tile first. A suit then fits CPython's fastest ints."""

KINDS: Final = 34
FIRST_WIND: Final = 27
FIRST_DRAGON: Final = 31
FIRST_FLOWER: Final = 34
FLOWERS: Final = 8

SUIT_BITS: Final = 27
SUIT_MASK: Final = (1 << SUIT_BITS) - 1

HALF_BITS: Final = 54
HALF_MASK: Final = (1 << HALF_BITS) - 1
"""Hot paths cut ``Counts`` in two, so that compiled code needs no long integers: ``low`` has the
characters and bamboo, ``high`` the dots and honors."""

ONE: Final[tuple[Counts, ...]] = tuple(1 << 3 * tile for tile in range(KINDS))
"""The counts of a single tile: add one to draw it, subtract one to discard it."""

CODES: Final[tuple[str, ...]] = tuple(
    f"{letter}{rank}"
    for letter, ranks in (("W", 9), ("T", 9), ("B", 9), ("F", 4), ("J", 3), ("H", FLOWERS))
    for rank in range(1, ranks + 1)
)
BY_CODE: Final[dict[str, Tile]] = {code: tile for tile, code in enumerate(CODES)}

SHORT_NAMES: Final[tuple[str, ...]] = (
    *(f"{rank}{suit}" for suit in "msp" for rank in range(1, 10)),
    *"ESWNCFP",
    *(f"{rank}f" for rank in range(1, FLOWERS + 1)),
)

ORPHANS: Final[tuple[Tile, ...]] = (0, 8, 9, 17, 18, 26, *range(FIRST_WIND, KINDS))
"""The terminals and honors."""

KNITS: Final[tuple[tuple[Tile, ...], ...]] = tuple(
    tuple(9 * suit + start + step for suit, start in enumerate(starts) for step in (0, 3, 6))
    for starts in ((0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0))
)
"""The six ways to give 147, 258 and 369 each to a suit of its own."""


class Wind(IntEnum):
    """A seat or a round, in turn order."""

    EAST = 0
    SOUTH = 1
    WEST = 2
    NORTH = 3


def pack_counts(tiles: Iterable[Tile]) -> Counts:
    """Count tiles, none a flower and none more than seven times."""
    counts = 0
    for tile in tiles:
        counts += ONE[tile]
    return counts


def count_of(counts: Counts, tile: Tile) -> int:
    return counts >> 3 * tile & 7


def unpack_counts(counts: Counts) -> tuple[Tile, ...]:
    """List the counted tiles in order."""
    return tuple(tile for tile in range(KINDS) for _ in range(count_of(counts, tile)))
