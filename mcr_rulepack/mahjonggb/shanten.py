"""PyMahjongGB's six shanten functions. Unlike it, none of them counts on a fifth copy."""

from typing import Any, Final, TypeAlias

from mahjong_core.counts import HALF_BITS, Counts
from mahjong_core.shanten import forms
from mahjong_core.shanten.census import Census, census_of_halves, tile_total
from mahjong_core.shanten.melded import crowded, reach
from mahjong_core.shanten.regular import regular_gap
from mahjong_core.shanten.vectors import Gap
from mahjong_core.tiles import CODES, KINDS
from mcr_rulepack.analysis import knitted
from mcr_rulepack.analysis.fast import melded_shanten, unmelded_shanten
from mcr_rulepack.mahjonggb.arguments import (
    PACKS,
    check_copies,
    has_fifth_copy,
    read_halves,
    read_melds,
)
from mcr_rulepack.scoring.groups import KONG, Group

Answer: TypeAlias = tuple[int, tuple[str, ...]]
"""The shanten, and the codes of the useful tiles."""

_ANY_SIZE: Final = (13, 10, 7, 4, 1)
_AT_MOST_ONE_MELD: Final = (13, 10)
_FULL: Final = (13,)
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


class _LoneMeld:
    """A hand's only meld. Beside most hands its copies make no difference to the shanten."""

    def __init__(self, meld: Group) -> None:
        self._meld = meld
        self._copies: Counts = meld.all_low or meld.all_high
        self._reach = reach(self._copies)
        self._roomy: set[Counts] = set()
        """What hands with room have held within its reach. There are fewer than a hundred."""

    def leaves_room(self, low: Counts, high: Counts) -> bool:
        """If so, there is no fifth copy either. A kong never does: it may rule out a knit."""
        near = (low if self._meld.low else high) & self._reach
        if near not in self._roomy:
            if self._meld.kind == KONG or crowded(near, self._copies):
                return False
            self._roomy.add(near)
        return True


_LONE_MELDS: Final = {meld: _LoneMeld(meld) for meld in set(PACKS.values())}


def MahjongShanten(pack: object, hand: Any) -> int:
    """The shanten over all forms of 3n+1 standing tiles, beside a tuple of packs."""
    melds = read_melds(pack)
    # This is `_read`, inlined, for a size that depends on the melds.
    low, high = read_halves(hand)
    tiles = len(hand)
    sets = tiles // 3
    if tiles % 3 != 1 or sets + len(melds) > 4:
        raise TypeError("ERROR_INVALID_HAND_OR_PACK")
    census = census_of_halves(low, high)
    if tile_total(census) != tiles:
        check_copies(hand, ())
    if not melds or (len(melds) == 1 and _LONE_MELDS[melds[0]].leaves_room(low, high)):
        return unmelded_shanten(low, high, census, sets)
    if has_fifth_copy(low, high, melds):
        check_copies(hand, melds)
    melded_low = melded_high = 0
    for meld in melds:
        melded_low += meld.all_low
        melded_high += meld.all_high
    return melded_shanten(low, high, census, sets, melded_low, melded_high)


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


def _read(hand: Any, sizes: tuple[int, ...]) -> tuple[Counts, Counts, Census]:
    """The two halves of the hand's packed counts, and its census."""
    low, high = read_halves(hand)
    tiles = len(hand)
    if tiles not in sizes:
        raise TypeError("ERROR_INVALID_HAND")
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
