"""Tiles as small ints.

Tiles run in Botzone's order: characters (W) 0-8, bamboo (T) 9-17, dots (B) 18-26, the winds
(F) 27-30, the red, green and white dragons (J) 31-33, then the flowers (H) 34-41.
"""

from enum import IntEnum
from typing import Final, TypeAlias

Tile: TypeAlias = int

KINDS: Final = 34
"""The different tiles, flowers aside."""
FIRST_WIND: Final = 27
FIRST_DRAGON: Final = 31
FIRST_FLOWER: Final = 34
FLOWERS: Final = 8

SUITS: Final = (range(9), range(9, 18), range(18, FIRST_WIND))
WINDS: Final = range(FIRST_WIND, FIRST_DRAGON)
DRAGONS: Final = range(FIRST_DRAGON, KINDS)
CHOW_STARTS: Final = tuple(tile for suit in SUITS for tile in suit[:7])
"""The tiles that can be the lowest of a chow."""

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

ENGLISH_WINDS: Final[tuple[str, ...]] = ("East", "South", "West", "North")
ENGLISH: Final[tuple[str, ...]] = (
    *(f"{rank} {suit}" for suit in ("Characters", "Bamboo", "Dots") for rank in range(1, 10)),
    *(f"{wind} Wind" for wind in ENGLISH_WINDS),
    *(f"{colour} Dragon" for colour in ("Red", "Green", "White")),
    *("Spring", "Summer", "Autumn", "Winter", "Plum", "Orchid", "Bamboo", "Chrysanthemum"),
)

ORPHANS: Final[tuple[Tile, ...]] = (0, 8, 9, 17, 18, 26, *range(FIRST_WIND, KINDS))
"""The terminals and honors."""

EDGE_DISTANCE: Final[tuple[int, ...]] = tuple(
    0 if tile >= FIRST_WIND else 5 - abs(tile % 9 - 4) for tile in range(KINDS)
)
"""0 for an honor, 1 for a terminal, and so on to 5 for a five."""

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
