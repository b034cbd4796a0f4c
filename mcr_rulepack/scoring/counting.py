"""Counting a hand: find the fans of each reading, and keep the reading that scores most."""

from typing import Final

from mcr_rulepack.scoring.combinations import chow_fans, suited_pung_fans
from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import CHOW, KONG, PAIR, Reading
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
    regular_readings,
    winning_tiles,
)
from mcr_rulepack.scoring.sheet import Sheet, Tariff
from mcr_rulepack.scoring.tally import Tally, by_count, tally
from mcr_rulepack.scoring.whole_hand import EVERY_TRAIT, whole_hand_fans
from mcr_rulepack.scoring.winning import SELF_DRAW, WAY_FANS, Way, possible_way, wait_fan
from mcr_rulepack.tiles import FIRST_WIND, KINDS, ONE, SUIT_BITS, Counts, Tile

_FOUR_OF_EACH: Final = 4 * sum(ONE)
_GATES: Final = frozenset(0o311_111_113 << SUIT_BITS * suit for suit in range(3))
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
    waiting: Counts, melds: Reading, tile: Tile, way: Way, seat: int, prevalent: int, tariff: Tariff
) -> Sheet | None:
    """Score ``waiting`` and ``melds`` won on ``tile``; None if that makes no winning shape."""
    counts = waiting + ONE[tile]
    groups = 5 - len(melds)
    readings = regular_readings(counts, groups)

    # First the fans that are the same however the hand is read.
    melded = exposed = exposed_kongs = concealed_kongs = 0
    for meld in melds:
        melded += meld.counts
        if meld.exposed:
            exposed += 1
            if meld.kind == KONG:
                exposed_kongs += 1
        elif meld.kind == KONG:
            concealed_kongs += 1
    kongs = exposed_kongs + concealed_kongs
    hogs = counts + melded & _FOUR_OF_EACH
    if hogs or way > SELF_DRAW:
        way = possible_way(way, waiting >> 3 * tile & 7, melded >> 3 * tile & 7, kongs)
    common = WAY_FANS[way][exposed]
    if hogs:
        common |= _BY_TILE_HOGS[hogs.bit_count()]
    if kongs:
        common |= kong_fans(exposed_kongs, concealed_kongs, tariff.kongs_add_up)

    best = None
    if readings:
        sole_wait = is_sole_regular_wait(waiting, tile)
    elif groups >= 4 and (readings := knitted_straight_readings(counts, groups)):
        sole_wait = winning_tiles(waiting) == 1 << tile
        common |= _KNITTED_STRAIGHT
    if not melds:
        if waiting in _GATES:
            common |= _NINE_GATES
        if not readings or is_seven_pairs(counts):
            best = _sheet_without_sets(counts, common, tariff)

    also_pairs = best is not None
    for concealed in readings:
        reading = melds + concealed
        fans = _set_fans(reading, tile, way, seat, prevalent, common)
        if sole_wait:
            fans |= wait_fan(concealed, tile)
        sheet = Sheet(reading, fans, tariff)
        # A tie changes only the fans' names. These are the ones that PyMahjongGB gives.
        if (
            best is None
            or sheet.points > best.points
            or (sheet.points == best.points and (also_pairs or fans & _WINS_TIES))
        ):
            best = sheet
    return best


def _set_fans(
    reading: Reading, tile: Tile, way: Way, seat: int, prevalent: int, fans: Tally
) -> Tally:
    """Add the fans of four sets and a pair to ``fans``."""
    traits = EVERY_TRAIT
    chows = pungs = hidden = pair = 0
    for group in reading:
        traits &= group.traits
        if group.pung:
            pungs += group.pung
            hidden += group.hidden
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
    if pungs.bit_count() > 1:
        fans |= suited_pung_fans(reading, pungs & SUITED)
        if hidden.bit_count() > 1:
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


def _sheet_without_sets(counts: Counts, fans: Tally, tariff: Tariff) -> Sheet | None:
    """Score 14 concealed tiles as seven pairs, thirteen orphans, or honors and knitted tiles."""
    if is_seven_pairs(counts):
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
