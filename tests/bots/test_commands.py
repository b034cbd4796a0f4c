"""`mcr advise` and `mcr fit`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from mcr_rulepack.arena import compare
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.cli import main
from mcr_rulepack.fitting import load_tables

HAND = "12345679m234p55sE"


def mcr(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    lines = []
    compare(["efficient"], 10, jobs=1, log=lines.append)
    path = tmp_path_factory.mktemp("logs") / "hands.jsonl"
    path.write_text("".join(lines))
    return path


def test_advice_for_a_hand_is_a_table_best_first():
    lines = mcr("advise", HAND).stdout.splitlines()
    assert lines[0] == f"Hand  {HAND}"
    assert lines[2].split()[:4] == ["Move", "Points", "Rank", "Win"]
    assert lines[3].startswith("discard E")
    assert lines[3].endswith("Pure Straight, needing 8m")
    assert len(lines) == 3 + 13


def test_json_gives_each_candidate_in_codes():
    reply = json.loads(mcr("advise", "[123m]456m78m22p56sC", "--on", "9m", "--json").stdout)
    best = reply["candidates"][0]
    assert reply["on"] == "W9"
    assert [best[key] for key in ("action", "tile", "discard", "distance", "fan")] == [
        *("chow", "W7", "J1", 1, "pure_straight")
    ]
    points = [each["points"] for each in reply["candidates"]]
    assert points == sorted(points, reverse=True)


def test_only_the_left_players_discard_can_be_chowed():
    shown = mcr("advise", "[123m]456m78m22p56sC", "--on", "9m", "--from", "across", "--json")
    assert [each["label"] for each in json.loads(shown.stdout)["candidates"]] == ["pass"]


@pytest.mark.parametrize(
    "option",
    [("--seen", "8m"), ("--turn", 9), ("--seed", 1), ("--trials", 50), ("--flowers", 3)],
)
def test_options_reach_the_estimates(option):
    assert mcr("advise", HAND, *option).stdout != mcr("advise", HAND).stdout != ""


def test_any_decision_of_a_log_can_be_shown(log):
    review = mcr("advise", "--log", log, "--hand", 2, "--player", 1, "--trials", 50).stdout
    step, player, hand, *played = review.splitlines()[1].split()
    reply = json.loads(mcr("advise", "--log", log, "--hand", 2, "--step", step, "--json").stdout)
    assert (reply["player"], reply["hand"]) == (int(player), hand)
    assert reply["played"] in " ".join(played)
    assert reply["played"] in [each["label"] for each in reply["candidates"]]
    shown = mcr("advise", "--log", log, "--hand", 2, "--step", step).stdout
    assert shown.startswith(f"Step {step}: player 1 chose to {reply['played']}\nHand  {hand}")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["advise"], 2, "HAND"),
        (["advise", HAND[:-1]], 1, "this hand has 13"),
        (["advise", HAND, "--on", "1m"], 1, "14 and a discard"),
        (["advise", HAND[:-1], "--on", "12m"], 1, "expected one tile"),
        (["advise", HAND, "--seen", "555s"], 1, "only 4 exist"),
        (["advise", HAND, "--step", "3"], 2, "--step needs --log"),
        (["advise", HAND, "--log", "LOG"], 2, "HAND does not go with --log"),
        (["advise", HAND, "--tables", "LOG"], 1, "not JSON"),
        (["advise", "--log", "missing"], 1, "missing"),
        (["advise", "--log", "LOG", "--hand", "11"], 1, "fewer than 11 hands"),
        (["advise", "--log", "LOG", "--step", "0"], 1, "nobody had anything to decide at step 0"),
        (["fit", "-o", "t", "--bots", "simple,random"], 2, "one or four"),
        (["fit", "-o", "t", "--bots", "simple", "--rounds", "2"], 2, "by the estimator"),
        (["fit", "-o", "t", "LOG", "--seed", "1"], 2, "for self-play"),
    ],
)
def test_bad_input_is_explained(log, arguments, status, cause):
    result = mcr(*[log if each == "LOG" else each for each in arguments])
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def test_tables_fitted_to_logs_change_the_advice(log):
    pytest.importorskip("sklearn")
    Path("junk.jsonl").write_text("[1]\n")
    result = mcr("fit", "junk.jsonl", log, "-o", "mine.json", "--json")
    reply = json.loads(result.stdout)
    assert "Skipped junk.jsonl, line 1" in result.stderr
    assert (reply["hands"], reply["held_out"]) == (8, 2)
    assert {"readiness", "danger", "ending", "ranks"} <= set(reply["calibration"])
    assert load_tables("mine.json") != packaged_tables()
    assert mcr("advise", HAND, "--tables", "mine.json").stdout != mcr("advise", HAND).stdout


def test_self_play_gives_the_same_tables_on_any_number_of_cores():
    pytest.importorskip("sklearn")
    for jobs in 1, 2:
        result = mcr("fit", "-o", jobs, "--bots", "efficient", "--hands", 10, "-j", jobs)
        assert "Calibration on 2 other hands" in result.stdout
    assert Path("1").read_bytes() == Path("2").read_bytes()


def test_a_fit_that_fails_loses_nothing(log):
    pytest.importorskip("sklearn")
    Path("old").write_text("kept")
    assert "at least 6 hands" in mcr("fit", "-o", "old", log, "--hands", 2).stderr
    assert "would replace a log" in mcr("fit", "-o", "old", "old").stderr
    assert "no such folder" in mcr("fit", "-o", "none/t").stderr
    assert Path("old").read_text() == "kept"
