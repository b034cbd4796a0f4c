"""Shanten over all of MCR's forms, for callers that already hold a possible hand.

``counts`` are the concealed tiles, 3n+1 or 3n+2 of them, and are not checked. A mask has the bit
``1 << tile`` for each useful tile; with 3n+2 tiles, each that helps after some best discard.

The hand's `Census` gives most forms' distances at once. Only a knitted straight takes more work,
so it is looked at only when the hand has enough of some knit for it to be the nearest form.

>>> from mcr_rulepack import Hand
>>> hand = Hand.parse("147m258p369s78sEE")
>>> forms.regular_shanten(hand.counts), mcr_shanten(hand.counts)
(5, 0)
"""

from collections.abc import Sequence
from typing import Final

from mahjong_core.counts import HALF_BITS, HALF_MASK, KNIT_COUNTS, ONE, ONES, Counts, TileMask
from mahjong_core.melds import Meld, melded_counts
from mahjong_core.shanten import forms
from mahjong_core.shanten.census import (
    Census,
    any_knit_has,
    census_of,
    census_of_halves,
    census_of_suits,
    honor_kinds,
    knit_kinds,
    orphans_distance,
    riichi_distance,
    seven_pairs_distance,
    tile_total,
    vector_of,
)
from mahjong_core.shanten.forms import nearer
from mahjong_core.shanten.melded import melded_distance
from mahjong_core.shanten.regular import vector_of_halves
from mahjong_core.shanten.vectors import IMPOSSIBLE
from mcr_rulepack.analysis.knitted import honors_and_knitted, knitted_straight
from mcr_rulepack.errors import HandError

