"""Fans for pungs of honors and terminals, for concealed pungs and for kongs.

Pungs are given as masks with a bit for each tile. A kong is a pung too.
"""

from typing import Final

from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND, ORPHANS, Tile
from mcr_rulepack.scoring.fans import Combination, Fan
from mcr_rulepack.scoring.tally import Tally, by_count, tally

SUITED: Final = (1 << FIRST_WIND) - 1
WINDS: Final = 0b1111 << FIRST_WIND
DRAGONS: Final = 0b111 << FIRST_DRAGON
ORPHAN_PUNGS: Final = sum(1 << tile for tile in ORPHANS)
_TERMINALS: Final = ORPHAN_PUNGS & SUITED

_BY_WIND_PUNGS: Final = (0, 0, 0, tally(Fan.BIG_THREE_WINDS), tally(Fan.BIG_FOUR_WINDS))
_BY_DRAGON_PUNGS: Final = (
    0,
    tally(Fan.DRAGON_PUNG),
    tally(Fan.TWO_DRAGON_PUNGS),
    tally(Fan.BIG_THREE_DRAGONS),
)
_LITTLE_FOUR_WINDS: Final = tally(Fan.LITTLE_FOUR_WINDS)
_LITTLE_THREE_DRAGONS: Final = tally(Fan.LITTLE_THREE_DRAGONS)
_PREVALENT_WIND: Final = tally(Fan.PREVALENT_WIND)
_SEAT_WIND: Final = tally(Fan.SEAT_WIND)

BY_PLAIN_PUNGS: Final = by_count(Fan.PUNG_OF_TERMINALS_OR_HONORS)
BY_CONCEALED_PUNGS: Final = (
    0,
    0,
    tally(Fan.TWO_CONCEALED_PUNGS),
    tally(Fan.THREE_CONCEALED_PUNGS),
    tally(Fan.FOUR_CONCEALED_PUNGS),
)


def honor_fans(pungs: int, pair: Tile, seat: int, prevalent: int) -> Tally:
    winds = (pungs & WINDS).bit_count()
    dragons = (pungs & DRAGONS).bit_count()
    fans = _BY_WIND_PUNGS[winds] | _BY_DRAGON_PUNGS[dragons]
    if winds == 3 and FIRST_WIND <= pair < FIRST_DRAGON:
        fans |= _LITTLE_FOUR_WINDS
    if dragons == 2 and pair >= FIRST_DRAGON:
        fans |= _LITTLE_THREE_DRAGONS
    if pungs >> FIRST_WIND + prevalent & 1:
        fans |= _PREVALENT_WIND
    if pungs >> FIRST_WIND + seat & 1:
        fans |= _SEAT_WIND
    return fans


def plain_pungs(pungs: int, seat: int, prevalent: int) -> int:
    """The pungs that score Pung of Terminals or Honors: those that earn no fan as honors."""
    plain = pungs & _TERMINALS
    winds = pungs & WINDS
    if winds and winds.bit_count() < 3:
        plain |= winds & ~((1 << seat | 1 << prevalent) << FIRST_WIND)
    return plain


_BY_KONGS: Final = (
    (0, tally(Fan.CONCEALED_KONG), tally(Fan.TWO_CONCEALED_KONGS)),
    (tally(Fan.MELDED_KONG), tally(Combination.CONCEALED_AND_MELDED_KONG)),
    (tally(Fan.TWO_MELDED_KONGS),),
)
"""Up to two kongs, by how many are exposed and then by how many are concealed."""
_THREE_KONGS: Final = tally(Fan.THREE_KONGS)
_FOUR_KONGS: Final = tally(Fan.FOUR_KONGS)


def kong_fans(exposed: int, concealed: int, add_up: bool) -> Tally:
    if exposed + concealed <= 2:
        return _BY_KONGS[exposed][concealed]
    fans = _THREE_KONGS if exposed + concealed == 3 else _FOUR_KONGS
    if add_up and concealed <= 2:
        fans |= _BY_KONGS[0][concealed]
    return fans
