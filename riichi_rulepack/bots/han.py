"""A quick count of the han in a hand that is still some tiles away.

A decision prices hundreds of goals, far more than the real scorer could. This counts the common
yaku alone; a ready hand gets its exact worth from the scorer.

Sets become masks of their lowest tiles, in which a suit is nine bits. With 123m, 123s and 123p the
mask of runs has bits 0, 9 and 18. Shifting it by one suit and by two lines them up, which is
sanshoku. Shifting by three ranks and by six finds ittsu in the same way.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Final, NamedTuple

from mahjong_core.counts import HONOR_COUNTS, ONE, ORPHAN_COUNTS, Counts, TileMask, mask_of
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import FIRST_DRAGON, Tile
from riichi_rulepack.scoring import YAKUMAN_HAN

_ORPHANS: Final = mask_of(ORPHAN_COUNTS)
_HONORS: Final = mask_of(HONOR_COUNTS)
_DRAGONS: Final = 0b111 << FIRST_DRAGON
_SUITS: Final = [0b111_111_111 << (9 * suit) for suit in range(3)]
_FIRST_RANKS: Final = sum(1 << (9 * suit) for suit in range(3))


class Han(NamedTuple):
    """A count for a hand that stays closed, and for one that calls."""

    closed: int
    open: int


class Sets(NamedTuple):
    """What four sets are worth whatever the pair."""

    han: Han
    tiles: TileMask
    triplets: TileMask
    outside: bool
    """Whether there is a run, and each set has a terminal or an honor."""
    open_ends: Counts
    """``counts & open_ends`` keeps the tiles that would finish a run from two sides."""


@lru_cache(maxsize=1 << 14)
def appraise(sets: tuple[Meld, ...], winds: tuple[Tile, Tile]) -> Sets:
    tiles = triplets = runs = twin_runs = open_ends = 0
    outside = True
    for kind, low in sets:
        if kind is MeldKind.CHOW:
            mask = 0b111 << low
            twin_runs += (runs >> low) & 1
            runs |= 1 << low
            if low % 9 < 6:  # the 7 of 789 is an edge wait
                open_ends |= 7 * ONE[low]
            if low % 9 > 0:  # and so is the 3 of 123
                open_ends |= 7 * ONE[low + 2]
        else:
            mask = 1 << low
            triplets |= mask
        tiles |= mask
        outside = outside and bool(mask & _ORPHANS)

    yakuhai = (triplets & _DRAGONS).bit_count() + sum((triplets >> wind) & 1 for wind in winds)
    toitoi = 2 * (not runs)
    han = yakuhai + toitoi + 2 * _in_every_suit(triplets)
    if (triplets & _DRAGONS) == _DRAGONS:
        han = YAKUMAN_HAN
    ittsu = bool(runs & (runs >> 3) & (runs >> 6) & _FIRST_RANKS)
    long_runs = _in_every_suit(runs) + ittsu  # two han each, less one when open
    peikou = 3 if twin_runs == 2 == runs.bit_count() else twin_runs > 0
    sanankou = 2 * (triplets.bit_count() > 2)
    counted = Han(han + 2 * long_runs + peikou + sanankou, han + long_runs)
    return Sets(counted, tiles, triplets, outside and bool(runs), open_ends)


def regular_han(sets: Sets, pair: Tile, *, open_tanyao: bool = True) -> tuple[int, int]:
    """A `Han` as a plain tuple, which is quicker. It leaves out pinfu, riichi and dora."""
    tiles = sets.tiles | (1 << pair)
    closed, opened = _han_of_kinds(tiles, open_tanyao)
    if sets.outside and (_ORPHANS >> pair) & 1:
        chanta = 2 if tiles & _HONORS else 3  # junchan, without honors
        closed, opened = closed + chanta, opened + chanta - 1
    return sets.han.closed + closed, sets.han.open + opened


def may_be_pinfu(sets: Sets, pair: Tile, needs: Counts, winds: Collection[Tile]) -> bool:
    """Whether a closed hand is all runs and will probably end on a two-sided wait."""
    if sets.triplets or pair >= FIRST_DRAGON or pair in winds:
        return False
    return (needs & sets.open_ends).bit_count() > (needs & ~sets.open_ends).bit_count()


def seven_pairs_han(tiles: TileMask) -> int:
    return 2 + _han_of_kinds(tiles, False).closed


def _in_every_suit(mask: TileMask) -> bool:
    return bool(mask & (mask >> 9) & (mask >> 18) & _SUITS[0])


@lru_cache(maxsize=1 << 14)
def _han_of_kinds(tiles: TileMask, open_tanyao: bool) -> Han:
    """Tanyao, honitsu and chinitsu, which depend on the kinds alone."""
    tanyao = int(not tiles & _ORPHANS)
    if sum([bool(tiles & suit) for suit in _SUITS]) > 1:
        return Han(tanyao, tanyao * open_tanyao)
    flush = 3 if tiles & _HONORS else 6
    return Han(tanyao + flush, tanyao * open_tanyao + flush - 1)
