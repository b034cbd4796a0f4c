"""Which sets earned each fan. Only people ask, so this is worked out after the counting."""

from typing import Final, NamedTuple, TypeAlias

from mahjong_core.tiles import FIRST_WIND, Tile
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring.combinations import matches
from mcr_rulepack.scoring.counting import claimed_pung
from mcr_rulepack.scoring.fan_masks import fan_mask
from mcr_rulepack.scoring.fans import AnyFan, Combination, Fan
from mcr_rulepack.scoring.groups import KNIT, KONG, PAIR, Reading
from mcr_rulepack.scoring.pungs import DRAGON_PUNGS, EAST_PUNG, WIND_PUNGS, plain_pungs
from mcr_rulepack.scoring.sheet import ScoreLine
from mcr_rulepack.scoring.winning import wait_fan, way_of

Sets: TypeAlias = tuple[tuple[Tile, ...], ...]


class Award(NamedTuple):
    """One line of a score."""

    fan: AnyFan
    count: int  # type: ignore[assignment]  # The players' word, though tuples have a count().
    points: int
    """For all ``count`` times together."""
    sets: Sets
    """The groups of tiles that earned it: all of them for a fan of the whole hand, and none for a
    fan of how it was won. When it scores more than once, those of each time follow in turn."""


_FOR_THE_WAY_OF_WINNING: Final = (
    Fan.LAST_TILE_DRAW,
    Fan.LAST_TILE_CLAIM,
    Fan.OUT_WITH_REPLACEMENT_TILE,
    Fan.ROBBING_THE_KONG,
    Fan.FULLY_CONCEALED_HAND,
    Fan.LAST_TILE,
    Fan.CONCEALED_HAND,
    Fan.SELF_DRAWN,
)


def award(line: ScoreLine, reading: Reading, hand: Hand) -> Award:
    sets = tuple(group.tiles for group in _earners(line, reading, hand))
    return Award(line.fan, line.count, line.points, sets)


def _earners(line: ScoreLine, reading: Reading, hand: Hand) -> Reading:
    fan, context, tile = line.fan, hand.context, hand.concealed[-1]
    concealed = reading[len(hand.melds) :]
    if combined := tuple(group for each, sets in matches(reading) if each is fan for group in sets):
        return combined

    def pungs(mask: int) -> Reading:
        return tuple(group for group in reading if group.pung & mask)

    pair = tuple(group for group in reading if group.kind == PAIR)
    kongs = tuple(group for group in reading if group.kind == KONG)
    match fan:
        case Fan.BIG_FOUR_WINDS | Fan.BIG_THREE_WINDS:
            return pungs(WIND_PUNGS)
        case Fan.LITTLE_FOUR_WINDS:
            return pungs(WIND_PUNGS) + pair
        case Fan.BIG_THREE_DRAGONS | Fan.TWO_DRAGON_PUNGS | Fan.DRAGON_PUNG:
            return pungs(DRAGON_PUNGS)
        case Fan.LITTLE_THREE_DRAGONS:
            return pungs(DRAGON_PUNGS) + pair
        case Fan.PREVALENT_WIND:
            return pungs(EAST_PUNG << context.prevalent)
        case Fan.SEAT_WIND:
            return pungs(EAST_PUNG << context.seat)
        case Fan.PUNG_OF_TERMINALS_OR_HONORS:
            every_pung = sum(group.pung for group in reading)
            return pungs(plain_pungs(every_pung, context.seat, context.prevalent))[: line.count]
        case Fan.FOUR_CONCEALED_PUNGS | Fan.THREE_CONCEALED_PUNGS | Fan.TWO_CONCEALED_PUNGS:
            unclaimed = sum(group.concealed_pung for group in reading)
            return pungs(unclaimed & ~claimed_pung(reading, tile, way_of(context)))
        case Fan.TWO_CONCEALED_KONGS | Fan.CONCEALED_KONG:
            return tuple(kong for kong in kongs if not kong.exposed)
        case Fan.FOUR_KONGS | Fan.THREE_KONGS | Fan.TWO_MELDED_KONGS | Fan.MELDED_KONG:
            return kongs
        case Combination.CONCEALED_AND_MELDED_KONG:
            return kongs
        case Fan.KNITTED_STRAIGHT:
            rows = tuple(group for group in reading if group.kind == KNIT)
            return rows or tuple(group for group in reading if group.tile < FIRST_WIND)
        case Fan.TILE_HOG:
            tiles = [each for group in reading if group.kind != KONG for each in group.tiles]
            hogs = sorted({each for each in tiles if tiles.count(each) == 4})
            return tuple(group for hog in hogs for group in reading if hog in group.tiles)
        case Fan.EDGE_WAIT | Fan.CLOSED_WAIT | Fan.SINGLE_WAIT:
            return tuple(group for group in concealed if wait_fan((group,), tile) == fan_mask(fan))[
                :1
            ]
    return () if fan in _FOR_THE_WAY_OF_WINNING else reading
