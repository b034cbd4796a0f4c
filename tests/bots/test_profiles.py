"""The estimator knows no fan's points: it asks the profile."""

import pytest

from mcr_rulepack.scoring import Fan, Profile
from tests.bots.views import estimates, view


def table(hand, turn=6, **points):
    amended = {Fan[name.upper()]: value for name, value in points.items()}
    profile = Profile("amended", amended, {}, kongs_add_up=True, hog_in_any_pairs=False)
    return estimates(view(hand, profile=profile, turn=turn))


def test_it_turns_to_a_flush_when_the_profile_makes_its_straight_worthless():
    hand = "[123m]456m789m112m23p"
    assert next(iter(table(hand))) == "discard 2m"
    assert next(iter(table(hand, pure_straight=1))) in ("discard 2p", "discard 3p")


def test_a_chicken_hand_wins_and_pays_as_the_profile_says():
    hand = "[234m][678p]56s88sEE9m1p"
    low, usual, high = (table(hand, chicken_hand=points)["discard 1p"] for points in (1, 8, 24))
    assert low.win < 0.9 * usual.win
    assert high.win == pytest.approx(usual.win, rel=0.1)  # the correction is told a win's value
    assert high.win_points > usual.win_points + 3


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("[234m][678p]46s79s22pC1m", {"self_drawn": 8}),
        ("[234m][678p]46s79s22pC1m", {"edge_wait": 6, "closed_wait": 6, "single_wait": 6}),
        ("234m678p46s79s22pC1m", {"concealed_hand": 8, "fully_concealed_hand": 10}),
    ],
)
def test_a_dearer_finish_lets_a_cheap_hand_win_more_often(hand, points):
    assert table(hand, **points)["discard 1m"].win > 1.1 * table(hand)["discard 1m"].win
