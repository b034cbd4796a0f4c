import pytest

from mahjong_core.method import Estimate, LeadTable, Prospect, Standing, payment

TABLE = LeadTable((-100, 0, 100), (0.1, 0.5, 0.9))


def test_a_lead_between_entries_is_interpolated():
    chances = [TABLE.chance(lead) for lead in (-999, -100, 25, 100, 999)]
    assert chances == pytest.approx([0.1, 0.1, 0.6, 0.9, 0.9])


def test_a_lead_holds_when_the_opponent_gains_less():
    assert LeadTable.from_swings([-10, 0, 10, 30], [-20, 0, 20]).chances == (0, 0.375, 0.75)


def test_rank_is_four_less_the_chances_of_finishing_ahead():
    standing = Standing(1, [0, 0, 0, 50], [TABLE] * 4)
    assert standing.rank(payment(1, [0, 0, 50, 0])) == pytest.approx(4 - 0.7 - 0.9 - 0.5)


def test_in_the_last_hand_a_tie_goes_to_the_lower_seat_or_is_shared():
    assert [Standing(seat, [0] * 4, None).rank((0,) * 4) for seat in range(4)] == [1, 2, 3, 4]
    assert Standing(0, [0] * 4, None, share_ties=True).rank((0,) * 4) == 2.5


def test_a_prospect_is_the_weighted_mean_of_its_outcomes():
    outcomes = [(3, payment(0, [8, 8, 8, 16], bonus=4)), (1, payment(3, [20, 8, 8, 8]))]
    assert Standing(0, [0] * 4, None).prospect(outcomes) == (22, 1.75)


def test_the_four_endings_share_all_the_chance():
    estimate = Estimate.combine(
        deal_ins=[(0.5, Prospect(-8, 4)), (0.2, Prospect(-10, 4))],
        wins=[(0.25, Prospect(10, 2)), (0.25, Prospect(30, 1))],
        draw_share=0.25,
        draw=Prospect(2, 2),
        other_win=Prospect(-2, 3),
    )
    assert estimate == pytest.approx((0.2, 20, 0.6, 0.05, 2, 0.15, -1.2, 3.25))


def test_rank_decides_before_points_in_a_game_and_after_them_in_a_hand():
    safe, rich, richer = (Estimate(*[0] * 6, *pair) for pair in ((1, 2), (5, 3), (6, 3)))
    assert sorted([rich, richer, safe], key=Estimate.by_rank) == [safe, richer, rich]
    assert sorted([rich, richer, safe], key=Estimate.by_points) == [richer, rich, safe]
