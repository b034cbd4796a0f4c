"""The groups that a reading divides a hand into, each made once with all that counting asks.

A *reading* is one way to divide a complete hand. 111222333m reads as three pungs or as three chows,
and the two score differently. Counting never looks at a group's tiles, only at its numbers:

>>> pung = MELDS[MeldKind.PUNG, 2]  # 333m, claimed
>>> oct(pung.counts), bin(pung.pung), pung.concealed_pung, pung.chow
('0o300', '0b100', 0, 0)
"""

from typing import Final, TypeAlias

from mahjong_core.counts import HALF_BITS, HALF_MASK, Counts, TileMask, pack_counts
from mahjong_core.melds import MeldKind
from mahjong_core.tiles import CHOW_STARTS, KINDS, KNITS, Tile
from mcr_rulepack.scoring.whole_hand import Traits, set_traits, tile_traits

CHOW: Final = 0
PUNG: Final = 1
KONG: Final = 2
PAIR: Final = 3
KNIT: Final = 4
"""147, 258 or 369 of one suit, as a third of a knitted straight."""
SETLESS: Final = 5
"""A pair or a single tile, in a hand without sets."""

SINGLE_WAIT: Final = 0b001
CLOSED_WAIT: Final = 0b011
EDGE_WAIT: Final = 0b111
"""Each has the bits of those before it, so ``|`` gives the one that prevails."""

CHOWS_OF_A_SUIT: Final = 5**7
"""A sum of chows has a digit in base five for each chow of the game, and so seven for a suit."""


def _chow_weight(tile: Tile) -> int:
    weight: int = 5 ** CHOW_STARTS.index(tile)
    return weight


def _waits(kind: int, lowest: Tile) -> bytes:
    """For each tile, the sort of wait on which it would have completed this group, or 0."""
    waits = bytearray(KINDS)
    if kind == PAIR:
        waits[lowest] = SINGLE_WAIT
    elif kind == CHOW:
        waits[lowest + 1] = CLOSED_WAIT
        if lowest % 9 == 0:  # 12-3
            waits[lowest + 2] = EDGE_WAIT
        if lowest % 9 == 6:  # 7-89
            waits[lowest] = EDGE_WAIT
    return bytes(waits)


class Group:
    """Tiles that belong together. Groups are shared, so compare them with ``is``."""

    __slots__ = (
        "all_high",
        "all_low",
        "chow",
        "concealed_pung",
        "counts",
        "exposed",
        "high",
        "kind",
        "low",
        "pung",
        "tile",
        "tiles",
        "traits",
        "waits",
    )

    def __init__(self, kind: int, tiles: tuple[Tile, ...], exposed: bool = False) -> None:
        tile = tiles[0]
        self.kind = kind
        self.tiles = tiles
        self.tile: Tile = tile
        self.exposed = exposed
        self.traits: Traits = tile_traits(tiles) if kind == SETLESS else set_traits(tiles)
        self.waits = _waits(kind, tile)
        # A kong counts as three tiles, so that it is never taken for a Tile Hog.
        self.counts: Counts = pack_counts(tiles[:3])
        self.low: Counts = self.counts & HALF_MASK
        self.high: Counts = self.counts >> HALF_BITS
        with_fourth = pack_counts(tiles)
        self.all_low: Counts = with_fourth & HALF_MASK
        self.all_high: Counts = with_fourth >> HALF_BITS
        # Summed over a reading, these name its chows, its pungs and its concealed pungs.
        self.chow: int = _chow_weight(tile) if kind == CHOW else 0
        self.pung: TileMask = 1 << tile if kind in (PUNG, KONG) else 0
        self.concealed_pung: TileMask = 0 if exposed else self.pung


Reading: TypeAlias = tuple[Group, ...]


def _chows(exposed: bool) -> dict[Tile, Group]:
    return {tile: Group(CHOW, (tile, tile + 1, tile + 2), exposed) for tile in CHOW_STARTS}


def _alike(kind: int, copies: int, exposed: bool = False) -> dict[Tile, Group]:
    return {tile: Group(kind, (tile,) * copies, exposed) for tile in range(KINDS)}


CHOWS: Final = _chows(exposed=False)
PUNGS: Final = _alike(PUNG, 3)
PAIRS: Final = _alike(PAIR, 2)
SETLESS_PAIRS: Final = _alike(SETLESS, 2)
SINGLES: Final = _alike(SETLESS, 1)
KNIT_READINGS: Final[list[Reading]] = [
    tuple([Group(KNIT, knit[start : start + 3]) for start in (0, 3, 6)]) for knit in KNITS
]
"""The three groups of each of the ``KNITS``."""

MELDS: Final[dict[tuple[MeldKind, Tile], Group]] = {
    (kind, tile): group
    for kind, groups in (
        (MeldKind.CHOW, _chows(exposed=True)),
        (MeldKind.PUNG, _alike(PUNG, 3, exposed=True)),
        (MeldKind.KONG, _alike(KONG, 4, exposed=True)),
        (MeldKind.CONCEALED_KONG, _alike(KONG, 4)),
    )
    for tile, group in groups.items()
}
"""The group of each ``Meld``."""
