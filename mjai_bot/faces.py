"""Mjai's tiles: the pack's 34 kinds, the three red fives, and a hidden tile."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from mahjong_core.counts import Counts, pack_counts
from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, SHORT_NAMES, Tile

Face: TypeAlias = int
"""A plain tile is its own face. The red fives follow the kinds."""

FIVES: Final[tuple[Tile, ...]] = (4, 13, 22)
HIDDEN: Final[Face] = KINDS + len(FIVES)
KIND: Final[tuple[Tile, ...]] = (*range(KINDS), *FIVES)
NAMES: Final[tuple[str, ...]] = (
    *SHORT_NAMES[:KINDS],
    *(SHORT_NAMES[five] + "r" for five in FIVES),
    "?",
)
BY_NAME: Final[dict[str, Face]] = {name: face for face, name in enumerate(NAMES)}
_DISPLAY_ORDER: Final = [
    *(f"{rank}{suit}{red}" for suit in "mps" for rank in range(1, 10) for red in ("", "r")),
    *"ESWNPFC?",
]


def is_red(face: Face) -> bool:
    return KINDS <= face < HIDDEN


def counts_of(faces: Iterable[Face]) -> Counts:
    return pack_counts(KIND[face] for face in faces)


def in_order(faces: Iterable[Face]) -> list[str]:
    """The names, as Riichi players sort a hand."""
    return sorted((NAMES[face] for face in faces), key=_DISPLAY_ORDER.index)


def dora_of(indicator: Face) -> Tile:
    tile = KIND[indicator]
    if tile < FIRST_WIND:
        return tile - tile % 9 + (tile + 1) % 9
    if tile < FIRST_DRAGON:
        return FIRST_WIND + (tile - FIRST_WIND + 1) % 4
    # Dora run white, green, red, which is the pack's order backwards.
    return FIRST_DRAGON + (tile - FIRST_DRAGON - 1) % 3


def edge_distance(tile: Tile) -> int:
    """0 for an honor, 1 for a terminal, and so on to 5 for a five."""
    return 0 if tile >= FIRST_WIND else 5 - abs(tile % 9 - 4)
