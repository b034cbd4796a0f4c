"""PyMahjongGB's ``MahjongFanCalculator``, on the scorer's ``botzone`` profile."""

from operator import index
from typing import Any, Final

from mahjong_core.tiles import FLOWERS
from mcr_rulepack.mahjonggb.arguments import (
    counts_of,
    read_halves,
    read_hand,
    read_melds,
    weigh,
)
from mcr_rulepack.scoring import ALL_FANS, BOTZONE, Combination, Fan
from mcr_rulepack.scoring.counting import best_sheet
from mcr_rulepack.scoring.fan_masks import any_count, fan_mask
from mcr_rulepack.scoring.fans import AnyFan
from mcr_rulepack.scoring.winning import way_from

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


def _row(fan: AnyFan, count: int, verbose: bool) -> tuple[Any, ...]:
    if verbose:
        return BOTZONE.points(fan), count, fan.chinese, _ITS_OWN_NAMES.get(fan, fan.english)
    return BOTZONE.points(fan) * count, fan.chinese


_TILE_HOGS: Final = any_count(Fan.TILE_HOG)
_POINT_TABLE: Final = BOTZONE.point_table
_BRIEF_ROWS: Final = tuple(_row(line.fan, line.count, False) for line in _POINT_TABLE.lines)
_VERBOSE_ROWS: Final = tuple(_row(line.fan, line.count, True) for line in _POINT_TABLE.lines)
_BRIEF_FLOWERS: Final = tuple(_row(Fan.FLOWER_TILES, n, False) for n in range(FLOWERS + 1))
_VERBOSE_FLOWERS: Final = tuple(_row(Fan.FLOWER_TILES, n, True) for n in range(FLOWERS + 1))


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
    low, high, tile = read_halves(hand, winTile)
    if len(hand) + 3 * len(melds) != 13:
        raise TypeError("ERROR_WRONG_TILES_COUNT")
    if not (0 <= seat <= 3 and 0 <= prevalent <= 3):
        raise TypeError(f"ERROR_WRONG_WIND: winds are 0 to 3, not {seat} and {prevalent}")
    if not 0 <= flowers <= FLOWERS:
        raise TypeError(f"ERROR_WRONG_FLOWER_COUNT: flowers are 0 to {FLOWERS}, not {flowers}")
    way = way_from(isSelfDrawn, is4thTile, isWallLast, isAboutKong)
    sheet = best_sheet(low, high, melds, tile, way, seat, prevalent, _POINT_TABLE)
    # Counting copies is slow, so ask first whether there can be five. They pass for a Tile Hog,
    # unless eight or more are concealed: those spill into the next tile and spoil the shape.
    if sheet is None or sheet.fans & _TILE_HOGS:
        counts_of(read_hand((*hand, winTile)) + weigh(melds))
    if sheet is None:
        raise TypeError("ERROR_NOT_WIN")
    table = _VERBOSE_ROWS if verbose else _BRIEF_ROWS
    rows = []
    for line in sheet.lines:
        rows.append(table[line.slot])
    if flowers:
        rows.append((_VERBOSE_FLOWERS if verbose else _BRIEF_FLOWERS)[flowers])
    if sheet.fans & _OUT_OF_ORDER:
        rows.sort(key=_verbose_place if verbose else _brief_place)
    return tuple(rows)


def _brief_place(row: tuple[Any, ...]) -> float:
    return _PLACES[row[1]]


def _verbose_place(row: tuple[Any, ...]) -> float:
    return _PLACES[row[2]]
