"""Shanten over all forms, unchecked, for callers that already hold a possible hand.

``counts`` are the concealed tiles, 3n+1 or 3n+2 of them. A mask has bit ``1 << tile`` set for each
useful tile. With 3n+2 tiles, those are the tiles that help after some best discard.
"""

from mcr_rulepack.analysis import _forms
from mcr_rulepack.analysis._masks import melded_counts, size
from mcr_rulepack.analysis._regular import regular_distance
from mcr_rulepack.melds import Meld
from mcr_rulepack.tiles import SUIT_MASK, Counts


def regular_shanten(counts: Counts) -> int:
    """Shanten for sets and a pair alone, taking no account of the copies in melds."""
    w, t, b = counts & SUIT_MASK, counts >> 27 & SUIT_MASK, counts >> 54 & SUIT_MASK
    return regular_distance(w, t, b, counts >> 81, size(counts) // 3) - 1


def mcr_shanten(counts: Counts, melds: tuple[Meld, ...] = ()) -> int:
    """MCR shanten: -1 for a winning shape, 0 for a ready hand."""
    return mcr_useful(counts, melds)[0]


def mcr_useful(counts: Counts, melds: tuple[Meld, ...] = ()) -> tuple[int, int]:
    """MCR shanten, and the mask of the tiles that lower it."""
    sets = size(counts) // 3
    melded = melded_counts(melds)
    best = _forms.regular(counts, sets, melded)
    if sets == 4:
        best = nearer(best, _forms.seven_pairs(counts))
        best = nearer(best, _forms.thirteen_orphans(counts))
        best = nearer(best, _forms.honors_and_knitted(counts))
    if sets >= 3:
        best = nearer(best, _forms.knitted_straight(counts, sets, melded, best[0]))
    return best[0] - 1, best[1]


def riichi_shanten(counts: Counts) -> int:
    """Riichi shanten: -1 for a winning shape, 0 for a ready hand."""
    return riichi_useful(counts)[0]


def riichi_useful(counts: Counts) -> tuple[int, int]:
    """Riichi shanten, and the mask of the tiles that lower it."""
    sets = size(counts) // 3
    best = _forms.regular(counts, sets)
    if sets == 4:
        best = nearer(best, _forms.seven_distinct_pairs(counts))
        best = nearer(best, _forms.thirteen_orphans(counts))
    return best[0] - 1, best[1]


def nearer(a: tuple[int, int], b: tuple[int, int]) -> tuple[int, int]:
    """The nearer of two forms; when they tie, the useful tiles of both."""
    if a[0] == b[0]:
        return a[0], a[1] | b[1]
    return a if a[0] < b[0] else b
