"""The judge says what Botzone's says, and ends a hand on any foul."""

import pytest

from mcr_rulepack.botzone import Judge, Reply, format_reply
from mcr_rulepack.errors import StateError
from mcr_rulepack.play import Act, Move, Wall
from tests.botzone.hands import CONTESTED, PASSES, refereed, wall_of

DISCARD = {0: "PLAY W5"}


def test_a_hand_opens_with_seats_the_deal_and_a_draw_that_only_east_sees():
    judge = Judge(CONTESTED, 2)
    assert judge.requests == ("0 0 2", "0 1 2", "0 2 2", "0 3 2")
    judge.answer(PASSES)
    assert judge.requests[0] == "1 0 0 0 0 W5 B1 B1 B1 B1 T1 T9 F1 F2 F3 F4 J1 J2"
    assert judge.legal_replies(0) == ("PASS",)
    judge.answer(PASSES)
    assert judge.requests == ("2 J3", "3 0 DRAW", "3 0 DRAW", "3 0 DRAW")
    assert judge.display["tileCnt"] == [20, 21, 21, 21]


def test_a_discard_is_announced_to_all_with_what_each_could_win():
    judge = refereed(CONTESTED, DISCARD)
    assert judge.requests == ("3 0 PLAY W5",) * 4
    assert judge.display["canHu"] == [-4, -3, -3, 12]


@pytest.mark.parametrize(
    ("claims", "request_"),
    [
        ({}, "3 1 DRAW"),
        ({1: "CHI W5 B9"}, "3 1 CHI W5 B9"),
        ({1: "CHI W5 B9", 2: " PENG  F4 "}, "3 2 PENG F4"),
    ],
)
def test_the_strongest_claim_is_announced_with_its_discard(claims, request_):
    assert refereed(CONTESTED, DISCARD, claims).requests[0] == request_


def test_a_win_beats_other_claims_and_is_paid():
    judge = refereed(CONTESTED, DISCARD, {1: "CHI W5 B9", 2: "PENG F4", 3: "HU"})
    assert (judge.finished, judge.requests, judge.scores) == (True, (), (-20, -8, -8, 36))
    assert {"cnt": 1, "name": "嵌张", "value": 1} in judge.display["fan"]
    assert judge.log()[-1]["output"]["command"] == "finish"
    with pytest.raises(StateError, match="finished"):
        judge.answer(PASSES)


def test_a_kong_hides_its_tile_and_takes_a_round_of_passes_before_the_draw():
    judge = refereed(CONTESTED, {0: "GANG B1"})
    assert judge.requests == ("3 0 GANG",) * 4
    assert (judge.display["tileCnt"][0], judge.legal_replies(0)) == (20, ("PASS",))
    judge.answer(PASSES)
    assert (judge.requests[0][0], judge.display["tileCnt"][0]) == ("2", 19)


@pytest.mark.parametrize(
    ("rounds", "seat", "code", "reason"),
    [
        ([{}], 0, "WA", "may only GANG B1, PLAY W5/"),
        ([{0: "PLAY W9"}], 0, "WA", "'PLAY W9'"),
        ([{0: "HU"}], 0, "WH", "no winning shape"),
        ([{**DISCARD, 2: "HU"}], 2, "WA", "may only PASS"),
        ([{0: Reply("PLAY W5", "TLE")}], 0, "TLE", "failed"),
        ([{0: "nonsense", 3: Reply("", "RE")}], 3, "RE", "failed"),
        ([DISCARD, {0: "HU"}], 0, "WA", "may only PASS"),
        ([DISCARD, {1: "HU"}], 1, "WH", "no winning shape"),
        ([DISCARD, {2: "GANG"}], 2, "WA", "may only PENG"),
        ([DISCARD, {2: "PENG W5"}], 2, "WA", "may only PENG"),
        ([DISCARD, {3: "CHI W5 B4"}], 3, "WA", "may only HU, PASS"),
        ([DISCARD, {1: "CHI W5 W4"}], 1, "WA", "may only CHI W5"),
        ([DISCARD, {1: "PENG W4", 2: "PENG F4"}], 1, "WA", "may only CHI W5"),
        ([DISCARD, {1: "HU", 3: "HU"}], 1, "WH", "no winning shape"),
        ([DISCARD, {0: "PENG W4", 3: "HU"}], 0, "WA", "may only PASS"),
        ([DISCARD, {2: "PENG F4", 3: Reply("", "TLE")}], 3, "TLE", "failed"),
        ([{0: "GANG B1"}, {0: "PLAY W5"}], 0, "WA", "may only PASS"),
    ],
)
def test_a_foul_costs_thirty_and_ends_the_hand(rounds, seat, code, reason):
    judge = refereed(CONTESTED, *rounds)
    assert judge.foul[:2] == (seat, code) == (judge.display["player"], judge.display["action"])
    assert reason in judge.foul.reason
    assert judge.scores == tuple(-30 if other == seat else 10 for other in range(4))


def test_a_winning_shape_under_the_minimum_is_a_false_win():
    wall = wall_of("123m 567m 234p 78s NN 9s", "", "", "")
    assert refereed(wall, {0: "HU"}).foul == (
        0,
        "WH",
        "player 0 declares a win with only 4 of 8 points",
    )


def test_decisions_include_outranked_claims_passes_and_the_discard_after_a_claim():
    judge = refereed(CONTESTED, DISCARD, {1: "CHI W5 B9", 2: "PENG F4"})
    assert [(each.step, each.seat, str(each.move)) for each in judge.decisions] == [
        (2, 0, "discard 5m"),
        (3, 1, "chow 456m"),
        (3, 2, "pung 5m"),
        (3, 3, "pass"),
        (3, 2, "discard N"),
    ]
    assert all(move in state.view(seat).legal_moves() for _, state, seat, move in judge.decisions)


def test_misuse_is_refused():
    with pytest.raises(StateError, match="duplicate wall"):
        Judge(Wall.shuffled(1))
    with pytest.raises(StateError, match="four bots"):
        Judge(CONTESTED).answer("PASS")
    with pytest.raises(ValueError, match="pung"):
        format_reply(Move(Act.PUNG, 4))


@pytest.mark.parametrize(
    ("replies", "action", "player"),
    [
        ({1: "CHI F2 W1", 3: "HU"}, "HU", 3),
        ({2: "GANG", 3: "HU"}, "HU", 3),
        ({1: "CHI W5 W4", 2: "PENG F4"}, "PENG", 2),
        ({2: "PENG F4", 3: "GANG"}, "PENG", 2),
    ],
)
def test_an_illegal_claim_that_a_valid_one_outranks_is_never_looked_at(replies, action, player):
    judge = refereed(CONTESTED, DISCARD, replies)
    assert judge.foul is None
    assert (judge.display["action"], judge.display["player"]) == (action, player)
