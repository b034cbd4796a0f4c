"""Fans for pungs of honors and terminals, for concealed pungs and for kongs.

Pungs are given as masks with a bit for each tile. A kong is a pung too.
"""

from typing import Final

from mahjong_core.counts import TileMask
from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND, ORPHANS, Tile
from mcr_rulepack.scoring.fan_masks import FanMask, by_count, fan_mask
from mcr_rulepack.scoring.fans import Combination, Fan

SUITED_PUNGS: Final = (1 << FIRST_WIND) - 1
EAST_PUNG: Final = 1 << FIRST_WIND
"""Shifted left by a `Wind`, the pung of that wind."""
WIND_PUNGS: Final = 0b1111 << FIRST_WIND
DRAGON_PUNGS: Final = 0b111 << FIRST_DRAGON
ORPHAN_PUNGS: Final = sum(1 << tile for tile in ORPHANS)
_TERMINALS: Final = ORPHAN_PUNGS & SUITED_PUNGS

WIND_PUNG_FANS: Final = {3: Fan.BIG_THREE_WINDS, 4: Fan.BIG_FOUR_WINDS}
DRAGON_PUNG_FANS: Final = {1: Fan.DRAGON_PUNG, 2: Fan.TWO_DRAGON_PUNGS, 3: Fan.BIG_THREE_DRAGONS}
_CONCEALED_PUNG_FANS: Final = {
    2: Fan.TWO_CONCEALED_PUNGS,
    3: Fan.THREE_CONCEALED_PUNGS,
    4: Fan.FOUR_CONCEALED_PUNGS,
}


def _by_number(fans: dict[int, Fan]) -> tuple[FanMask, ...]:
    """What no pungs of some sort earn, then one, and so on up to four."""
    return tuple([fan_mask(fans[number]) if number in fans else 0 for number in range(5)])


BY_CONCEALED_PUNGS: Final = _by_number(_CONCEALED_PUNG_FANS)
BY_PLAIN_PUNGS: Final = by_count(Fan.PUNG_OF_TERMINALS_OR_HONORS)
_BY_WIND_PUNGS: Final = _by_number(WIND_PUNG_FANS)
_BY_DRAGON_PUNGS: Final = _by_number(DRAGON_PUNG_FANS)
_LITTLE_FOUR_WINDS: Final = fan_mask(Fan.LITTLE_FOUR_WINDS)
_LITTLE_THREE_DRAGONS: Final = fan_mask(Fan.LITTLE_THREE_DRAGONS)
_PREVALENT_WIND: Final = fan_mask(Fan.PREVALENT_WIND)
_SEAT_WIND: Final = fan_mask(Fan.SEAT_WIND)


def honor_fans(pungs: TileMask, pair: Tile, seat: int, prevalent: int) -> FanMask:
    winds = pungs & WIND_PUNGS
    dragons = (pungs & DRAGON_PUNGS).bit_count()
    fans = _BY_WIND_PUNGS[winds.bit_count()] | _BY_DRAGON_PUNGS[dragons]
    if FIRST_WIND <= pair < FIRST_DRAGON and winds.bit_count() == 3:
        fans |= _LITTLE_FOUR_WINDS
    if dragons == 2 and pair >= FIRST_DRAGON:
        fans |= _LITTLE_THREE_DRAGONS
    if winds & (EAST_PUNG << prevalent):
        fans |= _PREVALENT_WIND
    if winds & (EAST_PUNG << seat):
        fans |= _SEAT_WIND
    return fans


def plain_pungs(pungs: TileMask, seat: int, prevalent: int) -> TileMask:
    """The pungs that score Pung of Terminals or Honors: those that earn no fan as honors."""
    plain = pungs & _TERMINALS
    winds = pungs & WIND_PUNGS
    if winds and winds.bit_count() < 3:
        plain |= winds & ~((EAST_PUNG << seat) | (EAST_PUNG << prevalent))
    return plain


_BY_KONGS: Final = (
    (0, fan_mask(Fan.CONCEALED_KONG), fan_mask(Fan.TWO_CONCEALED_KONGS)),
    (fan_mask(Fan.MELDED_KONG), fan_mask(Combination.CONCEALED_AND_MELDED_KONG)),
    (fan_mask(Fan.TWO_MELDED_KONGS),),
)
"""Up to two kongs, by how many are exposed and then by how many are concealed."""
_THREE_KONGS: Final = fan_mask(Fan.THREE_KONGS)
_FOUR_KONGS: Final = fan_mask(Fan.FOUR_KONGS)


def kong_fans(exposed: int, concealed: int, add_up: bool) -> FanMask:
    if exposed + concealed <= 2:
        return _BY_KONGS[exposed][concealed]
    fans = _THREE_KONGS if exposed + concealed == 3 else _FOUR_KONGS
    if add_up and concealed <= 2:
        fans |= _BY_KONGS[0][concealed]
    return fans