_PAIR_ALONE: Final = 1
"""The share that is no sets and a pair."""
_ONES_IN_HALF: Final = ONES & HALF_MASK
_LOW_KNITS: Final[list[Counts]] = [knit & HALF_MASK for knit in KNIT_COUNTS]
_HIGH_KNITS: Final[list[Counts]] = [knit >> HALF_BITS for knit in KNIT_COUNTS]
_ID_IN_SUIT: Final[list[Counts]] = [ONE[(tile_id // 4) % 9] for tile_id in range(136)]
"""What each tile id adds to the counts of its own suit."""


def mcr_shanten(counts: Counts, melds: tuple[Meld, ...] = ()) -> int:
    """MCR shanten: -1 for a winning shape, 0 for a ready hand."""
    low, high = counts & HALF_MASK, counts >> HALF_BITS
    census = census_of_halves(low, high)
    sets = tile_total(census) // 3
    if melds:
        melded = melded_counts(melds)
        return melded_shanten(low, high, census, sets, melded & HALF_MASK, melded >> HALF_BITS)
    return unmelded_shanten(low, high, census, sets)


def melded_shanten(
    low: Counts, high: Counts, census: Census, sets: int, melded_low: Counts, melded_high: Counts
) -> int:
    """`mcr_shanten` of so many concealed sets and a pair, given the copies in the melds."""
    lacking = vector_of(census)
    best = melded_distance(low, high, melded_low, melded_high, sets, lacking[2 * sets + 1])
    if sets == 3 and any_knit_has(census, 9 + lacking[_PAIR_ALONE] - best + 1):
        for knit in range(6):
            missing = 9 - knit_kinds(census, knit)
            if missing + lacking[_PAIR_ALONE] < best:
                knit_low, knit_high = _LOW_KNITS[knit], _HIGH_KNITS[knit]
                pair = min(
                    _pair_beside(knit_low, low, melded_low),
                    _pair_beside(knit_high, high, melded_high),
                )
                # A kong, with its bit for four, leaves the knit no copy of its tile.
                if not (knit_low & (melded_low >> 2) or knit_high & (melded_high >> 2)):
                    best = min(best, missing + pair)
    return best - 1


def _pair_beside(knit: Counts, held: Counts, melded: Counts) -> int:
    """What a pair lacks once the knit has its tiles, in one half of a hand with one meld."""
    rest = held - (knit & (held | (held >> 1) | (held >> 2)))  # `knit & kinds(held)`, inlined
    if rest & ~_ONES_IN_HALF:
        return 0
    # Only single tiles are left. One cannot be paired if the meld is a pung of it.
    return 1 if rest & ~(melded >> 1) else 2


def unmelded_shanten(low: Counts, high: Counts, census: Census, sets: int) -> int:
    """`mcr_shanten` where no meld uses up copies."""
    lacking = vector_of(census)
    best = lacking[2 * sets + 1]
    if sets < 3:
        return best - 1
    # What each knitted form lacks, before a knit's tiles are taken off. The straight wants all nine
    # and the rest of a hand, and the other form as many as bring the honors up to fourteen.
    straight = 9 + lacking[2 * (sets - 3) + 1]
    beside_honors = IMPOSSIBLE
    if sets == 4:
        if (pairs := seven_pairs_distance(census)) < best:
            best = pairs
        if (orphans := orphans_distance(census)) < best:
            best = orphans
        beside_honors = 14 - honor_kinds(census)
    fewest_wanted = beside_honors if beside_honors < straight else straight
    if not any_knit_has(census, fewest_wanted - best + 1):
        return best - 1
    for knit in range(6):
        held = knit_kinds(census, knit)
        if beside_honors - held < best:
            best = beside_honors - held
        if straight - held < best:
            # Set aside one of each of the knit's tiles: `knit & kinds(half)`, inlined.
            low_rest = low - (_LOW_KNITS[knit] & (low | (low >> 1) | (low >> 2)))
            high_rest = high - (_HIGH_KNITS[knit] & (high | (high >> 1) | (high >> 2)))
            rest_lacks = vector_of_halves(low_rest, high_rest)[2 * (sets - 3) + 1]
            if 9 - held + rest_lacks < best:
                best = 9 - held + rest_lacks
    return best - 1


def mcr_useful(counts: Counts, melds: tuple[Meld, ...] = ()) -> tuple[int, TileMask]:
    """MCR shanten, and the mask of the tiles that lower it."""
    melded = melded_counts(melds)
    census = census_of(counts)
    sets = tile_total(census) // 3
    distance, useful = forms.regular(counts, sets, melded)
    if sets == 4:
        if seven_pairs_distance(census) <= distance:
            distance, useful = nearer((distance, useful), forms.seven_pairs(counts, census))
        if orphans_distance(census) <= distance:
            distance, useful = nearer((distance, useful), forms.thirteen_orphans(counts, census))
        if any_knit_has(census, 14 - honor_kinds(census) - distance):
            distance, useful = nearer((distance, useful), honors_and_knitted(counts, census))
    if sets >= 3 and any_knit_has(census, 9 - distance):
        straight = knitted_straight(counts, census, sets, melded, distance)
        distance, useful = nearer((distance, useful), straight)
    return distance - 1, useful


def riichi_shanten_of_ids(ids: Sequence[int]) -> int:
    """Riichi shanten of concealed tiles numbered 0 to 135, four to a kind, as Tenhou has them.

    This one checks its input, and raises `HandError`. Only the kind of an id matters.
    """
    characters = dots = bamboo = honors = 0
    # The compiled build goes through a list much faster than through any other sequence.
    listed: list[int] = ids if isinstance(ids, list) else list(ids)
    for tile_id in listed:
        if tile_id < 72:
            if tile_id >= 36:
                dots += _ID_IN_SUIT[tile_id]
            elif tile_id >= 0:
                characters += _ID_IN_SUIT[tile_id]
            else:
                raise _bad_id(tile_id)
        elif tile_id < 108:
            bamboo += _ID_IN_SUIT[tile_id]
        elif tile_id < 136:
            honors += _ID_IN_SUIT[tile_id]
        else:
            raise _bad_id(tile_id)
    size = len(listed)
    if size > 14 or size % 3 == 0:
        raise HandError("tile_count", f"a hand cannot have {size} tiles")
    try:
        census = census_of_suits(characters, bamboo, dots, honors)
    except IndexError:
        census = Census(0)
    if tile_total(census) != size:  # a census leaves out a kind with too many copies
        raise HandError("five_copies", "more than four tiles of one kind; only 4 exist")
    return riichi_distance(census, size // 3) - 1


def _bad_id(tile_id: int) -> HandError:
    return HandError("bad_tile", f"{tile_id} is not a tile id from 0 to 135")
