"""Ease against products worked out by hand, with every tile as likely as any other."""

import pytest

from mahjong_core.counts import pack_counts
from mahjong_core.method import Timeline
from mcr_rulepack import Hand
from mcr_rulepack.analysis import find_goals
from mcr_rulepack.bots.ease import ease_of
from mcr_rulepack.bots.finishes import Finish
from mcr_rulepack.bots.race import Race, Trials
from mcr_rulepack.bots.supply import Discards, Supply
from mcr_rulepack.notation import parse_tiles

P = 1 / 34


@pytest.mark.parametrize(
    ("hand", "needs", "claims", "finish", "expected"),
    [
        ("12345679m234p55s", "8m", True, Finish.ANY, 4 * P),
        ("12345679m234p55s", "8m", True, Finish.DRAWN, P),
        ("12345679m234p55s", "8m", True, Finish.WAIT, 4 * P),
        ("12345679m234p55s", "8m", True, Finish.PLAIN_DISCARD, 0),
        ("12345678m234p55s", "9m", True, Finish.PLAIN_DISCARD, 3 * P),
        # Either tile may be last. The other is drawn, or claimed from the left, or from anyone.
        ("1345679m234p55sE", "28m", False, Finish.ANY, 2 * P * 4 * P),
        ("1345679m234p55sE", "28m", True, Finish.ANY, 2 * 2 * P * 4 * P),
        ("[111m][444p]77s99sEEC", "79s", True, Finish.ANY, 2 * 4 * P * 4 * P),
        # A set that lacks two must draw the first, and a second copy is one of three.
        ("1234569m234p55sE", "78m", True, Finish.ANY, 2 * P * 4 * P),
        ("[111m][444p][777s]EE9sC", "99s", True, Finish.ANY, P * 4 * P * 3 / 4),
    ],
)
def test_ease_sums_the_orders_in_which_the_tiles_may_come(hand, needs, claims, finish, expected):
    hand, needs = Hand.parse(hand), pack_counts(parse_tiles(needs))
    goal = next(goal for goal in find_goals(hand.counts, hand.melds).goals if goal.needs == needs)
    even = [P] * 34
    supply = Supply([4] * 34, even, Discards(even, even), Discards(even, even))
    groups = Race(Trials(Timeline(0, 1, 1), supply), 3, 99).groups(goal)
    assert ease_of([group.ease for group in groups], claims, finish) == pytest.approx(expected)
