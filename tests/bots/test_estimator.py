"""The estimator's choices and figures."""

import dataclasses

import pytest

from mahjong_core.melds import Meld, MeldKind
from mahjong_core.method import Logistic, Tree
from mcr_rulepack.bots import BOTS, Estimator
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.errors import McrError
from mcr_rulepack.play import PASS, WIN, Game, Rules, Schedule, Wall, apply, deal
from mcr_rulepack.scoring import BOTZONE
from tests.bots.views import estimates, view

estimator = BOTS["estimator"]
LUCK = 0.005
"""More than is left to a hand that needs the likes of Last Tile Claim."""


def best(*arguments, **options):
    return next(iter(estimates(view(*arguments, **options))))


def test_it_is_the_default_bot():
    assert next(iter(BOTS)) == "estimator"


def test_a_legal_win_is_taken_even_if_it_cannot_lift_the_rank():
    behind = view("123456789m234p5s", on="5s")._replace(
        scores=(-300, 100, 100, 100), hand_number=15, hands=16
    )
    assert estimator(behind, 0).move == WIN
    label, figures = next(iter(estimates(behind).items()))
    assert (label, figures.win, figures.rank) == ("win", 1, 4)
    assert figures.points == behind.points() + 24


def test_every_discard_claim_and_kong_is_a_candidate():
    assert set(estimates(view("[111p][999s]45556mEE", on="5m"))) == {
        "pass",
        "kong 5m",
        *(f"pung 5m, discard {tile}" for tile in ("4m", "5m", "6m", "E")),
        *(f"chow 456m, discard {tile}" for tile in ("5m", "E")),
    }
    assert set(estimates(view("[111p][999s]5555mEEC1p"))) == {
        "concealed kong 5m",
        "added kong 1p",
        *(f"discard {tile}" for tile in ("5m", "1p", "E", "C")),
    }


@pytest.mark.parametrize(
    ("hand", "options", "choice"),
    [
        ("[123m]456p4678sCCEN", {}, ("discard E", "discard N", "discard 4s")),
        ("1133m5577p22sEEC9s", {"seen": "CC"}, "discard C"),  # Seven Pairs
        ("19m19p19sESWNCF5m1m", {}, "discard 5m"),  # Thirteen Orphans
        ("147m258p36sESWNC5m", {}, "discard 5m"),  # Honors and Knitted Tiles
        ("147m258p36sCCC99m5s", {}, "discard 5s"),  # Knitted Straight
        ("[123m]456m78m22p56sC", {"on": "9m"}, "chow 789m, discard C"),
        ("[111m]44p77s99sEEC5m", {"on": "7s", "source": 1}, "pung 7s"),
        ("234m567p3467s88pC", {"on": "8p", "source": 2}, "pass"),  # it would lose its fans
        ("[111m][444p]777s99sEE", {"on": "7s"}, "kong 7s"),
        ("[111m][444p]777s99sEE1m", {}, "added kong 1m"),
        ("[111m][444p]7777s99sEE", {}, "concealed kong 7s"),
    ],
)
def test_it_makes_the_plain_choices(hand, options, choice):
    assert best(hand, **options).startswith(choice)


def test_a_wait_under_eight_points_is_not_taken_for_ready():
    # Without 9m the hand waits on 2s or 5s for three points. Without 4s it is a straight's 8m away.
    assert best("[123m]456m79m34s55pE3s") != "discard 9m"
    worthless = estimates(view("[123m][567p]789s34s55pE", turn=21))["discard E"]
    assert worthless.win < LUCK


def test_a_wait_that_only_wins_by_self_draw_is_worth_less_often_and_more():
    drawn_only = estimates(view("[234m]345p456s78s" + "EEC", turn=19))["discard C"]
    any_way = estimates(view("[234m]345p456s78s" + "99pC", turn=19))["discard C"]
    assert 0 < drawn_only.win < any_way.win / 2
    assert drawn_only.win_points > any_way.win_points


def test_the_last_tile_of_its_kind_can_make_the_minimum():
    hand = "[123m][456m]678p79s55pE"  # All Chows, Short Straight and a closed wait
    assert estimates(view(hand, seen="88s", turn=21))["discard E"].win < LUCK
    assert estimates(view(hand, seen="888s", turn=21))["discard E"].win > LUCK


def test_chances_fall_as_tiles_go_and_turns_pass():
    def win(**options):
        return estimates(view("12345679m234p55sE", **options))["discard E"].win

    assert win(turn=8) > win(turn=8, seen="888m") > win(turn=20, seen="888m") > 0


