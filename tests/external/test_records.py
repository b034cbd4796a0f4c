"""Real MCR records replay with their payments, by `mcr check` and by `rulepack check`."""

import json

import pytest
from click.testing import CliRunner

from mahjong_host.cli import main as rulepack
from mcr_rulepack.botzone import read_logs
from mcr_rulepack.cli import main as mcr
from mcr_rulepack.records import read_hands
from tests.external.test_botzone import SMALL

each_command = pytest.mark.parametrize("command", [mcr, rulepack], ids=["mcr", "rulepack"])


def scores_by(command, path):
    result = CliRunner().invoke(command, ["check", "--json", str(path)])
    assert result.exit_code == 0, result.output
    return [json.loads(line)["scores"] for line in result.stdout.splitlines()]


@each_command
@pytest.mark.parametrize("name", [*SMALL, pytest.param("judged.jsonl.gz", marks=pytest.mark.slow)])
def test_botzone_logs_replay_with_their_payments(data, command, name):
    path = data / "botzone" / name
    assert scores_by(command, path) == [list(log.steps[-1].content) for log in read_logs(path)]


@each_command
def test_a_tziakcha_session_replays_with_its_payments(data, command):
    [path] = (data / "tziakcha").iterdir()
    saved = json.loads(path.read_text(encoding="utf-8"))
    players = saved["session"]["players"]
    steps = [record["step"] for record in saved["records"]]
    paid = [{who["n"]: n for who, n in zip(s["p"], s["s"], strict=True)} for s in steps]
    scores = scores_by(command, path)
    assert scores == [[hand[player["n"]] for player in players] for hand in paid]
    assert list(map(sum, zip(*scores, strict=True))) == [player["s"] for player in players]


def test_downloads_are_played_on_their_own_walls(data):
    for hand in read_hands(data / "botzone" / "downloads.jsonl.gz"):
        assert hand.players == ("Bot 0", "Bot 1", "Bot 2", "Bot 3")
        undrawn = [hand.end.wall.faces[piece] for pile in hand.end.piles for piece in pile]
        assert undrawn != sorted(undrawn)  # as the filling of a wall that is not known would be
