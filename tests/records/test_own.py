"""Our own record of a game."""

import json
from pathlib import Path

import pytest

from mcr_rulepack.botzone import LogError
from mcr_rulepack.records import read_hands

GOLDEN = Path(__file__).parents[1] / "golden" / "mcr-game-1.jsonl"


def changed(tmp_path, game=(), **first_hand):
    record = json.loads(GOLDEN.read_text().splitlines()[0]) | dict(game)
    for key, change in first_hand.items():
        record["hands"][0][key] = change(record["hands"][0][key])
    (tmp_path / "game").write_text(json.dumps(record))
    return list(read_hands(tmp_path / "game"))


def test_version_1_replays_with_its_payments():
    hands = list(read_hands(GOLDEN))
    assert [(hand.ok, hand.scores) for hand in hands] == [(True, hand.recorded) for hand in hands]
    assert [hand.end.wall.duplicate for hand in hands] == [False, False, True]
    assert hands[1].start.carried == hands[0].scores != (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"scores": lambda scores: [1, 2, 3, -6]}, "payments"),
        ({"choices": lambda choices: choices[:-1]}, "unfinished"),
        ({"choices": lambda choices: [*choices, [0, "pass"]]}, "after_the_end"),
        ({"choices": lambda choices: [[7, "win"]]}, "illegal_reply"),
    ],
)
def test_a_hand_that_the_engine_disagrees_with_has_a_problem(tmp_path, change, code):
    assert [problem.code for problem in changed(tmp_path, **change)[0].problems] == [code]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": {"version": 2}}, "later release"),
        ({"game": {"profile": "botzone"}}, "not of the kind"),
        ({"game": {"length": 1}}, "a game of 1 hands has 2"),
        ({"game": {"players": ["one"]}}, "players"),
        ({"wall": lambda wall: wall + " X1"}, "'X1' in a wall is no tile"),
        ({"wall": lambda wall: wall[3:]}, "four of each"),
        ({"dice": lambda dice: [300]}, "dice"),
    ],
)
def test_a_damaged_record_is_refused_with_its_cause(tmp_path, change, cause):
    with pytest.raises(LogError, match=cause):
        changed(tmp_path, **change)
