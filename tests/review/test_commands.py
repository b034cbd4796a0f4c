"""`review`, `export`, `check` and `replay`, on a journal and on the record that it exports."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from mahjong_host.cli import main

NAMES = "Ann,Bo,<b>Cy</b>,\x1b[2JDi"


def rulepack(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    file = str(tmp_path_factory.mktemp("club") / "club.db")
    for pack, bots, option in (("mcr", "simple", "hands=1"), ("riichi", "plain", "length=east")):
        how = "--seed=1", "--bots", bots, "--option", option, "--players", NAMES
        played = rulepack("play", pack, *how, "--db", file, "--match", pack)
        assert played.exit_code == 0, played.stderr
    return file


@pytest.fixture(scope="module")
def mjson(club):
    return rulepack("export", club, "--match", "riichi", "--as", "mjson").stdout


def saved(folder, text, name="game.mjson"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return str(folder / name)


def test_a_review_gives_the_costliest_mistakes_first_and_a_page(club, tmp_path):
    page = tmp_path / "review.html"
    result = rulepack("review", club, "--match=mcr", "--seat=Bo", "--json", "--html", str(page))
    review = json.loads(result.stdout)
    costs = [mistake["cost"] for mistake in review["mistakes"]]
    assert costs == sorted(costs, reverse=True) != []
    assert (review["seat"], 0 <= review["agreement"] < 1) == (1, True)
    assert review["mistakes"][0].keys() >= {"hand", "step", "played", "best", "cost"}
    assert review["mistakes"][0]["best"] in page.read_text(encoding="utf-8")


def test_a_review_for_people_names_the_judge_and_keeps_names_as_text(club):
    output = rulepack("review", club, "--match=mcr", "--seat=3", "--top=1").stdout
    assert "The judge is a bot" in output
    assert (output.count("Played: "), output.count("Better: ")) == (1, 1)
    assert "\x1b" not in output
    assert output.count("Points") == output.count("Points, single hand") == 2


def test_a_match_and_its_export_get_the_same_review(club, mjson, tmp_path):
    def agreement(*file):
        review = json.loads(rulepack("review", *file, "--seat=0", "--bot=plain", "--json").stdout)
        return review["decisions"], review["agreement"]

    assert agreement(saved(tmp_path, mjson)) == agreement(club, "--match=riichi")


def test_an_exported_match_checks_clean_and_one_bad_file_hides_no_other(mjson, tmp_path):
    files = saved(tmp_path, "Dear diary", "a.txt"), saved(tmp_path, gzip.compress(mjson.encode()))
    result = rulepack("check", *files, "--json")
    hands = list(map(json.loads, result.stdout.splitlines()))
    assert len(hands) >= 4
    assert {(hand["pack"], hand["ok"]) for hand in hands} == {("riichi", True)}
    assert (result.exit_code, "a.txt: unknown format" in result.stderr) == (1, True)


def test_a_format_is_known_by_a_key_that_comes_late(mjson, tmp_path):
    late = '{"comment": "' + "x" * 100_000 + '", ' + mjson[1:]
    result = rulepack("check", saved(tmp_path, late))
    assert (result.exit_code, "all clean" in result.stdout) == (0, True)


def test_a_check_says_which_game_of_a_file_a_hand_is_in(mjson, tmp_path):
    assert "game.mjson, game 2, East 1: ok" in rulepack("check", saved(tmp_path, mjson * 2)).stdout


def test_a_review_says_that_a_hand_could_not_be_played_through(mjson, tmp_path):
    cut = saved(tmp_path, "\n".join(mjson.splitlines()[:20]))
    result = rulepack("review", cut, "--seat=0", "--bot=plain", "--json")
    assert json.loads(result.stdout)["decisions"] > 0
    assert "East 1 is judged only as far as it can be played" in result.stderr


def test_a_record_is_replayed_as_a_page(mjson, tmp_path):
    page = tmp_path / "game.html"
    result = rulepack("replay", saved(tmp_path, mjson), "--html", str(page), "--json")
    assert (result.exit_code, json.loads(result.stdout)["problems"]) == (0, [])
    assert "<b>Cy" not in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["review", "--match=mcr", "--seat=7"], "there is no seat '7'; the players are 0 'Ann'"),
        (["export", "--match=mcr"], "pack mcr has no form to export"),
        (["export", "--match=riichi", "--as=pgn"], "exports mjson, not 'pgn'"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(club, command, cause):
    result = rulepack(command[0], club, *command[1:])
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_a_host_that_has_switched_a_reader_off_says_so(mjson, tmp_path, monkeypatch):
    pinned = Path(__file__).parents[1] / "golden/release/1/home"
    shutil.copytree(pinned, tmp_path / "home")
    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("mahjong_host.records.reading._installed", list)  # imports no signed pack
    assert "cannot be loaded: mcr, riichi" in rulepack("check", saved(tmp_path, mjson)).stderr


def test_a_journal_or_a_link_given_for_a_record_is_told_what_to_do(club):
    assert "`rulepack replay` verifies" in rulepack("check", club).stderr
    for command in (["check"], ["replay"], ["review", "--seat=0"]):
        result = rulepack(*command, "https://tenhou.example/0/?log=2011")
        assert (result.exit_code, "save the game as a file" in result.stderr) == (1, True)
