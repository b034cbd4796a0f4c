"""`mcr advise` for a real position: the opponents' melds and discards, goals and other bots."""

import json

import pytest
from click.testing import CliRunner

from mahjong_spi import Figure
from mcr_rulepack import Hand
from mcr_rulepack.bots import Opponent, view_of
from mcr_rulepack.cli import main
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.play import Act

HAND = "123m456s5p789s22mEN"
FLUSH = "[123p][777p][CCC] 9m1s4m6s8m2s"


def run(*arguments):
    return CliRunner().invoke(main, ["advise", *arguments], catch_exceptions=False)


def deal_ins(*more):
    answer = json.loads(run(HAND, "--turn", "8", "--trials", "20", "--json", *more).stdout)
    return {each["discard"]: each["deal_in"] for each in answer["candidates"]}


@pytest.mark.parametrize("place", ["--left", "--across", "--right"])
def test_a_flush_on_the_table_makes_its_suit_dangerous_until_its_player_lets_the_tile_go(place):
    against_flush = deal_ins(place, FLUSH)["B5"]
    assert against_flush > deal_ins()["B5"]
    assert against_flush > 2 * deal_ins(place, f"{FLUSH} 5p")["B5"]


def test_each_opponent_sits_in_their_place_with_their_discards_in_order():
    hand = Hand.parse("123m456s789s22mEN|ES0000")
    left, right = Opponent.parse("吃123饼 九万一条"), Opponent.parse("[9999p] C")
    view = view_of(hand, offered=parse_tiles("F")[0], left=left, right=right)
    assert (view.melds[0], view.melds[3]) == (left.melds, ())
    assert (view.rivers[0], view.rivers[2]) == (parse_tiles("9m1sF"), parse_tiles("C"))
    thrown = [each.tile for each in view.history if each[:2] == (Act.DISCARD, 0)]
    assert tuple(thrown) == view.rivers[0]
    assert [meld.exposed for meld in view.melds[2]] == [True]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--left", "[222m]"], "6 copies of 2m"),
        (["--left", "EE", "--right", "E", "--seen", "E"], "5 copies of E"),
        (["--across", "[123p]" * 4 + "[999m]"], "--across: a player has at most 4 melds"),
        (["--right", "[124p]"], "--right: '[124p]', at character 1"),
        (["--left", "123456789p", "--turn", "2"], "cannot have made 9 discards by turn 2"),
        (["--left", "123456789p" * 3], "than the wall could have given"),
        (["--left", "1p 自摸"], "only melds and discards"),
    ],
)
def test_a_position_that_cannot_be_is_refused_in_one_line(more, cause):
    result = run(HAND, *more)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr


def test_the_goal_is_named_with_the_tiles_that_it_needs():
    words = ["12345679m234p55sE", "--trials", "50"]
    assert json.loads(run(*words, "--json").stdout)["candidates"][0]["needs"] == ["W8"]
    heading, best = run(*words).stdout.splitlines()[2:4]
    assert "Other wins  Goal" in heading
    assert best.endswith("Pure Straight, needing 8m")


def test_only_what_cannot_happen_shows_as_no_chance():
    chance = Figure("win", "Win", unit="chance")
    assert [chance.format(each) for each in (0, 1e-6, 0.0006)] == ["0.0%", "<0.1%", "0.1%"]


def test_a_users_bot_is_asked_and_shows_its_own_figures(tmp_path, monkeypatch):
    (tmp_path / "last_move_bot.py").write_text(
        "from mcr_rulepack.bots import Advice\n"
        "def choose(view, seed):\n"
        "    move = view.legal_moves()[-1]\n"
        "    return Advice(move, ('It comes last.',), ((str(move), {'win': 0.5, 'q': 2}),))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    lines = run(HAND, "--bot", "last_move_bot:choose").stdout.splitlines()
    assert lines[2:4] == ["Advice: discard N", "It comes last."]
    assert lines[-1].split() == ["discard", "N", "50.0%", "2"]
    answer = json.loads(run(HAND, "--bot", "last_move_bot:choose", "--json").stdout)
    assert answer["candidates"][0]["tile"] == "F4"
    assert run(HAND, "--bot", "simple", "--trials", "5").exit_code == 2
