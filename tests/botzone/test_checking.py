"""Logs that our judge wrote replay clean, and each kind of damage is found at its step."""

import json
import random

import pytest

from mcr_rulepack.botzone import LogError, Reply, check_log, decisions, log_from_json, read_logs
from tests.botzone.hands import CONTESTED, as_ijcai, eager_hand, refereed

SEEDS = range(12)


def copied(judge):
    return json.loads(json.dumps(judge.log()))


def won():
    """Steps: 2 East draws, 3 discards, 4 North wins over a chow and a pung."""
    return copied(refereed(CONTESTED, {0: "PLAY W5"}, {1: "CHI W5 B9", 2: "PENG F4", 3: "HU"}))


def check(entries):
    return check_log(log_from_json(entries))


def found(report):
    return [(problem.step, problem.code) for problem in report.problems]


def check_text(tmp_path, text):
    (tmp_path / "log").write_text(text)
    [log] = read_logs(tmp_path / "log")
    return check_log(log)


def test_the_sample_hands_have_every_kind_of_step():
    logs = [eager_hand(seed).log() for seed in SEEDS]
    actions = {entry["output"]["display"]["action"] for log in logs for entry in log[::2]}
    assert actions >= {"CHI", "PENG", "GANG", "BUGANG", "HU", "HUANG"}


@pytest.mark.parametrize("seed", SEEDS)
def test_our_own_logs_replay_clean_in_both_formats(tmp_path, seed):
    judge = eager_hand(seed)
    for report in (check(copied(judge)), check_text(tmp_path, as_ijcai(judge.log()))):
        assert report.problems == ()
        assert (report.scores, report.total) == (judge.scores, judge.display.get("fanCnt"))
        assert [each.move for each in report.decisions] == [each.move for each in judge.decisions]


def put(entries, path, value):
    *parents, last = path
    for key in parents:
        entries = entries[key]
    entries[last] = value


def shown(step, *keys):
    return (2 * step, "output", "display", *keys)


@pytest.mark.parametrize(
    ("path", "value", "step", "code"),
    [
        (shown(3, "canHu", 3), 13, 3, "can_hu"),
        (shown(3, "canHu", 1), 8, 3, "can_hu"),
        (shown(2, "canHu"), None, 2, "can_hu"),
        (shown(2, "tileCnt", 0), 19, 2, "tiles_left"),
        (shown(4, "score", 0), -21, 4, "payments"),
        (shown(4, "fan", 0, "value"), 88, 4, "fans"),
        ((8, "output", "content", "3"), 37, 4, "payments"),
        ((4, "output", "content", "1"), "2 J3", 2, "request"),
        ((0, "output", "content", "1"), "0 1 3", 0, "request"),
    ],
)
def test_a_wrong_figure_is_found_and_the_scores_are_still_the_engines(path, value, step, code):
    entries = won()
    put(entries, path, value)
    report = check(entries)
    assert found(report) == [(step, code)]
    assert report.problems[0].where == f"entry {2 * step}"
    assert (report.scores, report.total) == ((-20, -8, -8, 36), 12)


@pytest.mark.parametrize(
    ("path", "value", "step", "code", "words"),
    [
        (shown(4, "fanCnt"), 13, 4, "total", "13 in the log, but 12 by the engine"),
        ((5, "0", "response"), "PLAY W9", 2, "illegal_reply", "player 0 replies 'PLAY W9'"),
        ((5, "0", "response"), {"x": 1}, 2, "illegal_reply", "player 0 replies ''"),
        ((7, "1", "response"), "HU", 3, "illegal_reply", "no winning shape"),
        ((3, "2", "verdict"), "TLE", 1, "illegal_reply", "TLE"),
        ((5, "0", "response"), "PLAY F1", 3, "event", "PLAY W5 by player 0, but the replies lead"),
        ((7, "3", "response"), "PASS", 4, "event", "lead to PENG F4 by player 2"),
        (shown(4, "player"), 1, 4, "event", "HU by player 1"),
        (shown(2, "player"), 1, 2, "event", "DRAW by player 0"),
        (shown(2, "tile"), "X9", 2, "event", "DRAW X9"),
        (shown(2, "tile"), "B1", 2, "fifth_copy", "player 0 gets a fifth B1"),
        (shown(1, "hand", 2, 0), "B1", 1, "fifth_copy", "player 2 gets a fifth B1"),
        (shown(4, "action"), "WH", 4, "event", "WH by player 3"),
    ],
)
def test_a_wrong_move_is_found_at_its_step(path, value, step, code, words):
    entries = won()
    put(entries, path, value)
    problem = check(entries).problems[0]
    assert (problem.step, problem.code) == (step, code)
    assert words in problem.message


