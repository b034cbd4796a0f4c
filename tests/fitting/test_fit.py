"""Samples, fitted tables and their files."""

import json
import pickle
from pathlib import Path

import pytest

from mahjong_textio.json_files import MAX_SIZE
from mcr_rulepack import fitting
from mcr_rulepack.bots import Advice, Tables
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.bots.tells import FACTS, OUTPUTS
from mcr_rulepack.errors import McrError
from mcr_rulepack.fitting.samples import Samples, legal_waits
from mcr_rulepack.fitting.tables import rank_tables
from mcr_rulepack.play import WIN
from tests.bots.views import estimates, view, yardstick_hands

GOLDEN = Path(__file__).parents[1] / "golden" / "mcr-tables-1.json"


def test_a_winning_discard_was_a_wait_of_a_ready_player():
    won = [hand for hand in yardstick_hands(20) if hand.end.outcome.discarder is not None]
    assert len(won) > 5
    for turns, end in won:
        lucky = {"last_tile", "last_tile_claim"} & set(end.outcome.evaluation.fans)
        assert lucky or end.history[-1].tile in legal_waits(turns[-1], end.outcome.winner)


def test_samples_count_every_discard_win_and_opponent():
    samples, hands = Samples(), yardstick_hands(20)[:5]
    for hand in hands:
        samples.add(hand)
    assert sum(samples.discards) == sum(len(hand.turns) for hand in hands)
    assert sum(samples.wins) == sum(hand.end.outcome.winner is not None for hand in hands)
    assert len(samples.trees["readiness"].rows) == 3 * sum(samples.discards)
    assert sum(samples.trees["readiness"].labels) == sum(samples.ready) > 0


def test_rank_tables_are_those_of_independent_hands():
    # Against a given opponent, a hand moves the lead by 4 either way a quarter of the time.
    one, two, *_ = rank_tables([(3, -1, -1, -1)])
    assert [one.chance(lead) for lead in (-5, -2, 0, 4, 5)] == [0, 0.25, 0.5, 0.875, 1]
    assert two.chance(6) == 1 - 1 / 16


def test_fitted_tables_beat_one_rate_for_all_on_other_hands(tmp_path):
    pytest.importorskip("sklearn")
    result = fitting.fit(yardstick_hands(20))
    assert (result.hands, result.held_out) == (16, 4)
    for name in ("wall", "discards"):
        assert result.calibration[name].log_loss < result.calibration[name].baseline
    fitting.save_tables(result.tables, tmp_path / "tables.json")
    assert fitting.load_tables(tmp_path / "tables.json") == result.tables


def test_hands_held_out_have_no_part_in_the_tables():
    pytest.importorskip("sklearn")
    hands = yardstick_hands(20)
    one, other = (fitting.fit([*hands[:9], last]) for last in hands[9:11])
    assert one.tables == other.tables
    assert one.calibration != other.calibration


def test_self_play_stops_at_an_illegal_move():
    with pytest.raises(ValueError, match="not legal"):
        fitting.self_play([lambda view, seed: Advice(WIN)] * 4, 0)


def test_tables_of_version_1_still_load_and_play():
    tables = fitting.load_tables(GOLDEN)
    added = {key: packaged_tables().to_json()[key] for key in ("version", "correction", "reader")}
    assert tables.to_json() == json.loads(GOLDEN.read_text()) | added
    assert next(iter(estimates(view("12345679m234p55sE"), tables=tables))) == "discard E"


def test_tables_of_version_2_load_whole_and_play_by_their_own_correction():
    path = GOLDEN.with_name("mcr-tables-2.json")
    tables = fitting.load_tables(path)
    assert tables.to_json() == json.loads(path.read_text())
    hand = view("12345679m234p55sE")
    own, packaged = (
        estimates(hand, tables=each)["discard E"].win
        for each in (tables, fitting.load_tables(GOLDEN))
    )
    assert 0 < own < packaged


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tables_load_as_an_editor_saves_them(tmp_path, encoding):
    text = json.dumps(packaged_tables().to_json(), indent=1).replace("\n", "\r\n")
    (tmp_path / "t").write_bytes(text.encode(encoding))
    assert fitting.load_tables(tmp_path / "t") == packaged_tables()


def correction(**changes):
    sound = {"features": ["odds"], "direct": [1, 0], "hidden": [[1, 0]], "heights": [1]}
    return {"correction": sound | changes}


def reader(**changes):
    return {"reader": packaged_tables().to_json()["reader"] | changes}


def network(facts, units):
    return reader(network={"facts": facts, "units": units})


@pytest.mark.parametrize("weight", [-1e12, 1e12])
def test_the_wildest_network_that_loads_still_plays(weight):
    wild = network([[1e12]] * (FACTS + 1), [[weight] * OUTPUTS] * 2)
    tables = Tables.from_json(packaged_tables().to_json() | wild)
    found = estimates(view("12345679m234p55sE", turn=5), tables=tables)
    assert all(0 <= each.win <= 1 and 0 <= each.deal_in <= 1 for each in found.values())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "other"}, "not fitted tables"),
        ({"version": 3}, "version 3"),
        (correction(features=["luck"]), "correction: unknown feature"),
        (correction(hidden=[[1]]), "correction: each row needs a weight for every feature"),
        (correction(heights=[]), "correction: each hidden row needs one height"),
        (correction(direct=[float("inf"), 0]), r"\$.correction.direct"),
        (reader(soon={"bias": 0, "weights": {"luck": 1}}), "soon: unknown feature"),
        (network([[0]] * 9, [[0] * OUTPUTS] * 2), f"network: expected {FACTS + 1} rows"),
        (network([[0]] * FACTS + [[0, 0]], [[0] * OUTPUTS] * 2), "network: each fact needs"),
        (network([[0]] * (FACTS + 1), [[0]] * 2), f"network: each hidden unit needs {OUTPUTS}"),
        (network([[0]] * 1001, [[0]] * 2), r"length <= 1000 - at `\$.reader.network.facts`"),
        ({"ending": [0.1]}, r"length >= 20 - at `\$.ending`"),
        ({"self_draw": float("nan")}, "self_draw"),
        ({"values": [8] * 33}, r"length <= 32 - at `\$.values`"),
        ({"ranks": []}, r"length >= 15 - at `\$.ranks`"),
        ({"danger": {"version": 1, "nodes": [["luck", 0, 1, 2], 0, 0]}}, "unknown feature"),
    ],
)
def test_a_bad_table_is_named(changes, cause):
    with pytest.raises(McrError, match=cause) as refused:
        Tables.from_json(packaged_tables().to_json() | changes)
    assert pickle.loads(pickle.dumps(refused.value)).code == "bad_table"


def test_too_few_hands_are_refused_with_the_packs_own_error():
    with pytest.raises(McrError, match="at least 6 hands"):
        fitting.fit([])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{\n\n"format" 1}', "line 3: not JSON"),
        ("[" * 100_000, "nested too deeply"),
        (("0" * 999 + "\n") * (MAX_SIZE // 990), "more than"),
    ],
    ids=["empty", "broken", "deep", "large"],
)
def test_a_bad_file_is_named(tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(McrError, match=rf"bad\.json: .*{cause}"):
        fitting.load_tables(tmp_path / "bad.json")


def test_a_failed_save_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(McrError, match="cannot be written"):
        fitting.save_tables(packaged_tables(), tmp_path / "folder")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
