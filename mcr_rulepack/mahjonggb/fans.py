"""PyMahjongGB's ``MahjongFanCalculator``, on the scorer's ``botzone`` profile."""

from operator import index
from typing import Any, Final, TypeAlias

from mahjong_core.tiles import FLOWERS
from mcr_rulepack.mahjonggb.arguments import (
    check_copies,
    has_fifth_copy,
    read_halves,
    read_melds,
    read_win,
)
from mcr_rulepack.scoring import ALL_FANS, BOTZONE, Combination, Fan
from mcr_rulepack.scoring.counting import NO_SHAPE, best_reading
from mcr_rulepack.scoring.fan_masks import FanMask, any_count, fan_mask
from mcr_rulepack.scoring.fans import AnyFan
from mcr_rulepack.scoring.sheet import CHICKEN_HAND
from mcr_rulepack.scoring.winning import way_from

_Row: TypeAlias = tuple[Any, ...]

_ITS_OWN_NAMES: Final[dict[AnyFan, str]] = {
    Fan.ALL_FIVES: "All Five",
    Fan.ROBBING_THE_KONG: "Robbing The Kong",
    Fan.TWO_DRAGON_PUNGS: "Two Dragons Pungs",
    Combination.CONCEALED_AND_MELDED_KONG: "Concealed Kong and Melded Kong",
}

# PyMahjongGB lists two fans out of our order: one among the six-point fans, the other last of all.
_OUT_OF_ORDER: Final = fan_mask(Fan.TWO_CONCEALED_KONGS, Combination.CONCEALED_AND_MELDED_KONG)
_PLACES: Final = {
    **{fan.chinese: float(fan) for fan in ALL_FANS},
    Fan.TWO_CONCEALED_KONGS.chinese: Fan.MELDED_HAND + 0.5,
}


def _row(fan: AnyFan, count: int, verbose: bool) -> _Row:
    if verbose:
        return BOTZONE.points(fan), count, fan.chinese, _ITS_OWN_NAMES.get(fan, fan.english)
    return BOTZONE.points(fan) * count, fan.chinese


_TILE_HOGS: Final = any_count(Fan.TILE_HOG)
_POINT_TABLE: Final = BOTZONE.point_table


class _Layout:
    """The rows of an answer, in the brief or the verbose form."""

    def __init__(self, verbose: bool) -> None:
        self._by_slot = [_row(line.fan, line.count, verbose) for line in _POINT_TABLE.lines]
        self._name_column = 2 if verbose else 1
        self._by_flowers = [_row(Fan.FLOWER_TILES, count, verbose) for count in range(FLOWERS + 1)]

    def rows(self, fans: FanMask, flowers: int) -> tuple[_Row, ...]:
        """It goes down the fans as a `Sheet` does, which would take twice as long."""
        lines, by_slot, rows = _POINT_TABLE.lines, self._by_slot, []
        standing = fans or CHICKEN_HAND
        while standing:
            slot = standing.bit_length() - 1
            rows.append(by_slot[slot])
            standing &= lines[slot].leaves
        if flowers:
            rows.append(self._by_flowers[flowers])
        if fans & _OUT_OF_ORDER:
            rows.sort(key=self._place)
        return tuple(rows)

    def _place(self, row: _Row) -> float:
        return _PLACES[row[self._name_column]]


_BRIEF: Final = _Layout(verbose=False)
_VERBOSE: Final = _Layout(verbose=True)


def MahjongFanCalculator(
    # Not annotated more closely: compiled, that would replace PyMahjongGB's error messages.
    pack: object,
    hand: Any,
    winTile: object,
    flowerCount: Any,
    isSelfDrawn: object,
    is4thTile: object,
    isAboutKong: object,
    isWallLast: object,
    seatWind: Any,
    prevalentWind: Any,
    verbose: object = False,
) -> tuple[tuple[Any, ...], ...]:
    """Score a hand as PyMahjongGB does. The eight-point minimum is left to the caller.

    ``pack`` holds ``("CHI" | "PENG" | "GANG", tile, offer)``, with a chow's middle tile and offer 0
    for a concealed set. ``hand`` is without ``winTile``. Winds are 0 to 3, East to North.

    Each row is (points for all its times, Chinese name), or with ``verbose`` (points each, times,
    Chinese name, English name). Raises ``TypeError`` for a wrong argument or an impossible hand,
    and ``TypeError("ERROR_NOT_WIN")`` for one that is no winning shape.
    """
    flowers, seat, prevalent = index(flowerCount), index(seatWind), index(prevalentWind)
    melds = read_melds(pack)
    win = read_win(winTile, hand)
    low, high = read_halves(hand, win.low, win.high)
    if len(hand) + 3 * len(melds) != 13:
        raise TypeError("ERROR_WRONG_TILES_COUNT")
    if not (0 <= seat <= 3 and 0 <= prevalent <= 3):
        raise TypeError(f"ERROR_WRONG_WIND: winds are 0 to 3, not {seat} and {prevalent}")
    if not 0 <= flowers <= FLOWERS:
        raise TypeError(f"ERROR_WRONG_FLOWER_COUNT: flowers are 0 to {FLOWERS}, not {flowers}")
    way = way_from(isSelfDrawn, is4thTile, isWallLast, isAboutKong)
    _, fans = best_reading(low, high, melds, win.tile, way, seat, prevalent, _POINT_TABLE)
    if fans == NO_SHAPE:
        check_copies((*hand, winTile), melds)
        raise TypeError("ERROR_NOT_WIN")
    # Five copies pass for a Tile Hog, unless eight or more are concealed: those spill into the
    # next tile and spoil the shape.
    if fans & _TILE_HOGS and has_fifth_copy(low, high, melds):
        check_copies((*hand, winTile), melds)
    return (_VERBOSE if verbose else _BRIEF).rows(fans, flowers)
