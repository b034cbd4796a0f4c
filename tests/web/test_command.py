"""`rulepack web`, as a real process."""

import signal
import socket

import httpx
import psutil
import pytest
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosedError

from mahjong_host import load_pack
from mahjong_host.cli import main
from tests.web.servers import PATIENCE, Server, receive

TABLE = {"pack": "mcr", "players": list("ABCD"), "bots": [None] + ["simple"] * 3, "timed": False}


def next_offers(connection):
    """The message that next offers something, and the events until then."""
    events = []
    while True:
        message = receive(connection)
        events += message["events"]
        if message["offers"]:
            return message, events


def test_a_killed_server_leaves_no_worker_and_puts_a_player_back_where_they_were(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path / "new"))
    with Server("--pace", 0) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 200
        seat = server.create(**TABLE)["seats"][0]
        with server.connect(seat["socket"]) as connection:
            connection.send(f'{{"token": "{receive(connection)["offers"][-1]["token"]}"}}')
            before, _ = next_offers(connection)
            workers = psutil.Process(server.process.pid).children()
            server.restart()
        _, alive = psutil.wait_procs(workers, 0)
        assert workers
        assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)

        with server.connect(f"{seat['socket']}?after={before['last_event']}") as connection:
            after = receive(connection)
            assert (after["offers"], after["view"]) == (before["offers"], before["view"])
            connection.send(f'{{"token": "{before["offers"][-1]["token"]}"}}')
            _, events = next_offers(connection)
            assert events[0]["number"] == before["last_event"] + 1
            connection.send(" " * 5000)
            with pytest.raises(ConnectionClosedError, match="1009"):
                next_offers(connection)

        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert seat["page"].rpartition(".")[2] not in server.log
        assert "Traceback" not in server.log


def test_a_missing_extra_names_the_command_that_installs_it(monkeypatch):
    monkeypatch.setattr("mahjong_host.cli.web.find_spec", lambda name: name != "uvicorn")
    result = CliRunner().invoke(main, ["web"])
    assert result.exit_code == 1
    assert "uvicorn is missing" in result.output
    assert "[web], run: pip install" in result.output
    assert '"uvicorn>=' in result.output


def test_it_offers_only_the_packs_that_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEPACK_HOME", str(tmp_path))
    version = load_pack("mcr").descriptor.version
    with Server("--workers", 0, "--pack", f"mcr=={version}") as server:
        offered = httpx.get(f"{server.url}/api/packs", trust_env=False).json()["packs"]
    assert [(pack["id"], pack["version"]) for pack in offered] == [("mcr", version)]


def test_a_version_that_is_not_installed_is_refused_in_one_line():
    result = CliRunner().invoke(main, ["web", "--port", "0", "--pack", "mcr==0.1"])
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert "mcr 0.1 is not installed" in result.output


def test_a_port_that_is_taken_is_refused_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["web", "--port", str(taken.getsockname()[1])])
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert "in use" in result.output


@pytest.mark.parametrize("limit", ["chairs=3", "tables=0", "tables=1.5", "away=nan", "away"])
def test_a_bad_limit_is_wrong_usage(limit):
    assert CliRunner().invoke(main, ["web", "--port", "0", "--limit", limit]).exit_code == 2
