"""`mcr check`."""

import json

import pytest
from click.testing import CliRunner

from mcr_rulepack.cli import main
from tests.botzone.hands import CONTESTED, as_ijcai, refereed

ENTRIES = refereed(CONTESTED, {0: "PLAY W5"}, {3: "HU"}).log()
WON = json.dumps(ENTRIES)
WRONG = WON.replace("[-20, ", "[-21, ")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments):
        (tmp_path / "log").write_text(text)
        return CliRunner().invoke(main, ["check", *arguments], input=text, catch_exceptions=False)

    return run


def test_a_clean_log_exits_with_0_and_shows_the_result(run):
    result = run(WON, "log")
    assert result.stdout == "log:1: ok, player 3 wins with 12 points; -20 -8 -8 +36\n"
    assert result.exit_code == 0


def test_a_foul_is_a_clean_ending(run):
    result = run(json.dumps(refereed(CONTESTED, {0: "HU"}).log()), "-")
    assert "ok, foul: player 0 declares a win with no winning shape; -30 +10" in result.stdout
    assert result.exit_code == 0


def test_quiet_shows_only_the_step_that_goes_wrong_and_a_count(run):
    result = run(f"{WON}\n{WRONG}", "log", "--quiet")
    assert result.stdout.splitlines() == [
        "log:2: FAILED",
        "  step 4 (entry 8): the payments are [-21, -8, -8, 36] in the log, "
        "but [-20, -8, -8, 36] by the engine",
        "2 checked, 1 with problems",
    ]
    assert result.exit_code == 1


def test_json_has_a_line_for_each_hand_and_nothing_unreadable_hides_the_rest(run):
    result = run(f"{WRONG}\n{WON[:-9]}\n{WON}", "--json", "missing", "log")
    missing, wrong, cut, clean = map(json.loads, result.stdout.splitlines())
    assert [each["ok"] for each in (missing, wrong, cut, clean)] == [False, False, False, True]
    assert "missing: No such file" in missing["problems"][0]["message"]
    assert (wrong["scores"], wrong["total"]) == ([-20, -8, -8, 36], 12)
    assert (wrong["problems"][0]["step"], cut["line"], clean["problems"]) == (4, 2, [])
    assert result.exit_code == 1


def test_a_file_that_is_no_log_gets_one_line_on_stderr(run):
    result = run("hello", "log")
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "log, line 1: 'hello'" in line


def test_a_log_cannot_drive_the_terminal(run):
    assert "(\\x07\\x1b]0;x)" in run(as_ijcai(ENTRIES, match="\x07\x1b]0;x"), "log").stdout


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_several_processes_give_the_same_answers_in_the_same_order(run, options):
    text = "\n".join([WON, WRONG, "[1]", WON] * 6)
    alone, spread = (run(text, "log", "missing", jobs, *options) for jobs in ("-j1", "-j2"))
    assert (spread.output, spread.exit_code) == (alone.output, 1)
    assert "25 checked, 13 with problems" in spread.output
