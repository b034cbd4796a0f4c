"""Sets that a player has declared."""

from enum import IntEnum
from typing import NamedTuple

from mahjong_core.counts import CHOW, ONE, Counts
from mahjong_core.tiles import Tile


class MeldKind(IntEnum):
    CHOW = 0
    PUNG = 1
    KONG = 2
    """Exposed, whether claimed whole or added to a pung."""
    CONCEALED_KONG = 3


class Meld(NamedTuple):
    """A declared set. ``tile`` is its lowest tile. Nothing here checks it."""

    kind: MeldKind
    tile: Tile

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self.kind is MeldKind.CHOW:
            return (self.tile, self.tile + 1, self.tile + 2)
        return (self.tile,) * (3 if self.kind is MeldKind.PUNG else 4)

    @property
    def exposed(self) -> bool:
        return self.kind is not MeldKind.CONCEALED_KONG


def melded_counts(melds: tuple[Meld, ...]) -> Counts:
    """All the tiles of some melds."""
    counts = 0
    for kind, tile in melds:
        copies = CHOW if kind is MeldKind.CHOW else 3 if kind is MeldKind.PUNG else 4
        counts += copies * ONE[tile]
    return counts
