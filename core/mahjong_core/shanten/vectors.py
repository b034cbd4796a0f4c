"""What some tiles lack for each share of a hand that they might supply.

A *share* is so many sets, with or without the pair, and is numbered ``2 * sets + pairs``. A whole
hand of four sets and a pair is share 9. Suits do not interact, so a hand's distance is found by
trying each way to split its share between them:

>>> chow = (0, 1, 0, 2)  # 123m lacks one tile for a pair, none for a set and two for both
>>> pair = (0, 0, 1, 3)  # 55p lacks none for a pair, one for a set and three for both
>>> combine(chow, pair)
(0, 0, 0, 0)
"""

from typing import Final, TypeAlias

from mahjong_core.counts import TileMask

Vector: TypeAlias = tuple[int, ...]
"""For each share, the *distance* to it: the fewest tiles lacking. Shanten is one less."""

Gap: TypeAlias = tuple[int, TileMask]
"""A distance, and the tiles that shorten it."""

SHARES: Final = 10
IMPOSSIBLE: Final = 99
"""The distance to a shape that would take a fifth copy."""

SPLITS: Final[tuple[tuple[int, ...], ...]] = tuple(
    tuple(part for part in range(share + 1) if part % 2 <= share % 2) for share in range(SHARES)
)
"""For each share, the parts that one suit can take, leaving ``share - part`` to another."""


def combine(a: Vector, b: Vector) -> Vector:
    """The vector of two suits together."""
    return tuple(
        [min([a[part] + b[share - part] for part in SPLITS[share]]) for share in range(len(a))]
    )
