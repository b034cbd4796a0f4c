import gzip
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from mahjong_textio.json_files import write_json
from mjai_bot import MjaiError, load_tables
from mjai_bot.cli import main
from riichi_rulepack.bots.tables import dealership_edge, packaged_tables
from tests.mjai.table import START, deal, reply, riichi, tsumo

GOLDEN = Path(__file__).parents[1] / "golden" / "mjai-tables-1.json"
THREATENED = [deal("147m2258p369sESC", oya=3), tsumo(3), *riichi(3, "2p"), tsumo(0, "F")]


def run(*args, text=""):
    return CliRunner().invoke(main, [str(arg) for arg in args], text, catch_exceptions=False)


def test_tables_of_version_1_load_and_are_written_back_the_same(tmp_path):
    write_json(tmp_path / "again.json", load_tables(GOLDEN).to_json())
    assert (tmp_path / "again.json").read_bytes() == GOLDEN.read_bytes()


def test_other_tables_replace_the_built_in_ones(tmp_path):
    path = tmp_path / "tables.json"
    stored = packaged_tables().to_json() | {"danger": {"version": 1, "nodes": [0.5]}}
    path.write_text(json.dumps(stored, indent=2), encoding="utf-16")
    result = run("--tables", path, text=json.dumps([START, *THREATENED]))
    assert " 0.500 |" in json.loads(result.stdout)["log"]
    assert " 0.500 |" not in reply(THREATENED)["log"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not fitted tables"),
        ({"version": 2}, "version 2 are not supported"),
        ({"release": [1]}, r"length >= 6 - at `\$.release`"),
        ({"self_draw_rate": 1}, r"<= 0.25 - at `\$.self_draw_rate`"),
        ({"leads": [[]] * 8}, r"length >= 3 - at `\$.leads\[0\]`"),
        ({"values": {}}, "missing required field `closed`"),
        ({"danger": {"version": 1, "nodes": [["luck", 0, 1, 1], 0]}}, "unknown feature"),
        ({"padding": ["x" * 1000] * 5000}, "4,000,000 characters"),
    ],
)
def test_broken_tables_are_refused_by_name(tmp_path, change, cause):
    path = tmp_path / "broken.json"
    path.write_text(json.dumps(packaged_tables().to_json() | change, indent=0))
    with pytest.raises(MjaiError, match=f"broken.json.*{cause}"):
        load_tables(path)


def test_a_seat_that_has_dealt_has_fewer_turns_as_dealer_to_come():
    assert [dealership_edge(5, 1, 1, other) for other in range(4)] == [2, 1, 1, 1]
    assert dealership_edge(1, 1, 0, 3) == 0


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    pytest.importorskip("sklearn")
    path = tmp_path_factory.mktemp("logs") / "games.mjson.gz"
    result = run("self-play", "--games", 5, "--players", "plain", "--out", path, "--json")
    assert sum(row["rank"] for row in json.loads(result.stdout)["players"]) == pytest.approx(10)
    return path


def test_tables_fitted_to_self_play_hold_its_statistics_and_can_be_played_with(log, tmp_path):
    out = tmp_path / "tables.json"
    report = json.loads(run("fit", log, "--out", out, "--json").stdout)
    events = [json.loads(line) for line in gzip.decompress(log.read_bytes()).splitlines()]
    wins = [event for event in events if event["type"] == "hora"]
    assert (report["games"], report["wins"]) == (5, len(wins))
    assert report["danger"]["samples"] > 100
    tables = load_tables(out)
    self_draws = sum(win["actor"] == win["target"] for win in wins)
    assert tables.self_draw_share == round(self_draws / len(wins), 4)
    assert 3000 < sum(tables.values.closed) / 6 < 9000
    assert tables.leads[7][1].chance(8000) > tables.leads[0][1].chance(8000) > 0.5
    assert reply(THREATENED, tables=tables)["pai"] == "2p"


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([START, deal("147m2258p369sESC")], "game.mjson, line 2: tiles are hidden"),
        ([START, {"type": "end_game"}], "too little to fit"),
    ],
)
def test_a_failed_fit_says_why_and_leaves_the_old_tables(tmp_path, events, cause):
    pytest.importorskip("sklearn")
    log, out = tmp_path / "game.mjson", tmp_path / "tables.json"
    log.write_text("\n".join(map(json.dumps, events)))
    out.write_text("old")
    result = run("fit", log, "--out", out)
    assert (result.exit_code, out.read_text()) == (1, "old")
    assert cause in result.stderr
    assert sorted(tmp_path.iterdir()) == [log, out]
    assert "is one of the logs" in run("fit", log, "--out", log).stderr
