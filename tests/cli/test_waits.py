"""`mcr waits`."""

import json

from click.testing import CliRunner

from mcr_rulepack.cli import main

# The 8s makes a Chicken Hand, which a self-draw spoils; the 5s makes only a Short Straight.
HAND = "[123m]456p23467sEE"


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["waits", *arguments], input=input, catch_exceptions=False)


def lines(*arguments):
    return [" ".join(line.split()) for line in run(*arguments).stdout.splitlines()]


def test_json_lists_waits_below_the_minimum_apart():
    expected = {
        "waits": [{"tile": "T8", "discard": 9, "self_draw": 2}],
        "below_minimum": [{"tile": "T5", "discard": 2, "self_draw": 3}],
    }
    assert json.loads(run(HAND, "--flowers", "1", "--json").stdout) == expected
    assert json.loads(run("--batch", "-", "--flowers", "1", input=HAND).stdout) == expected


def test_people_see_which_way_wins_and_how_far_short_the_rest_fall():
    assert lines(HAND, "--flowers", "7")[3:] == [
        "Wins on Discard Self-draw",
        "8s 8 Bamboo 15 8 discard only",
        "",
        "Below the minimum Discard Self-draw",
        "5s 5 Bamboo 8 9 6 short",
    ]
    assert "八条 8 1 仅可点和" in lines(HAND, "--lang", "zh")
    assert "9s 9 Bamboo 7 9 self-draw only" in lines("112233m456p456s9s")


def test_a_hand_that_is_not_waiting_is_no_error():
    result = run("1479m1479p1479sE")
    assert result.exit_code == 0
    assert "No tile completes this hand" in result.stdout


def test_fourteen_tiles_are_refused():
    result = run(HAND + "E")
    assert result.exit_code == 1
    assert "13 tiles" in result.stderr


def test_the_last_copy_scores_last_tile_and_a_tile_with_none_left_is_no_wait():
    hand = "[123m][456m]123p78p55s"
    assert json.loads(run(hand, "--json").stdout)["waits"] == []
    assert json.loads(run(hand, "--seen", "999p6666p", "--json").stdout) == {
        "waits": [{"tile": "B9", "discard": 9, "self_draw": 10}],
        "below_minimum": [],
    }
    shown = lines(hand, "--seen", "999p", "--seen", "6666p")
    assert {"9p 9 Dots 9 10 1 left", "No copy is left of 6p."} <= set(shown)


def test_last_tile_spoils_a_chicken_hand():
    assert json.loads(run(HAND, "--seen", "888s", "--json").stdout)["waits"] == []


def test_a_fifth_copy_on_view_is_refused():
    assert "5 copies of E held or seen" in run(HAND, "--seen", "EEE").stderr
