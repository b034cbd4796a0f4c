"""Counting a hand: find the fans of each reading, and keep the reading that scores most.

Some fans hold for any reading: the way of winning, kongs and Tile Hogs. `SetFans` adds those of one
reading's sets, and a `Sheet` applies the exclusions and sums. Here, pungs beat three like chows:

>>> from mcr_rulepack import GREEN_BOOK, Hand
>>> hand = Hand.parse("111222333m456p99s")
>>> sheet = sheet_of(hand.counts, (), 17, hand.context, GREEN_BOOK.point_table)
>>> sheet.points, sheet.lines[0].fan.id
(45, 'pure_shifted_pungs')

The concealed tiles come as ``low`` and ``high``, the two halves of their `Counts`.
"""

from typing import Final

from mahjong_core.counts import (
    DIGIT,
    FIRST_HIGH,
    FOURS,
    HALF_BITS,
    HALF_MASK,
    HONOR_COUNTS,
    ONE,
    SUIT_BITS,
    Counts,
    TileMask,
)
from mahjong_core.melds import Meld
from mahjong_core.tiles import SUITS, Tile
from mcr_rulepack.context import Context
from mcr_rulepack.scoring.fan_masks import FanMask, any_count, by_count, fan_mask, once_less
from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import CHOW, KONG, MELDS, SINGLES, Reading
from mcr_rulepack.scoring.pungs import BY_CONCEALED_PUNGS, kong_fans
from mcr_rulepack.scoring.sets import SetFans
from mcr_rulepack.scoring.shapes import (
    is_honors_and_knitted,
    is_seven_pairs,
    is_sole_regular_wait,
    is_sole_wait,
    is_thirteen_orphans,
    knitted_straight_readings,
)
from mcr_rulepack.scoring.sheet import PointTable, Sheet
from mcr_rulepack.scoring.suits import regular_readings
from mcr_rulepack.scoring.whole_hand import EVERY_TRAIT, Traits, whole_hand_fans
from mcr_rulepack.scoring.winning import SELF_DRAW, WAY_FANS, Way, possible_way, wait_fan, way_of

_FOURS_IN_HALF: Final = FOURS & HALF_MASK
_GATES: Final = 0o311_111_113
"""1112345678999 of one suit."""
_SHIFTED_PAIRS: Final = frozenset([0o2_222_222 * ONE[tile] for suit in SUITS for tile in suit[:3]])

NO_SHAPE: Final[FanMask] = -1
"""In place of the fans of tiles that are no winning shape."""

BY_TILE_HOGS: Final = by_count(Fan.TILE_HOG)
_NINE_GATES: Final = fan_mask(Fan.NINE_GATES)
_SEVEN_PAIRS: Final = fan_mask(Fan.SEVEN_PAIRS)
_SEVEN_SHIFTED_PAIRS: Final = fan_mask(Fan.SEVEN_SHIFTED_PAIRS)
_THIRTEEN_ORPHANS: Final = fan_mask(Fan.THIRTEEN_ORPHANS)
_GREATER_KNITTED: Final = fan_mask(Fan.GREATER_HONORS_AND_KNITTED_TILES)
_LESSER_KNITTED: Final = fan_mask(Fan.LESSER_HONORS_AND_KNITTED_TILES)
KNITTED_STRAIGHT: Final = fan_mask(Fan.KNITTED_STRAIGHT)
_FORCES_A_HOG: Final = fan_mask(Fan.ALL_GREEN, Fan.ALL_TERMINALS)
_NOT_TILE_HOG: Final = ~any_count(Fan.TILE_HOG)
_TILE_TRAITS: Final[list[Traits]] = [single.traits for single in SINGLES.values()]
_WINS_TIES: Final = fan_mask(Fan.PURE_TRIPLE_CHOW, Fan.TRIPLE_PUNG)


def best_reading(
    low: Counts,
    high: Counts,
    melds: Reading,
    tile: Tile,
    way: Way,
    seat: int,
    prevalent: int,
    table: PointTable,
) -> tuple[Reading, FanMask]:
    """Read melds and concealed tiles, the winning one included. The fans are before exclusions.

    They are `NO_SHAPE` if the tiles are no winning shape. A hand without sets has an empty reading.
    """
    fans = _fans_of_any_reading(low, high, melds, tile, way, table)
    groups = 5 - len(melds)  # The concealed sets, and the pair.
    readings = regular_readings(low, high, groups)
    best: Reading = ()
    best_fans = NO_SHAPE
    knitted = nine_gates = also_pairs = False
    if not melds:
        if not readings or is_seven_pairs(low, high):
            best_fans = _fans_without_sets(low, high, fans, table)
            also_pairs = best_fans != NO_SHAPE
        nine_gates = not (low and high) and _is_nine_gates(low or high, tile)
    if not readings and groups >= 4 and not also_pairs:
        readings = knitted_straight_readings(low | (high << HALF_BITS), groups)
        knitted = True
        fans |= KNITTED_STRAIGHT

    for concealed in readings:
        reading = melds + concealed
        sets = SetFans(reading, seat, prevalent)
        found = fans | sets.with_pair(sets.pair)
        pungs = sets.concealed_pungs
        if pungs & (pungs - 1):  # Two or more.
            found |= BY_CONCEALED_PUNGS[(pungs & ~claimed_pung(reading, tile, way)).bit_count()]
        if nine_gates:  # It accounts for one of the terminal pungs.
            found = once_less(found, Fan.PUNG_OF_TERMINALS_OR_HONORS) | _NINE_GATES
        if (wait := wait_fan(concealed, tile)) and (
            is_sole_wait(low, high, tile)
            if knitted
            else is_sole_regular_wait(low, high, tile, groups)
        ):
            found |= wait
        if best_fans == NO_SHAPE or _beats(found, best_fans, also_pairs, table):
            best, best_fans = reading, found
    return best, best_fans


