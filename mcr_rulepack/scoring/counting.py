"""Counting a hand: find the fans of each reading, and keep the reading that scores most."""

from typing import Final

from mahjong_core.counts import HALF_BITS, HALF_MASK, ONE, SUIT_BITS, Counts
from mahjong_core.melds import Meld
from mahjong_core.tiles import FIRST_WIND, KINDS, Tile
from mcr_rulepack.context import Context
from mcr_rulepack.scoring.combinations import chow_fans, suited_pung_fans
from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import CHOW, KONG, MELDS, PAIR, Reading
from mcr_rulepack.scoring.pungs import (
    BY_CONCEALED_PUNGS,
    BY_PLAIN_PUNGS,
    ORPHAN_PUNGS,
    SUITED,
    honor_fans,
    kong_fans,
    plain_pungs,
)
from mcr_rulepack.scoring.shapes import (
    is_honors_and_knitted,
    is_seven_pairs,
    is_sole_regular_wait,
    is_thirteen_orphans,
    knitted_straight_readings,
    loose_reading,
    winning_tiles,
)
from mcr_rulepack.scoring.sheet import Sheet, Tariff
from mcr_rulepack.scoring.suits import regular_readings
from mcr_rulepack.scoring.tally import Tally, by_count, tally
from mcr_rulepack.scoring.whole_hand import EVERY_TRAIT, whole_hand_fans
from mcr_rulepack.scoring.winning import SELF_DRAW, WAY_FANS, Way, possible_way, wait_fan, way_of

_FOUR_OF_EACH: Final = 0o444_444_444_444_444_444
_GATES: Final = 0o311_111_113
_SHIFTED_PAIRS: Final = frozenset(
    0o2_222_222 << SUIT_BITS * suit + 3 * lowest for suit in range(3) for lowest in range(3)
)

_BY_TILE_HOGS: Final = by_count(Fan.TILE_HOG)
_NINE_GATES: Final = tally(Fan.NINE_GATES)
_SEVEN_PAIRS: Final = tally(Fan.SEVEN_PAIRS)
_SEVEN_SHIFTED_PAIRS: Final = tally(Fan.SEVEN_SHIFTED_PAIRS)
_THIRTEEN_ORPHANS: Final = tally(Fan.THIRTEEN_ORPHANS)
_GREATER_KNITTED: Final = tally(Fan.GREATER_HONORS_AND_KNITTED_TILES)
_LESSER_KNITTED: Final = tally(Fan.LESSER_HONORS_AND_KNITTED_TILES)
_KNITTED_STRAIGHT: Final = tally(Fan.KNITTED_STRAIGHT)
_FORCES_A_HOG: Final = tally(Fan.ALL_GREEN, Fan.ALL_TERMINALS)
_NOT_TILE_HOG: Final = ~sum(_BY_TILE_HOGS)
_WINS_TIES: Final = tally(Fan.PURE_TRIPLE_CHOW, Fan.TRIPLE_PUNG)


def best_sheet(
    low: int,
    high: int,
    melds: Reading,
    tile: Tile,
    way: Way,
    seat: int,
    prevalent: int,
    tariff: Tariff,
) -> Sheet | None:
    """Score melds and concealed tiles, the winning one included; None without a winning shape."""
    fans = _fans_of_any_reading(low, high, melds, tile, way, tariff)
    groups = 5 - len(melds)
    readings = regular_readings(low, high, groups)
    sole_wait = False
    best = None
    if readings:
        sole_wait = is_sole_regular_wait(low, high, tile, groups)
        if not (melds or (low and high)) and _is_nine_gates(low or high, tile):
            fans |= _NINE_GATES
    elif groups >= 4:
        counts = low | high << HALF_BITS
        if readings := knitted_straight_readings(counts, groups):
            sole_wait = winning_tiles(counts - ONE[tile]) == 1 << tile
            fans |= _KNITTED_STRAIGHT
    if not melds and (not readings or is_seven_pairs(low, high)):
        best = _sheet_without_sets(low, high, fans, tariff)

    also_pairs = best is not None
    for concealed in readings:
        reading = melds + concealed
        found = _with_set_fans(fans, reading, tile, way, seat, prevalent)
        if sole_wait:
            found |= wait_fan(concealed, tile)
        sheet = Sheet(reading, found, tariff)
        # A tie changes only the fans' names. These are the ones that PyMahjongGB gives.
        if (
            best is None
            or sheet.points > best.points
            or (sheet.points == best.points and (also_pairs or found & _WINS_TIES))
        ):
            best = sheet
    return best


