"""PyMahjongGB's six shanten functions. Unlike it, none of them counts on a fifth copy."""

from typing import Final, TypeAlias

from mahjong_core.counts import HALF_BITS, ONE, Counts
from mahjong_core.shanten import forms
from mahjong_core.shanten.census import take_census, tile_total
from mahjong_core.shanten.regular import regular_useful
from mahjong_core.tiles import CODES, KINDS
from mcr_rulepack.analysis import knitted
from mcr_rulepack.analysis.fast import melded_shanten, unmelded_shanten
from mcr_rulepack.mahjonggb.arguments import counts_of, read_halves, read_hand, read_packs

Answer: TypeAlias = tuple[int, tuple[str, ...]]
"""The shanten, and the codes of the useful tiles."""

# Sizes of hand, a bit for each.
_ANY_SIZE: Final = 0b10010010010010
_AT_MOST_ONE_MELD: Final = 0b10010000000000
_FULL: Final = 0b10000000000000


def _codes_by_mask(first: int) -> list[tuple[str, ...]]:
    codes: list[tuple[str, ...]] = [()]
    for code in CODES[first : min(first + 9, KINDS)]:
        codes += [(*lower, code) for lower in codes]
    return codes


_W: Final = _codes_by_mask(0)
_T: Final = _codes_by_mask(9)
_B: Final = _codes_by_mask(18)
_HONORS: Final = _codes_by_mask(27)


def MahjongShanten(pack: object, hand: object) -> int:
    """The shanten over all forms of 3n+1 standing tiles, beside a tuple of packs."""
    if type(pack) is tuple and not pack:
        low, high, census = _read(hand, _ANY_SIZE, "ERROR_INVALID_HAND_OR_PACK")
        return unmelded_shanten(low, high, census)
    melds, weight = read_packs(pack)
    sizes = _ANY_SIZE & _ANY_SIZE >> 3 * len(melds)
    low, high, census = _read(hand, sizes, "ERROR_INVALID_HAND_OR_PACK")
    melded = 0
    for meld in melds:
        melded += meld.counts if len(meld.tiles) == 3 else 4 * ONE[meld.tile]
    counts_of(read_hand(hand) + weight)  # refuses a fifth copy
    return melded_shanten(low, high, census, melded)


def RegularShanten(hand: object) -> Answer:
    """The shanten and useful tiles of 3n+1 standing tiles, for sets and a pair."""
    low, high, census = _read(hand, _ANY_SIZE)
    return _answer(regular_useful(low, high, tile_total(census) // 3))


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


def _read(hand: object, sizes: int, refusal: str = "ERROR_INVALID_HAND") -> tuple[int, int, int]:
    """The two halves of the hand's packed counts, and its census."""
    if isinstance(hand, tuple) and len(hand) <= 13 and sizes >> len(hand) & 1:
        try:
            low, high, _ = read_halves(hand[:-1], hand[-1])
            census = take_census(low, high)
            if tile_total(census) == len(hand):
                return low, high, census
        except TypeError:
            pass
        counts_of(read_hand(hand))  # says which tile is wrong, or held five times
    read_hand(hand)
    raise TypeError(refusal)


def _whole(low: int, high: int) -> Counts:
    return low | high << HALF_BITS


def _answer(found: tuple[int, int]) -> Answer:
    distance, mask = found
    useful = _W[mask & 511] + _T[mask >> 9 & 511] + _B[mask >> 18 & 511] + _HONORS[mask >> 27]
    return distance - 1, useful
