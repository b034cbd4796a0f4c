"""PyMahjongGB's six shanten functions. Unlike it, none of them counts on a fifth copy."""

from typing import Any, Final, TypeAlias

from mahjong_core.counts import FOURS, HALF_BITS, HALF_MASK, Counts
from mahjong_core.shanten import forms
from mahjong_core.shanten.census import Census, census_of_halves, tile_total
from mahjong_core.shanten.regular import regular_gap
from mahjong_core.shanten.vectors import Gap
from mahjong_core.tiles import CODES, KINDS
from mcr_rulepack.analysis import knitted
from mcr_rulepack.analysis.fast import melded_shanten, unmelded_shanten
from mcr_rulepack.mahjonggb.arguments import check_copies, has_fifth_copy, read_halves, read_melds

Answer: TypeAlias = tuple[int, tuple[str, ...]]
"""The shanten, and the codes of the useful tiles."""

_ANY_SIZE: Final = (13, 10, 7, 4, 1)
_AT_MOST_ONE_MELD: Final = (13, 10)
_FULL: Final = (13,)
_FOURS_IN_HALF: Final = FOURS & HALF_MASK
_NINE_RANKS: Final = 0b111_111_111


def _codes_by_mask(first: int) -> list[tuple[str, ...]]:
    """For each mask of the ranks of the suit that starts at ``first``, those tiles' codes."""
    codes: list[tuple[str, ...]] = [()]
    for code in CODES[first : min(first + 9, KINDS)]:
        codes += [(*lower, code) for lower in codes]
    return codes


_CHARACTERS: Final = _codes_by_mask(0)
_BAMBOO: Final = _codes_by_mask(9)
_DOTS: Final = _codes_by_mask(18)
_HONORS: Final = _codes_by_mask(27)


def MahjongShanten(pack: object, hand: Any) -> int:
    """The shanten over all forms of 3n+1 standing tiles, beside a tuple of packs."""
    if type(pack) is tuple and not pack:
        low, high, census = _read(hand, _ANY_SIZE, "ERROR_INVALID_HAND_OR_PACK")
        return unmelded_shanten(low, high, census)
    melds = read_melds(pack)
    low, high, census = _read(hand, _ANY_SIZE[len(melds) :], "ERROR_INVALID_HAND_OR_PACK")
    melded_low = melded_high = 0
    for meld in melds:
        melded_low += meld.all_low
        melded_high += meld.all_high
    # A tile can only have too many copies if it has four, or if several melds are of it.
    fours = ((low + melded_low) | (high + melded_high) | low | high) & _FOURS_IN_HALF
    if (fours or len(melds) > 1) and has_fifth_copy(low, high, melds):
        check_copies(hand, melds)
    return melded_shanten(low, high, census, melded_low, melded_high)


def RegularShanten(hand: object) -> Answer:
    """The shanten and useful tiles of 3n+1 standing tiles, for sets and a pair."""
    low, high, census = _read(hand, _ANY_SIZE)
    return _answer(regular_gap(low, high, tile_total(census) // 3))


def SevenPairsShanten(hand: object) -> Answer:
    """The shanten and useful tiles of 13 standing tiles, for seven pairs."""
    low, high, census = _read(hand, _FULL)
    return _answer(forms.seven_pairs(_whole(low, high), census))


def ThirteenOrphansShanten(hand: object) -> Answer:
    """The shanten and useful tiles of 13 standing tiles, for thirteen orphans."""
    low, high, census = _read(hand, _FULL)
    return _answer(forms.thirteen_orphans(_whole(low, high), census))


def HonorsAndKnittedTilesShanten(hand: object) -> Answer:
    """The shanten and useful tiles of 13 standing tiles, for honors and knitted tiles."""
    low, high, census = _read(hand, _FULL)
    return _answer(knitted.honors_and_knitted(_whole(low, high), census))


def KnittedStraightShanten(hand: object) -> Answer:
    """The shanten and useful tiles of 10 or 13 standing tiles, for a knitted straight."""
    low, high, census = _read(hand, _AT_MOST_ONE_MELD)
    return _answer(knitted.knitted_straight(_whole(low, high), census, tile_total(census) // 3))


def _read(
    hand: Any, sizes: tuple[int, ...], refusal: str = "ERROR_INVALID_HAND"
) -> tuple[Counts, Counts, Census]:
    """The two halves of the hand's packed counts, and its census."""
    low, high = read_halves(hand)
    tiles = len(hand)
    if tiles not in sizes:
        raise TypeError(refusal)
    census = census_of_halves(low, high)
    if tile_total(census) != tiles:  # a census leaves out a kind with too many copies
        check_copies(hand, ())
    return low, high, census


def _whole(low: Counts, high: Counts) -> Counts:
    return low | (high << HALF_BITS)


def _answer(gap: Gap) -> Answer:
    distance, mask = gap
    useful = (
        _CHARACTERS[mask & _NINE_RANKS]
        + _BAMBOO[(mask >> 9) & _NINE_RANKS]
        + _DOTS[(mask >> 18) & _NINE_RANKS]
        + _HONORS[mask >> 27]
    )
    return distance - 1, useful
