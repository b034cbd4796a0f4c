"""The fans that four sets and a pair make, however the hand is won.

Scoring asks this of each reading of a hand. The search for goals asks it of each choice of sets,
with one pair after another, so all that does not depend on the pair is done first:

>>> from mcr_rulepack.scoring.fan_masks import Fan, fan_mask
>>> from mcr_rulepack.scoring.groups import CHOWS, PAIRS
>>> sets = SetFans((CHOWS[0], CHOWS[3], CHOWS[6], CHOWS[10]), 0, 0)  # 123456789m 234s
>>> with_east = fan_mask(Fan.PURE_STRAIGHT, Fan.ONE_VOIDED_SUIT)
>>> with_dots = fan_mask(Fan.PURE_STRAIGHT, Fan.ALL_CHOWS, Fan.NO_HONORS)
>>> sets.with_pair(PAIRS[27]) == with_east, sets.with_pair(PAIRS[18]) == with_dots
(True, True)
"""

from mahjong_core.counts import TileMask
from mcr_rulepack.scoring.combinations import chow_fans, suited_pung_fans
from mcr_rulepack.scoring.fan_masks import FanMask
from mcr_rulepack.scoring.groups import PAIR, Group, Reading
from mcr_rulepack.scoring.pungs import (
    BY_PLAIN_PUNGS,
    ORPHAN_PUNGS,
    SUITED_PUNGS,
    honor_fans,
    plain_pungs,
)
from mcr_rulepack.scoring.whole_hand import EVERY_TRAIT, whole_hand_fans


class SetFans:
    """What the sets of a reading contribute.

    Concealed pungs are left to the caller to score, since the winning tile can spoil one.
    """

    __slots__ = (
        "_chows",
        "_fans",
        "_prevalent",
        "_pungs",
        "_reading",
        "_seat",
        "_traits",
        "concealed_pungs",
        "pair",
    )

    def __init__(self, reading: Reading, seat: int, prevalent: int) -> None:
        traits = EVERY_TRAIT
        chows = pungs = concealed_pungs = fans = 0
        pair = reading[-1]
        for group in reading:
            traits &= group.traits
            if group.pung:
                pungs |= group.pung
                concealed_pungs |= group.concealed_pung
            elif group.kind == PAIR:
                pair = group
            else:
                chows += group.chow
        if pungs & ORPHAN_PUNGS:
            fans = BY_PLAIN_PUNGS[plain_pungs(pungs, seat, prevalent).bit_count()]
        if pungs & (pungs - 1):  # Two or more: something is left without the lowest bit.
            fans |= suited_pung_fans(reading, pungs & SUITED_PUNGS)
        self._reading = reading
        self._seat = seat
        self._prevalent = prevalent
        self._traits = traits
        self._chows = chows
        self._pungs = pungs
        self._fans: FanMask = fans
        self.concealed_pungs: TileMask = concealed_pungs
        self.pair = pair
        """The reading's own pair, if it was given with one."""

    def with_pair(self, pair: Group) -> FanMask:
        fans = self._fans | whole_hand_fans(self._traits & pair.traits)
        if self._chows:
            fans |= chow_fans(self._reading, self._chows, pair.tile)
        if self._pungs > SUITED_PUNGS:  # The honors have the higher bits.
            fans |= honor_fans(self._pungs, pair.tile, self._seat, self._prevalent)
        return fans
