"""A user's own bot, named as module:function."""

import json
import pickle
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mcr_rulepack import McrError
from mcr_rulepack.arena import compare
from mcr_rulepack.cli import bot_names, main

MODULE = """
from mcr_rulepack.bots import Advice
choose = lambda view, seed: Advice(view.legal_moves()[-1])
number = 3
"""
REQUESTS = ["0 0 1", "1 0 0 0 0 W1 W2 W3 W5 W6 T2 T3 T4 B7 B8 B9 J1 J1", "2 F4"]


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each not in ("", ".")])
    Path("mine.py").write_text(MODULE)
    Path("broken.py").write_text("1 / 0")
    yield
    sys.modules.pop("mine", None)
    bot_names._import.cache_clear()


def mcr(*arguments, text=None):
    return CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)


@pytest.mark.parametrize("name", ["mine:choose", "mine.py:choose"])
def test_mcr_bot_plays_a_function_from_the_current_folder(name):
    result = mcr("bot", "--bot", name, text=json.dumps({"requests": REQUESTS}))
    assert result.stdout == '{"response": "PLAY J1"}\n'


def test_the_arena_seats_a_function_on_several_cores():
    shown = json.loads(mcr("arena", "mine:choose", "simple", "-n8", "-j2", "--json").stdout)
    expected = compare([("mine:choose", sys.modules["mine"].choose), "simple"], 8, jobs=1)
    assert shown["standings"] == expected.to_json()["standings"]


def test_a_function_that_cannot_be_pickled_travels_by_name():
    bot = bot_names.ImportedBot("mine:choose")
    assert pickle.loads(pickle.dumps(bot)) == bot


@pytest.mark.parametrize("command", [["arena"], ["bot", "--bot"]])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nobody:choose", "No module named 'nobody'"),
        ("mine:chose", "has no attribute 'chose'"),
        ("mine:number", "not a function"),
        ("broken:choose", "ZeroDivisionError"),
    ],
)
def test_a_name_that_gives_no_bot_is_refused_in_one_line(command, name, cause):
    result = mcr(*command, name)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, name in line, cause in line) == (1, True, True)


def test_only_the_command_line_imports():
    with pytest.raises(McrError, match="no bot is called"):
        compare(["mine:choose"], 1)
    mcr("arena", "simple", "-n1", "--log", "hand.json")
    Path("named.json").write_text(Path("hand.json").read_text().replace("simple", "mine:choose"))
    assert mcr("check", "named.json").exit_code == 0
    assert "mine" not in sys.modules
