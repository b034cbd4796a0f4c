"""What a Riichi tile shows: one of the 34 kinds, a red five, or nothing that we can see."""

import re
from collections.abc import Iterable
from typing import Final, TypeAlias

from mahjong_core.counts import ONE, Counts
from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, SHORT_NAMES, Tile

Face: TypeAlias = int
"""A plain tile is its own face. The red fives follow the kinds."""

FIVES: Final[tuple[Tile, ...]] = (4, 13, 22)
HIDDEN: Final[Face] = KINDS + len(FIVES)
KIND: Final[tuple[Tile, ...]] = (*range(KINDS), *FIVES)
ONE_OF: Final[tuple[Counts, ...]] = (*(ONE[tile] for tile in KIND), 0)
"""The counts of a single face. A hidden one counts as nothing."""

NAMES: Final[tuple[str, ...]] = (
    *SHORT_NAMES[:KINDS],
    *(SHORT_NAMES[five] + "r" for five in FIVES),
    "?",
)
"""As Mjai spells them. They are also the ids of the descriptor's faces."""
BY_NAME: Final[dict[str, Face]] = {name: face for face, name in enumerate(NAMES)}

TENHOU_ORDER: Final[tuple[Tile, ...]] = (
    *(BY_NAME[f"{rank}{suit}"] for suit in "mps" for rank in range(1, 10)),
    *(BY_NAME[honor] for honor in "ESWNPFC"),
)
"""The kinds as Riichi players sort them, and as Tenhou and the `mahjong` package number them."""


def is_red(face: Face) -> bool:
    return KINDS <= face < HIDDEN


def red_five(five: Tile) -> Face:
    return KINDS + FIVES.index(five)


def counts_of(faces: Iterable[Face]) -> Counts:
    return sum([ONE_OF[face] for face in faces])


def sorting_key(face: Face) -> tuple[int, Face]:
    return KINDS if face == HIDDEN else TENHOU_ORDER.index(KIND[face]), face


def in_order(faces: Iterable[Face]) -> list[str]:
    """The names, as Riichi players sort a hand."""
    return [NAMES[face] for face in sorted(faces, key=sorting_key)]


def faces_in(text: str) -> bytes:
    """The faces of a hand that is written as in ``340m99sEEP``, where 0 is a red five."""
    names: list[str] = []
    for ranks, suit, honor in re.findall(r"(\d+)([mps])|(\S)", text):
        names += [honor] if honor else (f"5{suit}r" if r == "0" else r + suit for r in ranks)
    return bytes(BY_NAME[name] for name in names)


def dora_of(indicator: Face) -> Tile:
    tile = KIND[indicator]
    if tile < FIRST_WIND:
        return tile - tile % 9 + (tile + 1) % 9
    if tile < FIRST_DRAGON:
        return FIRST_WIND + (tile - FIRST_WIND + 1) % 4
    # Dora run white, green, red, which is our order backwards.
    return FIRST_DRAGON + (tile - FIRST_DRAGON - 1) % 3