def _beats(fans: FanMask, best: FanMask, also_pairs: bool, table: PointTable) -> bool:
    lead = Sheet((), fans, table).points - Sheet((), best, table).points
    # A tie changes only the fans' names. These are the ones that PyMahjongGB gives.
    return lead > 0 or (lead == 0 and (also_pairs or (fans & _WINS_TIES) != 0))


def sheet_of(
    counts: Counts, melds: tuple[Meld, ...], tile: Tile, context: Context, table: PointTable
) -> Sheet | None:
    """Score the values that the rest of the package holds; None without a winning shape."""
    low, high = counts & HALF_MASK, counts >> HALF_BITS
    groups: Reading = ()
    for meld in melds:
        groups += (MELDS[meld],)
    reading, fans = best_reading(
        low, high, groups, tile, way_of(context), context.seat, context.prevalent, table
    )
    return None if fans == NO_SHAPE else Sheet(reading, fans, table)


def _fans_of_any_reading(
    low: Counts, high: Counts, melds: Reading, tile: Tile, way: Way, table: PointTable
) -> FanMask:
    """The fans for the way of winning, for kongs and for Tile Hogs."""
    held_low, held_high = low, high
    exposed = exposed_kongs = concealed_kongs = 0
    for meld in melds:
        # Once a count has reached four it stays there, so that no input can overflow it.
        if meld.low:
            held_low = (held_low + meld.low) | (held_low & _FOURS_IN_HALF)
        else:
            held_high = (held_high + meld.high) | (held_high & _FOURS_IN_HALF)
        if meld.exposed:
            exposed += 1
            if meld.kind == KONG:
                exposed_kongs += 1
        elif meld.kind == KONG:
            concealed_kongs += 1
    kongs = exposed_kongs + concealed_kongs
    # A bit for each tile held four times. The shift keeps the two halves' bits apart.
    hogs = (held_low & _FOURS_IN_HALF) | ((held_high & _FOURS_IN_HALF) >> 1)
    if hogs or way > SELF_DRAW:  # Otherwise there is no flag to add or to drop.
        concealed = _copies(low, high, tile)
        melded = _copies(held_low, held_high, tile) - concealed
        way = possible_way(way, concealed - 1, melded, kongs)
    fans = WAY_FANS[way][exposed]
    if hogs:
        fans |= BY_TILE_HOGS[hogs.bit_count()]
    if kongs:
        fans |= kong_fans(exposed_kongs, concealed_kongs, table.kongs_add_up)
    return fans


def _copies(low: Counts, high: Counts, tile: Tile) -> int:
    """`count_of`, for counts in halves."""
    if tile < FIRST_HIGH:
        return (low >> (3 * tile)) & DIGIT
    return (high >> (3 * (tile - FIRST_HIGH))) & DIGIT


def _is_nine_gates(half: Counts, tile: Tile) -> bool:
    gates = _GATES + ONE[tile % 9]
    return half in (gates, gates << SUIT_BITS)


def claimed_pung(reading: Reading, tile: Tile, way: Way) -> TileMask:
    """The pung, as a bit, that another player's tile completes, unless it fits elsewhere."""
    if way & SELF_DRAW:
        return 0
    claimed = 0
    for group in reading:
        if group.kind == CHOW and 0 <= tile - group.tile <= 2 and not group.exposed:
            return 0
        if group.tile == tile:
            claimed |= group.pung
    return claimed


def _fans_without_sets(low: Counts, high: Counts, fans: FanMask, table: PointTable) -> FanMask:
    """Add those of 14 tiles as seven pairs, thirteen orphans, or honors and knitted tiles."""
    counts = low | (high << HALF_BITS)
    if is_seven_pairs(low, high):
        fans |= _SEVEN_SHIFTED_PAIRS if counts in _SHIFTED_PAIRS else _SEVEN_PAIRS
    elif is_thirteen_orphans(counts):
        fans |= _THIRTEEN_ORPHANS
    elif is_honors_and_knitted(counts):
        honors = (counts & HONOR_COUNTS).bit_count()
        fans |= _GREATER_KNITTED if honors == 7 else _LESSER_KNITTED
        if 14 - honors == 9:
            fans |= KNITTED_STRAIGHT
    else:
        return NO_SHAPE
    fans |= whole_hand_fans(_shared_traits(low, 0) & _shared_traits(high, FIRST_HIGH))
    if fans & _FORCES_A_HOG and not table.hog_in_any_pairs:
        fans &= _NOT_TILE_HOG
    return fans


def _shared_traits(half: Counts, first: Tile) -> Traits:
    """The traits of all the tiles in the half that starts at ``first``, taken one by one."""
    traits = EVERY_TRAIT
    while half:
        highest = (half.bit_length() - 1) // 3
        traits &= _TILE_TRAITS[first + highest]
        half &= ONE[highest] - 1
    return traits
