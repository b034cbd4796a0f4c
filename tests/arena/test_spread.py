"""However a run ends, it ends quietly and leaves no program behind."""

import os
import shlex
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from mcr_rulepack.arena import spread

# A test run in the background inherits an ignored SIGINT, and under nohup an ignored SIGHUP.
MCR = (
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
    "signal.signal(signal.SIGHUP, signal.SIG_DFL); from mcr_rulepack.cli import main; main()"
)
QUICK = [("SIGINT", 2, "killpg"), ("SIGTERM", 2, "kill"), ("SIGHUP", 1, "kill")]
SLOW = [
    *[("SIGINT", 1, "killpg"), ("SIGINT", 2, "kill"), ("SIGTERM", 1, "kill")],
    *[("SIGTERM", 2, "killpg"), ("SIGHUP", 2, "killpg"), ("SIGKILL", 2, "kill")],
]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")
@pytest.mark.parametrize(
    ("name", "jobs", "send"), [*QUICK, *(pytest.param(*c, marks=pytest.mark.slow) for c in SLOW)]
)
def test_a_signal_stops_every_program_without_a_traceback(name, jobs, send):
    with ExitStack() as stack:
        server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        server.settimeout(60)
        # The program hangs for as long as its line to this test is open.
        code = f"import socket; socket.create_connection({server.getsockname()}).recv(1)"
        program = shlex.join([sys.executable, "-IS", "-c", code])
        options = ["--jobs", str(jobs), "--time-limit", "600"]
        command = [sys.executable, "-c", MCR, "arena", program, "simple", *options]
        arena = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
        stack.callback(arena.kill)
        lines = [stack.enter_context(server.accept()[0]) for _ in range(jobs)]
        number = signal.Signals[name]
        getattr(os, send)(arena.pid, number)
        assert arena.communicate(timeout=60)[1] == "Interrupted.\n" * (name == "SIGINT")
        assert arena.returncode == (-number if name == "SIGKILL" else 128 + number)
        for line in lines:
            line.settimeout(60)
            assert line.recv(1) == b""


def test_a_signal_that_the_caller_ignores_stays_ignored_and_the_rest_are_given_back():
    before = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        for handler in (signal.SIG_IGN, signal.SIG_DFL):
            signal.signal(signal.SIGTERM, handler)
            with spread.unwinding_on_signals():
                assert (signal.getsignal(signal.SIGTERM) is handler) == (handler is signal.SIG_IGN)
            assert signal.getsignal(signal.SIGTERM) is handler
    finally:
        signal.signal(signal.SIGTERM, before)


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    asked = []

    def pool(jobs, **_):
        asked.append(jobs)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(spread, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(spread, "ProcessPoolExecutor", pool)
    assert list(spread.on_cores(abs, [], 128)) == []
    assert asked == [61]
