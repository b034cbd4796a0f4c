import pytest

from mahjong_core.counts import ONE
from mahjong_core.shanten import regular_targets
from riichi_rulepack.bots.han import appraise, may_be_pinfu, regular_han, seven_pairs_han
from riichi_rulepack.faces import BY_NAME, counts_of
from riichi_rulepack.scoring import worth_of
from tests.mjai.table import tiles

WINDS = (BY_NAME["S"], BY_NAME["E"])


def split(hand):
    *held, last = (BY_NAME[name] for name in tiles(hand))
    return counts_of(held), last


@pytest.mark.parametrize(
    ("hand", "han"),
    [
        ("123m456p78999s132s", 0),
        ("123m456p78999s234s", 1),
        ("123m456p789sEE234s", 0),
        ("234m456p22667788s", 3),
        ("123m123p123sSSSCC", 5),
        ("123456789mPPPWW", 6),
        ("123m789p123789s99m", 3),
        ("222m222p222s345s88p", 5),
        ("223344m556677p88s", 4),
        ("11223345678999p", 10),
    ],
)
def test_the_quick_count_agrees_with_the_real_scorer_on_common_yaku(hand, han):
    counts, last = split(hand)
    quick = 0
    for target in regular_targets(counts + ONE[last], 0):
        sets = appraise(target.sets, WINDS)
        pinfu = may_be_pinfu(sets, target.pair, ONE[last], WINDS)
        quick = max(quick, regular_han(sets, target.pair)[0] + pinfu)
    assert quick == worth_of(counts, (), last, *WINDS).han == han


def test_an_open_hand_loses_a_han_from_each_of_the_long_yaku():
    counts, last = split("123456789mPPPWW")
    (target,) = regular_targets(counts + ONE[last], 0)
    assert regular_han(appraise(target.sets, WINDS), target.pair) == (6, 4)


def test_seven_pairs_adds_to_a_flush():
    counts, last = split("11335577mEEWWCC")
    kinds = sum(1 << BY_NAME[name] for name in tiles("1357mEWC"))
    assert seven_pairs_han(kinds) == worth_of(counts, (), last, *WINDS).han == 5
