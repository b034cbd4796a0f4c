"""Sets that a player has declared."""

from enum import IntEnum
from typing import Final, NamedTuple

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


_FROM_LOWEST: Final[tuple[Counts, ...]] = (CHOW, 3, 4, 4)
"""The counts of each kind of meld, with its lowest tile in the last digit."""


def melded_counts(melds: tuple[Meld, ...]) -> Counts:
    """All the tiles of some melds."""
    counts = 0
    for kind, tile in melds:
        counts += _FROM_LOWEST[kind] * ONE[tile]
    return counts
