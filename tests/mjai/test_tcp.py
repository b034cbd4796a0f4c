import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from mjai_bot import Bot
from mjai_bot.cli import main


def play_against(server, *args):
    """Run the command against ``server(ask)`` on loopback. ``ask`` gives None once we hang up."""

    def serve():
        link, _ = listener.accept()
        link.settimeout(120)
        with link, link.makefile("rw", encoding="utf-8") as stream:

            def ask(message):
                stream.write(json.dumps(message) + "\n")
                stream.flush()
                return json.loads(stream.readline() or "null")

            return server(ask)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        listener.settimeout(120)
        served = pool.submit(serve)
        url = f"mjsonp://127.0.0.1:{listener.getsockname()[1]}/lobby"
        result = CliRunner().invoke(main, [*args, url], catch_exceptions=False)
        return result, served.result()


def test_a_whole_game_is_played_with_one_reply_to_each_message():
    riichienv = pytest.importorskip("riichienv")

    def referee(ask):
        join = ask({"type": "hello", "protocol": "mjsonp", "protocol_version": 3})
        assert join == {"type": "join", "name": "Wired", "room": "lobby"}

        def tell(lines):
            events = [json.loads(line) for line in lines]
            *passes, last = (ask(e | {"id": 2} if e["type"] == "start_game" else e) for e in events)
            assert all(reply == {"type": "none"} for reply in passes)
            return last

        others = [Bot(seat, player="plain") for seat in range(4)]
        env = riichienv.RiichiEnv(game_mode="4p-red-half", seed=5)
        observations = env.reset()
        while not env.done():
            actions = {}
            for seat, seen in observations.items():
                lines = seen.new_events()
                reply = tell(lines) if seat == 2 else others[seat].react([*map(json.loads, lines)])
                actions[seat] = seen.select_action_from_mjai(json.dumps(reply))
                assert actions[seat] is not None
            observations = env.step(actions)
        # The last step gives only some seats their final events.
        final = observations.get(2) or env.get_observation(2)
        assert tell(final.new_events()) is None
        return env.mjai_log

    result, log = play_against(referee, "--name", "Wired", "--quiet")
    assert (result.exit_code, result.output) == (0, "")
    assert log[-1]["type"] == "end_game"
    assert not any(event.get("reason", "").startswith("Error") for event in log)


def test_a_server_error_exits_1():
    result, answer = play_against(lambda ask: ask({"type": "error", "message": "No such room"}))
    assert (result.exit_code, answer) == (1, None)
    assert "No such room" in result.stderr


def test_a_server_that_closes_ends_the_input():
    result, _ = play_against(lambda ask: ask({"type": "hello"}))
    assert result.exit_code == 0


def test_a_refused_connection_exits_1():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        result = CliRunner().invoke(main, [f"mjsonp://{address}/default"])
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {address}: ")
