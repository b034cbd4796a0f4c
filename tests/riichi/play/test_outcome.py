"""Who pays whom."""

import pytest

from riichi_rulepack.play import Ending, Outcome, Rules, Standing
from tests.riichi.table import JUNK, ON_3M, dealt, played, yaku

DRAGONS = "0 P; 1 pon:P,P; 1 E; 2 N; 3 N; 0 F; 1 pon:F,F; 1 S; 2 N; 3 C; 1 pon:C,C; 1 W"
"""Seat 3 feeds the third dragon."""


def dragons(draws):
    hands = "PF", "PPFFCC23m99pESW", "", "C"
    standing = Standing(honba=2)
    return dealt(*hands, draws=f"4pNN4pN4p{draws}", standing=standing, indicators="7s", ura="")


@pytest.mark.parametrize(
    ("ready", "payments"),
    [
        ((), (0, 0, 0, 0)),
        ((2,), (-1000, -1000, 3000, -1000)),
        ((0, 3), (1500, -1500, -1500, 1500)),
        ((0, 1, 2), (1000, 1000, 1000, -3000)),
        ((0, 1, 2, 3), (0, 0, 0, 0)),
    ],
)
def test_those_who_are_noten_share_a_payment_of_3000(ready, payments):
    assert Outcome(Standing(honba=3), Ending.EXHAUSTED, ready=ready).payments == payments


def test_two_nagashi_mangan_are_both_paid():
    outcome = Outcome(Standing(), Ending.NAGASHI_MANGAN, nagashi=(0, 1))
    assert outcome.payments == (8000, 4000, -6000, -6000)


def test_on_a_self_draw_the_dealer_pays_double_and_each_pays_a_third_of_the_honba():
    hand = dealt("", ON_3M[0], draws="NNPPP3m", standing=Standing(0, 2, 1))
    outcome = played(hand, "0 N; 1 N; 2 P; 3 P; 0 P; 1 win").outcome
    assert outcome.wins[0].value[1:3] == (3, 30)
    assert outcome.payments == (-2200, 5600, -1200, -1200)


def test_four_han_thirty_fu_is_not_rounded_up():
    hand = played(dealt(JUNK, "23456789m234p33s", draws="1m", indicators="1p"), "0 1m; 1 win")
    assert (hand.outcome.wins[0].value[1:3], hand.outcome.payments[1]) == ((4, 30), 7700)


def test_a_red_five_is_a_han_and_without_red_fives_no_five_is():
    red = dealt(JUNK, "12406789m123p11s", draws="3m")
    assert yaku(played(red, "0 3m; 1 win")) == {"Ittsu": 2, "Aka Dora": 1}
    plain = dealt(JUNK, "345555m67m123pPP", draws="P", rules=Rules(red_fives=False))
    assert yaku(played(plain, "0 P; 1 win")) == {"Yakuhai (haku)": 1}


def test_yakuman_add_up_but_none_is_double():
    hand = played(dealt("C", "EEESSSWWWNNNC"), "0 C; 1 win")
    assert (hand.outcome.wins[0].value.yakuman, hand.outcome.payments[1]) == (3, 96_000)


def test_thirteen_han_or_more_are_one_yakuman():
    hand = dealt("", "2233445566778p", draws="NN8p", indicators="7p", ura="1p")
    hand = played(hand, "0 N; 1 riichi; 1 N; 2 8p; 1 win")
    assert hand.outcome.wins[0].value.han > 13
    assert hand.outcome.payments == (0, 32_000, -32_000, 0)


def test_the_liable_player_pays_all_of_a_self_draw():
    hand = played(dragons("5p5p6p1m"), f"{DRAGONS}; 2 5p; 3 5p; 0 6p; 1 win")
    assert hand.outcome.payments == (0, 32_600, 0, -32_600)


def test_the_liable_player_pays_half_of_a_ron_and_the_honba():
    hand = played(dragons("1m"), f"{DRAGONS}; 2 1m; 1 win")
    assert hand.outcome.payments == (0, 32_600, -16_000, -16_600)


def test_a_liable_discarder_pays_it_all():
    hand = played(dragons("5p1m"), f"{DRAGONS}; 2 5p; 3 1m; 1 win")
    assert hand.outcome.payments == (0, 32_600, 0, -32_600)


def test_nobody_is_liable_if_the_last_set_is_a_closed_kan():
    hand = dealt(
        "PF", "PPFFCCC23m99pES", draws="4pNN4pNN4pC", replacements="1m", indicators="7s", ura=""
    )
    moves = "0 P; 1 pon:P,P; 1 E; 2 N; 3 N; 0 F; 1 pon:F,F; 1 S; 2 N; 3 N; 0 4p"
    hand = played(hand, f"{moves}; 1 closed_kan:C,C,C,C; 1 win")
    assert hand.outcome.payments == (-16_000, 32_000, -8000, -8000)


def test_liability_for_four_winds_covers_a_second_yakuman_too():
    hand = dealt("ESWN", "EESSWWNNP1234m", draws="1p1p1p1p2p2p2p2p3p3pP")
    moves = [
        f"0 {wind}; 1 pon:{wind},{wind}; 1 {rank}m; 2 {after}; 3 {then}"
        for wind, rank, after, then in zip(
            "ESW", (1, 2, 3), ("1p", "2p", "2p"), ("1p", "2p", "3p"), strict=True
        )
    ]
    hand = played(hand, ";".join([*moves, "0 N; 1 pon:N,N; 1 4m; 2 P; 1 win"]))
    assert hand.outcome.payments == (-32_000, 64_000, -32_000, 0)
