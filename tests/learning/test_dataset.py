"""`mcr dataset`, and the logs of the environment."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from mahjong_host.cli import main as rulepack
from mcr_rulepack import McrError
from mcr_rulepack.arena import compare
from mcr_rulepack.cli import main
from mcr_rulepack.learning import action_mask, action_of, encode, env, read_dataset, write_dataset
from mcr_rulepack.records import read_hands
from tests.learning.play import run

GOLDEN = Path(__file__).parents[1] / "golden"


@pytest.fixture(scope="module")
def arena_log():
    lines = []
    compare([("Ann", "random"), "efficient"], 4, seed=3, jobs=1, log=lines.append)
    return "".join(lines)


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch, arena_log):
    monkeypatch.chdir(tmp_path)
    Path("log").write_text(arena_log)


def mcr(*arguments, **more):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **more)


def dataset(*arguments, **more):
    return mcr("dataset", "-j1", "--out", "data.npz", *arguments, **more)


def whole(path="data.npz"):
    shards = list(read_dataset(path))
    return {name: np.concatenate([each[name] for each in shards]).tolist() for name in shards[0]}


def files():
    return sorted(path.name for path in Path().iterdir() if path.name != "log")


@pytest.mark.parametrize("planes", ["basic", "full"])
def test_each_decision_is_a_sample(planes):
    result = dataset("log", "--planes", planes, "--json")
    expected = [
        (
            *(encode(view, planes).tolist(), action_mask(view).tolist()),
            *(action_of(view, decision.move), number, decision.seat, hand.scores[decision.seat]),
        )
        for number, hand in enumerate(read_hands("log"))
        for decision, view in zip(hand.decisions, map(hand.view, hand.decisions), strict=True)
    ]
    with np.load("data.npz") as data:
        names = "obs", "mask", "act", "hand", "seat", "score"
        assert list(zip(*(data[name].tolist() for name in names), strict=True)) == expected
        assert data["score"].any()
    counts = {"hands": 4, "samples": len(expected), "skipped": 0}
    assert json.loads(result.stdout) == {"files": ["data.npz"], "planes": planes, **counts}
    assert files() == ["data.npz"]


def test_one_player_can_be_named():
    dataset("log", "--player", "Ann")
    data = whole()
    assert set(zip(data["hand"], data["seat"], strict=True)) == {(n, n) for n in range(4)}
    result = dataset("log", "--player", "ann")
    assert result.exit_code == 1
    assert "no decision is by 'ann'; the logs name such players as 'Ann', 'eff" in result.stderr
    assert whole() == data


def test_shards_and_cores_give_the_same_samples_and_replace_an_older_set():
    dataset("log", "--planes=basic")
    single = whole()
    dataset("log", "--planes=basic", "--shard-size=1", "-j2")
    assert (files(), whole()) == ([f"data-0000{n}.npz" for n in range(4)], single)
    dataset("log", "--planes=basic")
    assert files() == ["data.npz"]


def test_memory_does_not_grow_with_the_input():
    def peak(copies):
        tracemalloc.start()
        write_dataset([GOLDEN / "mcr-game-1.jsonl"] * copies, "data.npz", shard_size=1, jobs=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1) * 1.5 > peak(4)


def test_the_file_has_exactly_the_name_given(arena_log):
    assert mcr("dataset", "-", "-o", "samples", input=arena_log.encode("utf-16")).exit_code == 0
    assert files() == ["samples"]


def test_a_bad_hand_is_skipped_and_named(arena_log):
    Path("log").write_text('{"log": 3}\n' + arena_log.replace('"PLAY W', '"PLAY J', 1))
    result = dataset("log", "--json")
    assert (result.exit_code, json.loads(result.stdout)["skipped"]) == (0, 2)
    assert [line[:19] for line in result.stderr.splitlines()] == [
        "Skipped log, line 1",
        "Skipped log, line 2",
    ]
    with pytest.raises(McrError, match="line 1"):
        write_dataset(["log"], "other.npz", jobs=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["log", "absent"], "absent: No such file"),
        (["log", "--out", "log"], "would replace a log"),
        (["log", "--out", "no/data.npz"], "no such folder"),
        (["log", "--out", "mine.npz"], "mine-00000.npz is in the way"),
        (["mine-00000.npz"], "no hand that can be used"),
    ],
)
def test_a_refusal_leaves_every_file_as_it_was(arguments, cause, arena_log):
    Path("mine-00000.npz").write_text("precious")
    result = dataset(*arguments)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert (files(), Path("log").read_text()) == (["mine-00000.npz"], arena_log)


def test_progress_goes_to_stderr(monkeypatch):
    monkeypatch.setattr("mcr_rulepack.cli.dataset._SECONDS_BETWEEN_LINES", 0)
    assert dataset("log").stderr.splitlines()[-1].startswith("4 hands, ")
    assert dataset("log", "--quiet").stderr == ""


def test_what_is_no_data_set_is_refused():
    for name, cause in ("absent.npz", "no such data set"), ("log", "not a data set"):
        with pytest.raises(McrError, match=cause):
            next(read_dataset(name))


@pytest.mark.parametrize(("profile", "seed"), [("botzone", 5), ("green-book", 4)])
def test_an_episodes_log_is_checked_shown_and_gives_back_what_the_agent_saw(profile, seed):
    with Path("game").open("w") as file:
        bots = dict.fromkeys((1, 2, 3), "efficient")
        table = env(profile, hands=2, bots=bots, shuffle_seats=True, log=file.write)
        seen = [each["observation"].tolist() for _, each in run(table, seed)]
    assert mcr("check", "-q", "game").stdout == "2 checked, all clean\n"
    assert CliRunner().invoke(rulepack, ["replay", "game", "--html", "page"]).exit_code == 0
    dataset("game", "--player", "player_0")
    assert any(table.game.carried)
    assert whole()["obs"] == seen


def test_the_stored_game_still_gives_the_stored_data_set():
    """This holds the planes to their version, too."""
    write_dataset([GOLDEN / "mcr-game-1.jsonl"], "data.npz", jobs=1)
    assert whole() == whole(GOLDEN / "mcr-dataset-1.npz")
