"""The goal search, against exchanging tiles one by one and asking the scorer."""

import random
from collections import Counter

import pytest

from mahjong_core.counts import count_of, pack_counts, unpack_counts
from mahjong_core.tiles import KNITS
from mcr_rulepack.analysis import find_goals, unseen_counts
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import BOTZONE, GREEN_BOOK, Fan
from tests.analysis import hands
from tests.analysis.brute_force import (
    NO_CAP,
    check_against_brute_force,
    points,
    wins,
)


@pytest.mark.parametrize(
    ("number", "farthest"), [(20, 3), pytest.param(25, 4, marks=pytest.mark.slow)]
)
def test_the_nearest_goals_are_exactly_those_of_brute_force(number, farthest):
    rng = random.Random(number)
    distances = Counter(
        check_against_brute_force(rng, hands.near(rng, melds, rng.randrange(farthest)), farthest)
        for melds in [0, 0, 1, 2, 3, 4] * number
    )
    assert all(distances[distance] for distance in range(1, farthest + 1))


def test_every_goal_is_what_it_says():
    rng = random.Random(5)
    for melds in [0, 0, 1, 2, 3] * 4:
        hand = hands.near(rng, melds, rng.randrange(7))
        profile = rng.choice([GREEN_BOOK, BOTZONE])
        available = pack_counts(t for t in unpack_counts(unseen_counts(hand)) if rng.random() < 0.8)
        found = find_goals(hand.counts, hand.melds, hand.context, profile, available)
        for goal in rng.sample(found.goals, min(80, len(found.goals))):
            needs = unpack_counts(goal.needs)
            target = hand.counts - goal.surplus + goal.needs
            assert len(needs) == goal.distance
            assert not Counter(needs) - Counter(unpack_counts(available))
            assert not Counter(unpack_counts(goal.surplus)) - Counter(hand.concealed)
            hidden = available - goal.needs + target
            assert any(wins(hand, target, t, profile, count_of(hidden, t) == 1) for t in needs)
            assert all(points(hand, target, t, profile, True) >= goal.drawn for t in needs)
            assert all(points(hand, target, t, profile, False) >= goal.points for t in needs)
            assert (goal.handicap == 0) == (goal.points >= 8 and goal.pair >= 0)
            if goal.pair >= 0:
                tiles = [tile for meld in goal.sets for tile in meld.tiles] + [goal.pair] * 2
                assert pack_counts([*tiles, *(KNITS[goal.knit] * (goal.knit >= 0))]) == target
                claims = [m for m in goal.sets if Counter(m.tiles) - Counter(hand.concealed)]
                left = target - pack_counts(tile for meld in claims for tile in meld.tiles)
                opened = Hand(unpack_counts(left), (*hand.melds, *claims), hand.context)
                assert points(opened, left, goal.pair, profile, False) >= goal.points


def test_a_capped_search_never_claims_more_than_it_has_proved():
    rng = random.Random(6)
    bounds = 0
    for melds in [0, 1, 2, 3] * 6:
        hand = hands.near(rng, melds, 4)
        truth = find_goals(hand.counts, hand.melds, slack=0, steps=NO_CAP).distance
        for steps in (0, 30, 300):
            capped = find_goals(hand.counts, hand.melds, steps=steps)
            assert (capped.at_least or 99) <= (truth or 99) <= (capped.distance or 99)
            bounds += not capped.exact
    assert bounds


def test_the_cap_bounds_the_goals_and_the_result_is_repeatable():
    counts = Hand.parse("1358m2479p346sECP").counts
    small, large = find_goals(counts, steps=600), find_goals(counts, steps=6000)
    assert 0 < len(small.goals) <= 600 < len(large.goals)
    assert find_goals(counts, steps=600) == small
    efforts = [goal.distance + goal.handicap for goal in large.goals]
    assert efforts == sorted(efforts)


@pytest.mark.parametrize(
    ("text", "fan"),
    [
        ("23m345p46s78sEE19m", Fan.MIXED_SHIFTED_CHOWS),
        ("12m45p79s556p2sEEC", Fan.MIXED_STRAIGHT),
        ("1245689m3p77sESW", Fan.PURE_STRAIGHT),
        ("23m67p45sEECC9m1pF", Fan.ALL_TYPES),
        ("[CCC]1134689m5pEE", Fan.HALF_FLUSH),
        ("[222m][777p]44sCC9m9m1p", Fan.ALL_PUNGS),
        ("6689m678p799s1m2pE", Fan.UPPER_FOUR),
        ("1155m2299p4s7sEWC", Fan.SEVEN_PAIRS),
        ("147m25p369s11pE67m", Fan.KNITTED_STRAIGHT),
        ("14m25p36sESWNC99p", Fan.LESSER_HONORS_AND_KNITTED_TILES),
        ("19m19p1sESWNCC45m", Fan.THIRTEEN_ORPHANS),
    ],
)
def test_the_default_cap_finds_the_plan_that_a_player_sees(text, fan):
    hand = Hand.parse(text)
    assert fan in {goal.fan for goal in find_goals(hand.counts, hand.melds).goals[:100]}
