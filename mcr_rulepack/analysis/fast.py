"""Shanten over all forms, for callers that already hold a possible hand.

``counts`` are the concealed tiles, 3n+1 or 3n+2 of them, and are not checked. A mask has the bit
``1 << tile`` for each useful tile; with 3n+2 tiles, each that helps after some best discard.
"""

from collections.abc import Sequence
from typing import Final

from mahjong_core.counts import HALF_BITS, HALF_MASK, KNIT_COUNTS, Counts
from mahjong_core.melds import Meld, melded_counts
from mahjong_core.shanten import forms
from mahjong_core.shanten.census import (
    any_knit_has,
    census_of_suits,
    honor_kinds,
    knit_kinds,
    orphans_distance,
    riichi_distance,
    sets_distance,
    seven_pairs_distance,
    take_census,
    tile_total,
)
from mahjong_core.shanten.forms import census_of, nearer
from mahjong_core.shanten.melded import melds_matter
from mahjong_core.shanten.regular import regular_distance
from mcr_rulepack.analysis.knitted import honors_and_knitted, knitted_straight
from mcr_rulepack.errors import HandError

_LOW_KNITS: Final[list[int]] = [knit & HALF_MASK for knit in KNIT_COUNTS]
_HIGH_KNITS: Final[list[int]] = [knit >> HALF_BITS for knit in KNIT_COUNTS]
_ID_IN_SUIT: Final[list[int]] = [8 ** (tile_id // 4 % 9) for tile_id in range(136)]


def mcr_shanten(counts: Counts, melds: tuple[Meld, ...] = ()) -> int:
    """MCR shanten: -1 for a winning shape, 0 for a ready hand."""
    low, high = counts & HALF_MASK, counts >> HALF_BITS
    census = take_census(low, high)
    if melds:
        return melded_shanten(low, high, census, melded_counts(melds))
    return unmelded_shanten(low, high, census)


def melded_shanten(low: int, high: int, census: int, melded: Counts) -> int:
    """`mcr_shanten`, given the copies in the melds."""
    counts = low | high << HALF_BITS
    sets = tile_total(census) // 3
    best = sets_distance(census, sets)
    if melds_matter(counts, melded, sets, best):
        best = forms.regular(counts, sets, melded)[0]
    if sets == 3 and unmelded_shanten(low, high, census) + 1 < best:
        best = min(best, knitted_straight(counts, census, sets, melded, best)[0])
    return best - 1


def unmelded_shanten(low: int, high: int, census: int) -> int:
    """`mcr_shanten` where no meld uses up copies."""
    sets = tile_total(census) // 3
    best = sets_distance(census, sets)
    if sets < 3:
        return best - 1
    enough = 10 - best  # tiles of one knit, without which no knitted form can be nearer
    unknitted = 99
    if sets == 4:
        if (pairs := seven_pairs_distance(census)) < best:
            best = pairs
        if (orphans := orphans_distance(census)) < best:
            best = orphans
        unknitted = 14 - honor_kinds(census)
        enough = 1 - best + (unknitted if unknitted < 9 else 9)
    if any_knit_has(census, enough):
        for knit in range(6):
            held = knit_kinds(census, knit)
            if unknitted - held < best:
                best = unknitted - held
            if 9 - held < best:
                low_rest = low - (_LOW_KNITS[knit] & (low | low >> 1 | low >> 2))
                high_rest = high - (_HIGH_KNITS[knit] & (high | high >> 1 | high >> 2))
                if (straight := 9 - held + regular_distance(low_rest, high_rest, sets - 3)) < best:
                    best = straight
    return best - 1


def mcr_useful(counts: Counts, melds: tuple[Meld, ...] = ()) -> tuple[int, int]:
    """MCR shanten, and the mask of the tiles that lower it."""
    melded = melded_counts(melds)
    census = census_of(counts)
    sets = tile_total(census) // 3
    best = forms.regular(counts, sets, melded)
    if sets == 4:
        if seven_pairs_distance(census) <= best[0]:
            best = nearer(best, forms.seven_pairs(counts, census))
        if orphans_distance(census) <= best[0]:
            best = nearer(best, forms.thirteen_orphans(counts, census))
        if any_knit_has(census, 14 - honor_kinds(census) - best[0]):
            best = nearer(best, honors_and_knitted(counts, census))
    if sets >= 3 and any_knit_has(census, 9 - best[0]):
        best = nearer(best, knitted_straight(counts, census, sets, melded, best[0]))
    return best[0] - 1, best[1]


def riichi_shanten_of_ids(ids: Sequence[int]) -> int:
    """Riichi shanten of concealed tiles numbered 0 to 135, four to a kind, as Tenhou has them.

    This one checks its input, and raises `HandError`. Only the kind of an id matters.
    """
    w = t = b = honors = 0
    # The compiled build goes through a list much faster than through any other sequence.
    listed: list[int] = ids if isinstance(ids, list) else list(ids)
    for tile_id in listed:
        if tile_id < 72:
            if tile_id >= 36:
                t += _ID_IN_SUIT[tile_id]
            elif tile_id >= 0:
                w += _ID_IN_SUIT[tile_id]
            else:
                raise _bad_id(tile_id)
        elif tile_id < 108:
            b += _ID_IN_SUIT[tile_id]
        elif tile_id < 136:
            honors += _ID_IN_SUIT[tile_id]
        else:
            raise _bad_id(tile_id)
    size = len(listed)
    if size > 14 or size % 3 == 0:
        raise HandError("tile_count", f"a hand cannot have {size} tiles")
    try:
        census = census_of_suits(w, t, b, honors)
    except IndexError:
        census = 0
    if tile_total(census) != size:
        raise HandError("five_copies", "more than four tiles of one kind; only 4 exist")
    return riichi_distance(census, size // 3) - 1


def _bad_id(tile_id: int) -> HandError:
    return HandError("bad_tile", f"{tile_id} is not a tile id from 0 to 135")
