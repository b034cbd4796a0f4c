"""Every count that the special forms depend on, added up in one int by a few look-ups.

The hand comes in two halves, ``low`` (characters and bamboo) and ``high`` (dots and honors), so
that no number here outgrows a machine word.
"""

from typing import Final

from mcr_rulepack.tiles import FIRST_WIND, KINDS, KNITS, ORPHANS, Tile

HALF_BITS: Final = 54
HALF_MASK: Final = (1 << 54) - 1

# Where each count starts. All are four bits wide.
_TILES: Final = 0
_PAIRS: Final = 4
_PAIRED_KINDS: Final = 8
_KINDS: Final = 12
_ORPHAN_KINDS: Final = 16
_ORPHAN_PAIRS: Final = 20
_HONOR_KINDS: Final = 24
_KNIT_KINDS: Final = 28
"""Six counts, one for each knit."""

_EACH_KNIT: Final = 0x111111
_CHUNKS: Final[list[list[int]]] = []


def _share(tile: Tile, copies: int) -> int:
    if not 1 <= copies <= 4:
        return 0  # so that a hand with a fifth copy comes out short of tiles
    share = copies << _TILES | copies // 2 << _PAIRS | (copies > 1) << _PAIRED_KINDS | 1 << _KINDS
    if tile in ORPHANS:
        share |= 1 << _ORPHAN_KINDS | (copies > 1) << _ORPHAN_PAIRS
    if tile >= FIRST_WIND:
        share |= 1 << _HONOR_KINDS
    return share + sum([1 << _KNIT_KINDS + 4 * n for n, knit in enumerate(KNITS) if tile in knit])


def _chunk(first: Tile, stop: Tile) -> list[int]:
    """The census of each octal number that these tiles can spell."""
    sums = [0]
    for tile in range(first, stop):
        shares = [_share(tile, copies) for copies in range(8)]
        sums = [share + total for share in shares for total in sums]
    return sums


def take_census(low: int, high: int) -> int:
    if not _CHUNKS:
        starts = (0, 4, 8, 12, 16, 18, 22, 26, 30, KINDS)
        _CHUNKS[:] = [_chunk(starts[n], starts[n + 1]) for n in range(9)]
    chunks = _CHUNKS
    return (
        chunks[0][low & 0o7777]
        + chunks[1][low >> 12 & 0o7777]
        + chunks[2][low >> 24 & 0o7777]
        + chunks[3][low >> 36 & 0o7777]
        + chunks[4][low >> 48 & 0o77]
        + chunks[5][high & 0o7777]
        + chunks[6][high >> 12 & 0o7777]
        + chunks[7][high >> 24 & 0o7777]
        + chunks[8][high >> 36 & 0o7777]
    )


def tile_total(census: int) -> int:
    return census & 15


def seven_pairs_distance(census: int) -> int:
    """MCR's, in which four alike are two pairs."""
    return 7 - (census >> _PAIRS & 15)


def distinct_pairs_distance(census: int) -> int:
    """Riichi's seven pairs. A pair of a kind not yet held lacks a second tile."""
    distance = 7 - (census >> _PAIRED_KINDS & 15)
    kinds = census >> _KINDS & 15
    return distance if kinds >= 7 else distance + 7 - kinds


def orphans_distance(census: int) -> int:
    return (13 if census >> _ORPHAN_PAIRS & 15 else 14) - (census >> _ORPHAN_KINDS & 15)


def honor_kinds(census: int) -> int:
    return census >> _HONOR_KINDS & 15


def knit_kinds(census: int, knit: int) -> int:
    """How many of the nine tiles of ``KNITS[knit]`` are held."""
    return census >> _KNIT_KINDS + 4 * knit & 15


def any_knit_has(census: int, kinds: int) -> bool:
    """Whether some knit has that many of its tiles. May say yes wrongly, outside 2 to 8."""
    if kinds < 2:
        return True
    short_of_eight = 8 - kinds if kinds < 8 else 0
    return (census >> _KNIT_KINDS) + short_of_eight * _EACH_KNIT & 8 * _EACH_KNIT != 0
