"""`mcr arena`."""

import json
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from mcr_rulepack.arena import compare
from mcr_rulepack.bots import Estimator
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.cli import main
from mcr_rulepack.fitting import save_tables


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mcr(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_json_has_the_results_with_the_timings_apart():
    shown = json.loads(
        mcr("arena", "efficient", "simple", "-n5", "--seed=2", "-j1", "--json").stdout
    )
    expected = compare(["efficient", "simple"], 8, seed=2, jobs=1).to_json()
    assert [each["name"] for each in shown["timings"]] == ["efficient", "simple"]
    assert shown | {"timings": None} == expected | {"timings": None}


@pytest.mark.parametrize("name", ["hands.jsonl", "hands.jsonl.gz"])
def test_mcr_check_accepts_the_logs(name):
    assert mcr("arena", "random", "simple", "-n4", "--log", name).exit_code == 0
    assert mcr("check", "-q", name).stdout == "4 checked, all clean\n"


def test_a_log_never_replaces_a_file():
    Path("old").write_text("precious")
    result = mcr("arena", "simple", "--log", "old")
    assert (result.exit_code, Path("old").read_text()) == (1, "precious")
    assert "old: File exists" in result.stderr


def test_the_table_shows_a_programs_foul_as_plain_text():
    command = "text:" + shlex.join([sys.executable, "-IS", "-c", "raise SystemExit('\x1b[2Jno')"])
    lines = mcr("arena", command, "simple", "-n8", "-j1").stdout.splitlines()
    assert lines[2].split()[:5] == ["simple", "3", "+10.00", "±", "0.00"]
    assert lines[-1].endswith("RE at seed 0 wall 0 seating 0: it ended with status 1: \\x1b[2Jno")
    assert all(line.isprintable() for line in lines)


def test_progress_goes_to_stderr(monkeypatch):
    monkeypatch.setattr("mcr_rulepack.cli.arena._SECONDS_BETWEEN_LINES", 0)
    assert mcr("arena", "simple", "-n1").stderr == "1 of 1 hands; simple +0.00\n"
    assert mcr("arena", "simple", "-n1", "--quiet").stderr == ""


def test_an_interrupted_run_shows_what_was_played_and_keeps_its_logs(monkeypatch):
    def interrupt(results):
        raise KeyboardInterrupt

    monkeypatch.setattr("mcr_rulepack.cli.arena._SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr("mcr_rulepack.cli.arena._lead", interrupt)
    result = mcr("arena", "simple", "-j1", "--json", "--log", "part.gz")
    assert (result.exit_code, json.loads(result.stdout)["hands"]) == (130, 1)
    assert mcr("check", "part.gz").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["eficient"], 1, "'eficient' is neither a built-in bot nor a command"),
        (["text:"], 1, "empty"),
        (["estimator:none.json"], 1, "none.json"),
        (["simple"] * 5, 2, "four players"),
        (["--hands", "0"], 2, "--hands"),
        (["--jobs", "2", "--scheduler", "unused"], 2, "not both"),
        (["--log", "no/such/folder"], 1, "No such file"),
    ],
)
def test_bad_arguments_are_refused_before_any_play(arguments, status, cause):
    result = mcr("arena", *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def test_the_estimator_plays_with_the_tables_in_a_file(monkeypatch):
    tables = replace(packaged_tables(), self_draw=0.125)
    save_tables(tables, Path("mine.json"))
    entered = []
    monkeypatch.setattr(
        "mcr_rulepack.cli.arena.compare", lambda each, *_, **__: entered.extend(each)
    )
    assert mcr("arena", "estimator:mine.json", "estimator").exit_code == 0
    assert entered == [("estimator:mine.json", Estimator(tables)), "estimator"]
