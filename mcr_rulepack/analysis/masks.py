"""Arithmetic on packed counts, all tiles at once, and masks with one bit for each tile."""

from typing import Final

from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.tiles import ONE, Counts, Tile

ONES: Final[Counts] = sum(ONE)
FOURS: Final[Counts] = 4 * ONES
"""Every tile of the game."""

_RANK_BITS: Final[dict[int, int]] = {int(f"{bits:b}", 8): bits for bits in range(512)}


def size(counts: Counts) -> int:
    """The number of tiles, none held more than four times."""
    return layers(counts).bit_count() + (counts & FOURS).bit_count()


def kinds(counts: Counts) -> Counts:
    """One of each tile that is held."""
    return (counts | counts >> 1 | counts >> 2) & ONES


def layers(counts: Counts) -> int:
    """A bit for each of the first three copies of a tile, so that ``&`` finds shared copies."""
    two = (counts >> 1 | counts >> 2) & ONES
    three = (counts & counts >> 1 | counts >> 2) & ONES
    return kinds(counts) | two << 1 | three << 2


def unlayer(bits: int) -> Counts:
    return (bits & ONES) + (bits >> 1 & ONES) + (bits >> 2 & ONES)


def common(a: Counts, b: Counts) -> Counts:
    """The tiles that are in both."""
    return unlayer(layers(a) & layers(b)) + ((a & b & FOURS) >> 2)


def too_many(counts: Counts) -> bool:
    """Whether some tile is counted five to seven times."""
    return counts & FOURS & (counts << 1 | counts << 2) != 0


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
    tiles = []
    while mask:
        lowest = mask & -mask
        tiles.append(lowest.bit_length() - 1)
        mask -= lowest
    return tiles


def kinds_in(counts: Counts) -> list[Tile]:
    """Each tile that is held, once, in order."""
    return tiles_in(mask_of(kinds(counts)))


def melded_counts(melds: tuple[Meld, ...]) -> Counts:
    counts = 0
    for kind, tile in melds:
        copies = 0o111 if kind is MeldKind.CHOW else 3 if kind is MeldKind.PUNG else 4
        counts += copies * ONE[tile]
    return counts