@pytest.mark.parametrize(
    ("path", "value"),
    [(shown(0, "canHu"), [0] * 4), (shown(3, "canHu", 0), 9), (shown(4, "fan", 0, "name"), "?")],
)
def test_what_judges_write_differently_is_no_problem(path, value):
    entries = won()
    put(entries, path, value)
    assert check(entries).ok


@pytest.mark.parametrize("kept", range(1, 9))
def test_a_log_that_stops_early_is_unfinished(kept):
    assert found(check(won()[:kept])) == [((kept - 1) // 2, "unfinished")]


def test_nothing_may_follow_the_end():
    assert found(check(won() + won()[1:3])) == [(4, "after_the_end")]


@pytest.mark.parametrize("reply", ["PLAY W9", "HU", Reply("", "TLE")])
def test_a_foul_that_the_log_scores_as_botzone_does_is_no_problem(reply):
    entries = copied(refereed(CONTESTED, {0: reply}))
    report = check(entries)
    assert (report.ok, report.scores, report.total) == (True, (-30, 10, 10, 10), None)
    put(entries, shown(3, "player"), 1)
    assert found(check(entries)) == [(3, "event")]


def test_a_bot_may_fail_before_the_deal():
    entries = won()[:2] + copied(refereed(CONTESTED, {0: Reply("", "RE")}))[-1:]
    entries[1]["0"] = {"verdict": "RE"}
    del entries[2]["output"]["display"]["tileCnt"]
    assert check(entries).problems == ()


def test_the_log_may_blame_any_of_several_offenders():
    judge = refereed(CONTESTED)
    judge.answer(["HU", "PASS", "HU", "PASS"], blame=2)
    report = check(copied(judge))
    assert (report.ok, report.scores) == (True, (10, 10, -30, 10))


@pytest.mark.parametrize(
    ("old", "new", "line", "code"),
    [
        ("Fan 12", "Fan 13", 9, "total"),
        ("Score -20", "Score -21", 9, "payments"),
        ("Play W5", "Play W9", 7, "illegal_reply"),
        ("Hu W5", "Hu W6", 9, "tile"),
        ("PENG W5", "PENG W6", 9, "tile"),
        ("Player 0 Draw", "Player 1 Draw", 7, "event"),
        ("Score -20 -8 -8 36", "", 9, "unfinished"),
    ],
)
def test_damage_to_an_ijcai_log_is_found_at_its_line(tmp_path, old, new, line, code):
    [problem] = check_text(tmp_path, as_ijcai(won()).replace(old, new)).problems
    assert (problem.where, problem.code) == (f"line {line}", code)


def test_decisions_come_only_from_a_clean_log():
    assert [each.seat for each in decisions(log_from_json(won()))] == [0, 1, 2, 3]
    with pytest.raises(LogError, match="ends before the hand does"):
        decisions(log_from_json(won()[:6]))


def paths(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in items:
        yield (*path, key)
        if isinstance(item, dict | list):
            yield from paths(item, (*path, key))


def test_any_value_anywhere_gives_a_report_or_a_log_error():
    rng = random.Random(1)
    text = json.dumps(won())
    outcomes = set()
    for path in paths(won()):
        for value in rng.sample([None, True, 7, -1, 1.5, "", "W1", "DRAW", [], [[]], {}], 3):
            entries = json.loads(text)
            put(entries, path, value)
            try:
                outcomes.add(check(entries).ok)
            except LogError:
                outcomes.add("refused")
    assert outcomes == {True, False, "refused"}
