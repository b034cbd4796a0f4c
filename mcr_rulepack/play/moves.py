"""What players do, and what everyone sees happen."""

from enum import IntEnum
from typing import Final, NamedTuple

from mahjong_core.counts import ONE
from mahjong_core.tiles import FLOWERS, KINDS, SHORT_NAMES, Tile
from mcr_rulepack.play.wall import Piece

HIDDEN: Final = -1
"""Stands for a tile or piece that is face down, unknown or beside the point."""


class Act(IntEnum):
    """Players choose those up to ``WIN``, and ``FLOWER`` if they may keep one.

    The rest only happen. State bytes hold these numbers.
    """

    PASS = 0
    DISCARD = 1
    CHOW = 2
    PUNG = 3
    KONG = 4
    """Claimed from a discard."""
    CONCEALED_KONG = 5
    ADDED_KONG = 6
    """Declared. It stands once its replacement is drawn."""
    WIN = 7
    DRAW = 8
    KONG_REPLACEMENT = 9
    FLOWER = 10
    FLOWER_REPLACEMENT = 11
    OPENING = 12
    """The deal is done, and East begins with fourteen tiles."""
    EXHAUSTED = 13
    """The hand is drawn."""
    FLOWER_OFFER = 14
    """Where flowers may be kept: the seat is asked about those that it was dealt."""
    FLOWER_DISCARD = 15
    """What a ``DISCARD`` of a flower comes to. Nobody can claim it."""


# Looking a member up on its enum is slow, and these are used at every step.
DISCARD: Final = Act.DISCARD
DRAW: Final = Act.DRAW
CLAIMABLE: Final = frozenset({Act.DISCARD, Act.ADDED_KONG})
DRAWS: Final = frozenset({Act.DRAW, Act.KONG_REPLACEMENT, Act.FLOWER_REPLACEMENT, Act.OPENING})


class Move(NamedTuple):
    """A player's choice. ``tile`` is the tile discarded, or the lowest of the set."""

    act: Act
    tile: Tile = HIDDEN

    def __str__(self) -> str:
        verb = self.act.name.lower().replace("_", " ")
        if self.act is Act.CHOW:
            rank = self.tile % 9 + 1
            return f"{verb} {rank}{rank + 1}{SHORT_NAMES[self.tile + 2]}"
        return verb if self.tile == HIDDEN else f"{verb} {SHORT_NAMES[self.tile]}"


PASS: Final = Move(Act.PASS)
WIN: Final = Move(Act.WIN)
DISCARDS: Final = tuple(Move(DISCARD, tile) for tile in range(KINDS + FLOWERS))
COUNTED: Final = (*ONE, *[0] * FLOWERS)
"""What each tile adds to a hand's counts. A kept flower adds nothing."""


class Event(NamedTuple):
    """An entry of a hand's public history. ``piece`` is the piece whose face is ``tile``.

    For a chow that is its lowest tile, and for a win the winning tile. Draws and concealed kongs
    have ``HIDDEN`` as their tile, except in their own player's ``SeatView``.
    """

    act: Act
    seat: int
    tile: Tile = HIDDEN
    piece: Piece = HIDDEN
