"""`mcr shanten`."""

import json

import pytest
from click.testing import CliRunner

from mcr_rulepack.cli import main


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["shanten", *arguments], input=stdin, catch_exceptions=False)


def test_thirteen_tiles_get_their_useful_tiles_and_unseen_copies():
    result = run("123456789m", "23p55s", "--seen", "1p", "--seen", "1p4p", "--json")
    assert json.loads(result.stdout) == {
        "hand": "123456789m23p55s",
        "shanten": 0,
        "forms": {
            "regular": 0,
            "seven_pairs": 5,
            "thirteen_orphans": 11,
            "honors_and_knitted": 8,
            "knitted_straight": 5,
        },
        "useful": ["B1", "B4"],
        "unseen": {"B1": 2, "B4": 3},
        "total_unseen": 5,
    }


def test_fourteen_tiles_get_the_table_of_discards():
    reply = json.loads(run("123456789m235p55s", "--json").stdout)
    assert "useful" not in reply
    assert len(reply["discards"]) == 13
    best = reply["discards"][0]
    assert (best["tile"], best["shanten"], best["useful"]) == ("B5", 0, ["B1", "B4"])
    assert "5p             0       8  14p" in run("123456789m235p55s").stdout


def test_people_see_the_hand_as_it_was_understood():
    lines = run("W1 W2 W3 B4 B5 T7 T7").stdout.splitlines()
    assert lines == [
        "Hand     123m45p77s",
        "Shanten  0 (ready)",
        "Forms    regular 0",
        "Useful   8 unseen: 3p(4) 6p(4)",
    ]


def test_riichi_has_three_forms_and_a_tenhou_link():
    reply = json.loads(run("456p111m246s1157z", "--rules", "riichi", "--json").stdout)
    assert list(reply["forms"]) == ["regular", "seven_pairs", "thirteen_orphans"]
    output = run("456p111m246s1157z", "--rules", "riichi").stdout
    assert "https://tenhou.net/2/?q=111m456p246s1157z\n" in output


def test_a_seed_makes_random_hands_repeatable():
    assert run("random", "--seed", "1").stdout == run("RANDOM", "--seed", "1").stdout
    assert run("random", "--seed", "1").stdout != run("random", "--seed", "2").stdout


def test_the_console_goes_on_after_a_bad_hand_and_stops_at_quit():
    result = run(stdin="\ufeff55p\n\n# a note\n12x\nrandom\nquit\n1m\n")
    assert result.stdout.count("Hand ") == 2
    assert "-1 (complete)" in result.stdout
    assert result.stderr.startswith("Error: ")
    assert result.exit_code == 1


def test_the_console_refuses_an_endless_or_undecodable_line_once():
    result = run(stdin=b"1" * 100_000 + b"\n\xff\xfe\x1b\n1m\n")
    assert len(result.stderr.splitlines()) == 2
    assert "\x1b" not in result.stderr
    assert result.stdout.count("Hand ") == 1


def test_a_batch_gets_one_line_for_each_hand():
    result = run("--batch", "-", stdin='1m\n11111m\n{"hand": "55p", "riichi": -1}\n')
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [reply.get("shanten") for reply in replies] == [0, None, -1]
    assert replies[1]["error"]["code"] == "five_copies"
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["123m"], 1, "3 tiles"),
        (["11m", "--seen", "111m"], 1, "5 copies of 1m"),
        (["11m", "--seen", "1x"], 1, "1x"),
        (["1m", "--batch", "-"], 2, "not both"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, status, cause):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr
