"""Routes and goals take every fan's points from the profile."""

import random

import pytest

from mahjong_core.counts import unpack_counts
from mcr_rulepack.analysis import find_goals, routes
from mcr_rulepack.analysis.plans import likely_plans
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import BOTZONE, GREEN_BOOK, Fan, Profile
from tests.analysis import hands
from tests.analysis.brute_force import check_against_brute_force


def worth(fan, points):
    return Profile("changed", {fan: points}, {}, kongs_add_up=True, hog_in_any_pairs=False)


def test_a_route_is_given_up_when_its_fan_loses_its_points():
    hand = Hand.parse("[123m][456p]79s222sNN")
    assert "mixed_straight" in routes(hand).routes[0].win.fans
    assert routes(hand).distance == 1
    assert routes(hand, worth(Fan.MIXED_STRAIGHT, 1)).distance > 1


@pytest.mark.parametrize(
    ("text", "fan"),
    [
        ("[234m]888m567p34s22s", Fan.ALL_SIMPLES),
        ("[234m]888m567p35s99s", Fan.CLOSED_WAIT),
        ("[234m]888m567p34s99s", Fan.SELF_DRAWN),
        ("234888m567p34s99s", Fan.CONCEALED_HAND),
    ],
)
def test_a_small_fan_that_gains_points_becomes_a_route(text, fan):
    hand = Hand.parse(text)
    assert routes(hand).distance > 1
    found = routes(hand, worth(fan, 8))
    assert found.distance == 1
    assert fan.id in found.routes[0].win.fans


def test_a_form_without_sets_is_no_route_once_it_is_worth_too_little():
    hand = Hand.parse("1144m2277p3399sE")
    assert routes(hand).distance == 1
    assert routes(hand, worth(Fan.SEVEN_PAIRS, 1)).distance > 1


def test_plans_follow_the_fans_that_are_worth_following():
    def plans_a_short_straight(profile):
        return any([m.tile for m in plan.core] == [0, 3] for plan in likely_plans((), profile))

    def plans_all_simples(profile):
        simples = tuple(tile for tile in range(27) if 0 < tile % 9 < 8)
        return any(unpack_counts(plan.pairs) == simples for plan in likely_plans((), profile))

    assert likely_plans((), BOTZONE) == likely_plans((), GREEN_BOOK)
    assert not plans_a_short_straight(GREEN_BOOK)
    assert plans_a_short_straight(worth(Fan.SHORT_STRAIGHT, 6))
    assert not plans_all_simples(GREEN_BOOK)
    assert plans_all_simples(worth(Fan.ALL_SIMPLES, 6))
    assert len(likely_plans((), worth(Fan.REVERSIBLE_TILES, 1))) == len(likely_plans(())) - 1


def test_a_goal_is_valued_by_the_profile():
    counts = Hand.parse("12345678m234p55s").counts
    usual, changed = (
        find_goals(counts, profile=profile).goals[0]
        for profile in (GREEN_BOOK, worth(Fan.PURE_STRAIGHT, 40))
    )
    assert (changed.points - usual.points, changed.drawn - usual.drawn) == (24, 24)


@pytest.mark.parametrize(
    ("fan", "points"),
    [
        (Fan.SINGLE_WAIT, 5),
        (Fan.SELF_DRAWN, 4),
        (Fan.CONCEALED_HAND, 7),
        (Fan.CHICKEN_HAND, 1),
        (Fan.NO_HONORS, 5),
    ],
)
def test_the_nearest_goals_are_those_of_brute_force_in_a_changed_profile(fan, points):
    rng = random.Random(fan)
    for melds in [0, 1, 2, 3, 4] * 3:
        hand = hands.near(rng, melds, rng.randrange(2))
        check_against_brute_force(rng, hand, 2, [worth(fan, points)])
