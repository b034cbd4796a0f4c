"""Sets that a player has declared."""

from enum import IntEnum
from typing import NamedTuple

from mcr_rulepack.tiles import Tile


class MeldKind(IntEnum):
    CHOW = 0
    PUNG = 1
    KONG = 2
    """Exposed, whether claimed whole or added to a pung."""
    CONCEALED_KONG = 3


class Meld(NamedTuple):
    """A declared set. ``tile`` is its lowest tile. A ``Hand`` checks the melds that it is given."""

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
