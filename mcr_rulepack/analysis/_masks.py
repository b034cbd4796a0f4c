"""Arithmetic on packed counts, all tiles at once, and masks with one bit for each tile."""

from typing import Final

from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.tiles import KINDS, ONE, Counts, Tile

ONES: Final[Counts] = sum(ONE)
FOURS: Final[Counts] = 4 * ONES
"""Every tile of the game."""

_RANK_BITS: Final[dict[int, int]] = {int(f"{bits:b}", 8): bits for bits in range(512)}


def kinds(counts: Counts) -> Counts:
    """One of each tile that is held."""
    return (counts | counts >> 1 | counts >> 2) & ONES


def mask_of(singles: Counts) -> int:
    """The mask of counts that are all 0 or 1."""
    return (
        _RANK_BITS[singles & 0o777777777]
        | _RANK_BITS[singles >> 27 & 0o777777777] << 9
        | _RANK_BITS[singles >> 54 & 0o777777777] << 18
        | _RANK_BITS[singles >> 81] << 27
    )


def tiles_in(mask: int) -> list[Tile]:
    """The tiles of a mask, in order."""
    return [tile for tile in range(KINDS) if mask >> tile & 1]


def melded_counts(melds: tuple[Meld, ...]) -> Counts:
    counts = 0
    for kind, tile in melds:
        copies = 0o111 if kind is MeldKind.CHOW else 3 if kind is MeldKind.PUNG else 4
        counts += copies * ONE[tile]
    return counts
