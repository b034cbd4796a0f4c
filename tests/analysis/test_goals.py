"""The goal search, against exchanging tiles one by one and asking the scorer."""

import random
from collections import Counter

import pytest

from mahjong_core.counts import ONE, count_of, pack_counts, unpack_counts
from mahjong_core.tiles import KNITS
from mcr_rulepack.analysis import find_goals, mcr_shanten, unseen_counts
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import BOTZONE, GREEN_BOOK, Fan, qualifying_points, winning_tiles
from tests.analysis import hands

NO_CAP = 10**9


def points(hand, target, tile, profile, self_draw):
    context = hand.context._replace(self_draw=self_draw)
    return qualifying_points(target - ONE[tile], hand.melds, tile, context, profile)


def wins(hand, target, tile, profile):
    return any(points(hand, target, tile, profile, drawn) >= 8 for drawn in (True, False))


def brute_force(hand, profile, available, distance):
    """(needs, surplus) for each way to win with exactly that many tiles, the last included."""
    if len(hand.concealed) % 3 == 1:
        states = {(0, 0)}
    else:
        states = {(0, ONE[tile]) for tile in hand.concealed}
    for left in reversed(range(1, distance)):
        drawn = {
            (needs + ONE[tile], surplus)
            for needs, surplus in states
            for tile in range(34)
            if count_of(available - needs, tile)
        }
        states = {
            (needs, surplus + ONE[tile])
            for needs, surplus in drawn
            if mcr_shanten(hand.counts + needs - surplus) < left
            for tile in unpack_counts(hand.counts - surplus)
            if not count_of(needs, tile)
        }
    return {
        (needs + ONE[tile], surplus)
        for needs, surplus in states
        for waiting in [hand.counts + needs - surplus]
        for mask in [winning_tiles(waiting)]
        for tile in range(34 if mask else 0)
        if mask >> tile & 1
        and count_of(available - needs, tile)
        and wins(hand, waiting + ONE[tile], tile, profile)
    }


def redraws(needs, surplus):
    return set(unpack_counts(needs)) & set(unpack_counts(surplus))


def check_against_brute_force(rng, hand, farthest):
    profile = rng.choice([GREEN_BOOK, BOTZONE])
    kept = rng.choice([1, 1, 0.6])
    available = pack_counts(t for t in unpack_counts(unseen_counts(hand)) if rng.random() < kept)
    arguments = (hand.counts, hand.melds, hand.context, profile, available)
    found = find_goals(*arguments, slack=1, steps=NO_CAP)
    assert found.exact
    for distance in range(1, min(farthest, found.distance or farthest) + 1):
        expected = brute_force(hand, profile, available, distance)
        ours = {(goal.needs, goal.surplus) for goal in found.goals if goal.distance == distance}
        assert bool(ours) == bool(expected), hand
        assert ours <= expected, hand
        # A form without sets gives only its nearest hands, and here that may be the hand itself.
        if hand.melds or mcr_shanten(hand.counts) >= 0:
            assert {goal for goal in expected if not redraws(*goal)} <= ours, hand
    starved = find_goals(*arguments, steps=0, prove=farthest)
    if (found.distance or 99) <= farthest:
        assert (starved.distance, starved.exact) == (found.distance, True), hand
    return found.distance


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
            assert any(wins(hand, target, tile, profile) for tile in needs)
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