def sheet_of(
    counts: Counts, melds: tuple[Meld, ...], tile: Tile, context: Context, tariff: Tariff
) -> Sheet | None:
    """``best_sheet``, from the values that the rest of the package holds."""
    low, high = counts & HALF_MASK, counts >> HALF_BITS
    groups = tuple([MELDS[meld] for meld in melds]) if melds else ()
    return best_sheet(
        low, high, groups, tile, way_of(context), context.seat, context.prevalent, tariff
    )


def _fans_of_any_reading(
    low: int, high: int, melds: Reading, tile: Tile, way: Way, tariff: Tariff
) -> Tally:
    """The fans for the way of winning, for kongs and for Tile Hogs."""
    held_low, held_high = low, high
    exposed = exposed_kongs = concealed_kongs = 0
    for meld in melds:
        # Once a count has reached four it stays there, so that no input can overflow it.
        if meld.low:
            held_low = held_low + meld.low | held_low & _FOUR_OF_EACH
        else:
            held_high = held_high + meld.high | held_high & _FOUR_OF_EACH
        if meld.exposed:
            exposed += 1
            if meld.kind == KONG:
                exposed_kongs += 1
        elif meld.kind == KONG:
            concealed_kongs += 1
    kongs = exposed_kongs + concealed_kongs
    hogs = held_low & _FOUR_OF_EACH | (held_high & _FOUR_OF_EACH) >> 1
    if hogs or way > SELF_DRAW:
        concealed = _copies(low, high, tile)
        way = possible_way(
            way, concealed - 1, _copies(held_low, held_high, tile) - concealed, kongs
        )
    fans = WAY_FANS[way][exposed]
    if hogs:
        fans |= _BY_TILE_HOGS[hogs.bit_count()]
    if kongs:
        fans |= kong_fans(exposed_kongs, concealed_kongs, tariff.kongs_add_up)
    return fans


def _copies(low: int, high: int, tile: Tile) -> int:
    return (low >> 3 * tile if tile < 18 else high >> 3 * tile - HALF_BITS) & 7


def _is_nine_gates(half: int, tile: Tile) -> bool:
    gates = _GATES + (1 << 3 * (tile % 9))
    return half in (gates, gates << SUIT_BITS)


def _with_set_fans(
    fans: Tally, reading: Reading, tile: Tile, way: Way, seat: int, prevalent: int
) -> Tally:
    """Add the fans of four sets and a pair."""
    traits = EVERY_TRAIT
    chows = pungs = hidden = pair = 0
    for group in reading:
        traits &= group.traits
        if group.pung:
            pungs |= group.pung
            hidden |= group.hidden
        elif group.kind == PAIR:
            pair = group.tile
        else:
            chows += group.chow

    fans |= whole_hand_fans(traits)
    if chows:
        fans |= chow_fans(reading, chows, pair)
    if pungs & ORPHAN_PUNGS:
        if pungs > SUITED:
            fans |= honor_fans(pungs, pair, seat, prevalent)
        if plain := plain_pungs(pungs, seat, prevalent).bit_count():
            # Nine Gates accounts for one of them.
            fans |= BY_PLAIN_PUNGS[plain - 1 if fans & _NINE_GATES else plain]
    if pungs & pungs - 1:  # Two or more.
        fans |= suited_pung_fans(reading, pungs & SUITED)
        if hidden & hidden - 1:
            fans |= BY_CONCEALED_PUNGS[(hidden & ~claimed_pung(reading, tile, way)).bit_count()]
    return fans


def claimed_pung(reading: Reading, tile: Tile, way: Way) -> int:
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


def _sheet_without_sets(low: int, high: int, fans: Tally, tariff: Tariff) -> Sheet | None:
    """Score 14 concealed tiles as seven pairs, thirteen orphans, or honors and knitted tiles."""
    counts = low | high << HALF_BITS
    if is_seven_pairs(low, high):
        fans |= _SEVEN_SHIFTED_PAIRS if counts in _SHIFTED_PAIRS else _SEVEN_PAIRS
    elif is_thirteen_orphans(counts):
        fans |= _THIRTEEN_ORPHANS
    elif is_honors_and_knitted(counts):
        honors = (counts >> 3 * FIRST_WIND).bit_count()
        fans |= _GREATER_KNITTED if honors == KINDS - FIRST_WIND else _LESSER_KNITTED
        if 14 - honors == 9:
            fans |= _KNITTED_STRAIGHT
    else:
        return None
    reading = loose_reading(counts)
    traits = EVERY_TRAIT
    for group in reading:
        traits &= group.traits
    fans |= whole_hand_fans(traits)
    if fans & _FORCES_A_HOG and not tariff.hog_in_any_pairs:
        fans &= _NOT_TILE_HOG
    return Sheet(reading, fans, tariff)