def test_between_useless_tiles_it_lets_the_safer_go_first():
    found = estimates(view("1234569m234p5s5pEN", seen="NN", turn=15))
    assert 0 < found["discard N"].deal_in < found["discard 5s"].deal_in


def test_open_melds_make_an_opponent_a_threat():
    quiet = view("1234569m234p5s5pEN", turn=10)
    melds = tuple(Meld(MeldKind.CHOW, tile) for tile in (9, 15, 24))
    threatened = quiet._replace(melds=((), melds, (), ()))
    calm, alarmed = (estimates(each)["discard 5s"] for each in (quiet, threatened))
    assert alarmed.deal_in > calm.deal_in
    assert alarmed.win < calm.win


def test_its_own_tables_can_be_replaced():
    tables = packaged_tables()
    certain = dict.fromkeys(("readiness", "danger"), Tree((0.5,)))
    certain["reader"] = dataclasses.replace(tables.reader, deal_in=Logistic(0, {"tree": 1}))
    found = estimates(view("1234569m234p5s5pEN"), tables=dataclasses.replace(tables, **certain))
    assert found["discard N"].deal_in == pytest.approx(1 - 0.75**3)


def test_a_game_is_played_for_rank_and_a_single_hand_for_points():
    # The quick hand is worth more on average, but only the flush would lift East from last place.
    hand = view("[123m]456m789m112m23p", turn=5)
    last = hand._replace(scores=(-90, 30, 30, 30), hand_number=15, hands=16)
    for seat_view, key in (hand, lambda e: -e.points), (last, lambda e: e.rank):
        figures = [key(each) for each in estimates(seat_view).values()]
        assert figures == pytest.approx(sorted(figures))
    assert str(estimator(hand, 0).move) == "discard 2m"
    assert str(estimator(last, 0).move) in ("discard 2p", "discard 3p")
    assert estimator(last, 0).reasons[-1].startswith("The most points go with discard 2m (+")
    assert not any("played for rank" in reason for reason in estimator(hand, 0).reasons)


def test_a_lead_counts_for_more_as_the_game_goes_on():
    def rank(number):
        ahead = view("1234569m234p5s5pEN")._replace(
            scores=(150, -50, -50, -50), hand_number=number, hands=16
        )
        return estimates(ahead)["discard N"].rank

    assert 2.5 > rank(1) > rank(8) > rank(14) > rank(15) == pytest.approx(1)


def test_the_seed_alone_decides_the_figures():
    hand = view("123m345p2478sCCEN")
    assert estimator(hand, 5) == estimator(hand, 5) != estimator(hand, 6)


def play(state, bot, views):
    while state.outcome is None:
        seat = next(seat for seat in range(4) if state.legal_moves(seat))
        advice = bot(views(state, seat), state.decision)
        for _, figures in advice.estimates:
            ends = [figures[name] for name in ("win", "deal_in", "draw", "other_win")]
            assert min(ends) >= 0
            assert sum(ends) == pytest.approx(1)
            assert 1 <= round(figures["rank"], 6) <= 4
        step = apply(state, seat, advice.move)
        assert step.violation is None
        state = step.state
    return state.outcome


@pytest.mark.parametrize("hands", [2, pytest.param(40, marks=pytest.mark.slow)])
def test_its_moves_are_legal_and_its_chances_add_up_in_both_games(hands):
    quick = Estimator(trials=100, steps=200)
    for n in range(hands // 2):
        duplicate = deal(Wall.shuffled(n, duplicate=True), Rules(BOTZONE))
        play(duplicate, quick, lambda state, seat: state.view(seat))
        game = Game.start(Schedule(), bytes([n]) * 32)
        play(game.hand, quick, lambda state, seat, game=game: game.with_hand(state).view(seat))


def test_the_last_discard_of_the_wall_has_no_future():
    state = deal(Wall.shuffled(3, duplicate=True), Rules(BOTZONE))
    for figures in estimates(state.view(0)._replace(piles=(0, 0, 0, 0))).values():
        assert (figures.win, figures.other_win) == (0, 0)


def test_a_forced_pass_is_not_weighed():
    assert estimator(view("123m345p2478sCCE", on="9m", source=1), 0)[::2] == (PASS, ())


def test_it_refuses_what_it_cannot_do():
    with pytest.raises(McrError, match="trials"):
        Estimator(trials=0)
    with pytest.raises(McrError, match="no move"):
        estimator(deal(Wall.shuffled(0)).view(1), 0)
