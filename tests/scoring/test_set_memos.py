"""The memos of related sets leave out what no rule looks at: the suits' names, and stray pungs."""

from itertools import combinations, combinations_with_replacement

from mahjong_core.tiles import FIRST_WIND
from mcr_rulepack.scoring.combinations import chow_fans, matches, suited_pung_fans
from mcr_rulepack.scoring.fan_masks import fan_mask
from mcr_rulepack.scoring.groups import CHOWS, PUNGS


def by_the_rules(reading):
    return fan_mask(*[fan for fan, _ in matches(reading)])


def test_any_four_chows_make_the_fans_that_the_rules_give():
    for reading in combinations_with_replacement(CHOWS.values(), 4):
        chows = sum(group.chow for group in reading)
        assert chow_fans(reading, chows, pair=FIRST_WIND) == by_the_rules(reading)


def test_any_four_suited_pungs_make_the_fans_that_the_rules_give():
    for reading in combinations([PUNGS[tile] for tile in range(FIRST_WIND)], 4):
        pungs = sum(group.pung for group in reading)
        assert suited_pung_fans(reading, pungs) == by_the_rules(reading)
