"""A real Dask scheduler and workers, on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from mcr_rulepack.arena import compare
from mcr_rulepack.bots.basic import efficient
from mcr_rulepack.errors import McrError

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(tmp_path):
    """The address, the scheduler's process, and a function that starts a worker."""
    pytest.importorskip("distributed")
    with ExitStack() as running:

        def start(role, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments]
            command += [
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            running.callback(process.wait)
            running.callback(process.kill)
            return process

        def worker():
            options = "--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path)
            return start("worker", address, *options)

        file = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", str(file))
        while not (file.exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        yield address, scheduler, worker


def test_results_are_the_same_on_a_cluster_whose_worker_is_killed_mid_hand(cluster, tmp_path):
    address, _, worker = cluster
    workers = [worker(), worker()]
    fuse = tmp_path / "fuse"

    def fatal(view, seed):
        import os
        import signal

        if view.prevalent == 3 and len(view.history) > 30:
            try:
                fuse.unlink()
            except FileNotFoundError:
                pass
            else:
                os.kill(os.getpid(), signal.SIGKILL)
        return efficient(view, seed)

    here, there = [], []
    expected = compare([("it", "efficient"), "random"], 48, jobs=1, log=here.append)
    fuse.touch()
    assert compare([("it", fatal), "random"], 48, scheduler=address, log=there.append) == expected
    assert there == here
    assert {each.poll() for each in workers} == {None, -9}


def test_a_lost_scheduler_is_an_error_and_not_a_hang(cluster):
    address, scheduler, worker = cluster
    worker()
    with pytest.raises(McrError, match="lost the Dask scheduler"):
        compare(["simple"], 10_000, scheduler=address, progress=lambda _: scheduler.kill())


def test_an_address_where_no_scheduler_listens_is_refused(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("mcr_rulepack.arena.spread.CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(McrError, match="cannot reach"):
            compare(["simple"], 1, scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(McrError, match=r"\[dask\]"):
        compare(["simple"], 1, scheduler="unused")
