"""The Monte Carlo against chances worked out by hand, with every tile as likely as any other."""

import pytest

from mahjong_core.counts import pack_counts
from mahjong_core.method import Timeline
from mcr_rulepack import Hand
from mcr_rulepack.analysis import find_goals
from mcr_rulepack.bots.finishes import Finish
from mcr_rulepack.bots.race import Race, Trials, won
from mcr_rulepack.bots.supply import Discards, Supply
from mcr_rulepack.bots.tells import SOON
from mcr_rulepack.notation import parse_tiles

P = 1 / 8
"""Of each tile of interest, in each draw and each discard."""


def chance(hand, needs, claims, finish, turns=2, wait=3, plays=99):
    hand, needs = Hand.parse(hand), parse_tiles(needs)
    goals = find_goals(hand.counts, hand.melds).goals
    goal = next(goal for goal in goals if goal.needs == pack_counts(needs))
    weights = [P * (tile in needs) for tile in range(34)]
    weights[30] = 1 - sum(weights)
    timeline = Timeline(0, 200_000, turns)
    discards = Discards(weights, weights)
    race = Race(Trials(timeline, Supply([4] * 34, weights, discards, discards)), wait, plays)
    wins = won(race.groups(goal), claims, finish, timeline.every)
    return timeline.chance(timeline.first(wins), [1] * turns)


def about(expected):
    return pytest.approx(expected, rel=0.03)


def comes(places):
    return 1 - (1 - P) ** places


@pytest.mark.parametrize(
    ("options", "places"),
    [({}, 8), ({"wait": 0}, 5), ({"wait": 2}, 7), ({"plays": 6}, 6), ({"wait": 1, "plays": 2}, 2)],
)
def test_the_winning_tile_comes_from_anyone_while_the_wall_lasts(options, places):
    assert chance("12345679m234p55s", "8m", True, Finish.ANY, **options) == about(comes(places))


@pytest.mark.parametrize(
    ("finish", "places"), [(Finish.DRAWN, 2), (Finish.WAIT, 8), (Finish.PLAIN_DISCARD, 0)]
)
def test_a_finish_limits_the_winning_tile(finish, places):
    assert chance("12345679m234p55s", "8m", True, finish) == about(comes(places))


def either_order(first):
    """One of two tiles is had in the first turn, and the other comes in the second."""
    one, other, both = first
    both_come = 1 - 2 * (1 - P) ** 4 + (1 - 2 * P) ** 4
    return (one + other) * comes(4) - both * both_come


def test_a_chow_is_claimed_from_the_left_player_only():
    expected = either_order((comes(2), comes(2), 2 * P * P))
    assert chance("1345679m234p55sE", "28m", True, Finish.ANY) == about(expected)


def test_a_pung_is_claimed_from_anyone():
    both = 1 - 2 * (1 - P) ** 4 + (1 - 2 * P) ** 4
    expected = either_order((comes(4), comes(4), both))
    assert chance("[111m][444p]77s99sEEC", "79s", True, Finish.ANY) == about(expected)


def test_a_hand_that_stays_concealed_claims_only_its_last_tile():
    assert chance("1345679m234p55sE", "28m", False, Finish.ANY) == about(either_order((P, P, 0)))


def test_a_set_that_lacks_two_tiles_must_draw_one():
    assert chance("1234569m234p55sE", "78m", True, Finish.ANY) == about(either_order((P, P, 0)))


def test_a_second_copy_is_rarer_than_the_first():
    found = chance("[111m][444p][777s]EE9sC", "99s", True, Finish.ANY)
    assert found == about(P * comes(4) * 3 / 4)


def test_each_opponent_discards_by_the_weights_for_its_place_and_for_the_turn():
    only = [[tile == wanted for tile in range(34)] for wanted in range(5)]
    timeline = Timeline(0, 100, SOON + 2)
    supply = Supply([4] * 34, only[0], Discards(*only[1:3]), Discards(*only[3:]))
    race = Race(Trials(timeline, supply), 3, 99)
    soon, later = timeline.during(0, SOON), timeline.during(SOON, SOON + 2)
    assert [race.arrival(tile).from_left for tile in range(5)] == [0, soon, later, 0, 0]
    by_others = [race.arrival(tile).discarded.bit_count() for tile in (3, 4)]
    assert by_others == pytest.approx([100 * SOON, 200], abs=2)  # they borrow from a neighbour
