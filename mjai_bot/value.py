"""A quick count of the han in a hand that is still some tiles away.

A decision prices hundreds of goals, far more than the real scorer could. This counts the common
yaku alone; a ready hand gets its exact worth from `judge`.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Final, NamedTuple

from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, ONE, ORPHANS, Counts, Tile

YAKUMAN: Final = 13

_ORPHANS: Final = sum(1 << tile for tile in ORPHANS)
_HONORS: Final = (1 << KINDS) - (1 << FIRST_WIND)
_DRAGONS: Final = (1 << KINDS) - (1 << FIRST_DRAGON)
_EACH_SUIT: Final = 1 | 1 << 9 | 1 << 18
_STRAIGHT: Final = 0b1001001


class Sets(NamedTuple):
    """What four sets are worth whatever the pair. The masks have ``1 << tile`` for each tile."""

    closed_han: int
    open_han: int
    tiles: int
    pungs: int
    outside: bool
    """Whether there is a run, and each set has a terminal or an honor."""
    open_ends: Counts
    """All three bits of each tile that would finish a run from two sides."""


@lru_cache(maxsize=1 << 14)
def appraise(sets: tuple[Meld, ...], winds: tuple[Tile, Tile]) -> Sets:
    tiles = pungs = runs = twins = open_ends = 0
    outside = True
    for kind, tile in sets:
        if kind is MeldKind.CHOW:
            mask = 0b111 << tile
            twins += runs >> tile & 1
            runs |= 1 << tile
            open_ends |= 7 * (ONE[tile] * (tile % 9 < 6) + ONE[tile + 2] * (tile % 9 > 0))
        else:
            mask = 1 << tile
            pungs |= mask
        tiles |= mask
        outside = outside and bool(mask & _ORPHANS)

    han = (pungs & _DRAGONS).bit_count() + sum(pungs >> wind & 1 for wind in winds)
    han += 2 * (not runs) + 2 * bool(pungs & pungs >> 9 & pungs >> 18 & 0x1FF)
    if pungs & _DRAGONS == _DRAGONS:
        han = YAKUMAN
    three_colours = bool(runs & runs >> 9 & runs >> 18)
    straight = bool(runs & runs >> 3 & runs >> 6 & _EACH_SUIT)
    long_runs = three_colours + straight
    closed_only = (3 if twins == 2 == runs.bit_count() else twins > 0) + 2 * (pungs.bit_count() > 2)
    return Sets(
        han + 2 * long_runs + closed_only,
        han + long_runs,
        tiles,
        pungs,
        outside and bool(runs),
        open_ends,
    )


def regular_han(sets: Sets, pair: Tile) -> tuple[int, int]:
    """The han when closed and when open, leaving out pinfu, riichi and dora."""
    tiles = sets.tiles | 1 << pair
    closed, opened = _colour_han(tiles)
    if sets.outside and _ORPHANS >> pair & 1:
        pure = not tiles & _HONORS
        closed, opened = closed + 2 + pure, opened + 1 + pure
    return sets.closed_han + closed, sets.open_han + opened


def may_be_pinfu(sets: Sets, pair: Tile, needs: Counts, winds: Collection[Tile]) -> bool:
    """Whether a closed hand is all runs and will probably end on a two-sided wait."""
    if sets.pungs or pair >= FIRST_DRAGON or pair in winds:
        return False
    return (needs & sets.open_ends).bit_count() > (needs & ~sets.open_ends).bit_count()


def seven_pairs_han(tiles: int) -> int:
    return 2 + _colour_han(tiles)[0]


def _colour_han(tiles: int) -> tuple[int, int]:
    """Tanyao, honitsu and chinitsu, which depend on the kinds alone."""
    simples = int(not tiles & _ORPHANS)
    suits = bool(tiles & 0x1FF) + bool(tiles & 0x1FF << 9) + bool(tiles & 0x1FF << 18)
    if suits > 1:
        return simples, simples
    flush = 3 if tiles & _HONORS else 6
    return simples + flush, simples + flush - 1
