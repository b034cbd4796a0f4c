"""Botzone's formats through the one reader, and files of several games."""

import io
import json

import pytest
from click.testing import CliRunner

from mahjong_host import check_record, read_records
from mahjong_host.cli import main as rulepack
from mahjong_spi import RecordError, load
from mcr_rulepack.botzone import read_logs
from mcr_rulepack.cli import main as mcr
from mcr_rulepack.records import read_hands
from tests.botzone.hands import CONTESTED, as_ijcai, eager_hand, refereed
from tests.mcr_records import sites

WON = refereed(CONTESTED, {0: "PLAY W5"}, {3: "HU"})


def test_a_download_keeps_its_names_and_its_whole_wall(saved):
    path = saved(sites.as_download(WON))
    [hand], [log] = read_hands(path), read_logs(path)
    assert (hand.ok, hand.players, hand.end.wall) == (True, sites.NAMES, CONTESTED)
    assert log.steps[-1].content == hand.recorded == WON.scores


def test_a_wall_that_is_not_the_logs_is_a_problem_and_a_damaged_one_a_remark(saved):
    download = sites.as_download(WON)
    [hand] = read_hands(
        saved(download | {"initdata": sites.as_download(eager_hand(1))["initdata"]})
    )
    assert not hand.ok
    [(pack, record)] = read_records(saved(download | {"initdata": '{"walltiles": "W1"}'}))
    assert [each.ok for each in check_record(pack, record)] == [True]
    assert "damaged" in record.remarks[0]


@pytest.mark.parametrize("write", [json.dumps, as_ijcai])
def test_the_host_replays_what_our_judge_logged(saved, write):
    judges = [eager_hand(seed) for seed in range(12)]
    games = read_records(saved(*(write(judge.log()) for judge in judges)))
    hands = [hand for pack, record in games for hand in check_record(pack, record)]
    assert [(hand.problems, hand.scores) for hand in hands] == [((), j.scores) for j in judges]


def test_a_foul_is_a_ruling(saved):
    [(pack, record)] = read_records(saved(refereed(CONTESTED, {0: "PLAY W5"}, {1: "HU"}).log()))
    [hand] = check_record(pack, record)
    assert (hand.ok, hand.scores) == (True, (10, -30, 10, 10))
    assert hand.result.summary.startswith("False win by Player 1 (-30)")


@pytest.mark.parametrize("form", ["botzone", "tziakcha"])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("kept", [slice(0, 700), slice(300, None)], ids=["end", "start"])
def test_a_log_that_has_lost_a_part_does_not_hide_the_others(saved, form, place, kept):
    step = {"id": "h", "step": sites.as_step(sites.eager_hand(1))}
    lines = [json.dumps(WON.log() if form == "botzone" else step)] * 3
    lines[place] = lines[place][kept]
    for command in mcr, rulepack:
        result = CliRunner().invoke(command, ["check", saved(*lines)], catch_exceptions=False)
        assert (result.exit_code, result.stdout.count(": ok, ")) == (1, 2)
        assert f"line {place + 1}" in result.stderr


def test_a_file_that_goes_on_with_nothing_but_damage_is_given_up(saved):
    games = read_records(saved(WON.log(), "x\n" * 20_000))
    assert next(games)
    with pytest.raises(RecordError, match=r"line 2: .* given up after 10,000"):
        next(games)


@pytest.mark.parametrize(("pack", "start"), [("mcr", "["), ("riichi", '{"type": "start_game"}')])
def test_a_pack_gives_up_on_blank_lines_with_the_contract_s_error(pack, start, monkeypatch):
    """A signed pack has its own copy of the text errors, which no host can catch."""
    monkeypatch.setattr("mahjong_textio.files.MAX_SKIPPED", 3)
    with pytest.raises(RecordError, match="over 3 blank lines"):
        list(load(pack).read_records(io.StringIO(start + "\n" * 9)))


def test_check_names_only_so_many_unreadable_lines_and_still_checks_what_follows(saved):
    path = saved(WON.log(), "x\n" * 50, WON.log())
    result = CliRunner().invoke(mcr, ["check", path])
    assert (result.stderr.count("Error: "), result.stdout.count(": ok, ")) == (20, 2)
    assert result.stderr.endswith(": 30 more cannot be read\n")
    assert len(CliRunner().invoke(mcr, ["check", path, "--json"]).stdout.splitlines()) == 52


def test_advice_on_many_hands_says_which_it_shows_and_ends_with_a_summary(saved):
    path = saved(WON.log(), "[1]", sites.as_download(WON))
    words = ["advise", "--log", path, "--hand", "3", "--player", "3", "--trials", "5"]
    *_, place, _, summary = CliRunner().invoke(mcr, words).stdout.splitlines()
    assert place.startswith("This is hand 3 of 3")
    assert summary == "Player 3 (雀士) agrees with the bot in 1 of 1 (100%)."
