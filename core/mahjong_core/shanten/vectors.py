"""What a group of tiles lacks for each share of a hand that it might supply."""

from typing import Final, TypeAlias

Vector: TypeAlias = tuple[int, ...]
"""The fewest tiles lacking for so many sets and pairs, at index ``2 * sets + pairs``."""

IMPOSSIBLE: Final = 99
"""The distance to a shape that would take a fifth copy."""

SPLITS: Final[tuple[tuple[int, ...], ...]] = tuple(
    tuple(part for part in range(share + 1) if part & 1 <= share & 1) for share in range(10)
)
"""For each share, the parts that one group can take, leaving ``share - part`` to another."""


def combine(a: Vector, b: Vector) -> Vector:
    """The vector of two groups together."""
    return tuple(
        [min([a[part] + b[share - part] for part in SPLITS[share]]) for share in range(len(a))]
    )
