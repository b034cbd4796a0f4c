"""`rulepack web` under load, on loopback and journalled: from a move to all four screens.

The server is a process of its own, and this one plays every seat. Times are by the wall clock, and
include the clients' own work, so take them on a quiet machine.
"""

import asyncio
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, build_opener

import msgspec
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import Row
from mahjong_host import Journal, load_keyring
from mahjong_host.release import generate_key
from tests.postgres import Cluster, missing

NAMES = ["Ann", "Bo", "Cy", "Di"]
PATIENCE = 120
WARM_UP = 3
LIKE_A_BROWSER: dict[str, Any] = {"proxy": None, "close_timeout": 0, "ping_interval": None}
"""It answers pings, but sends none."""


class Message(msgspec.Struct):
    last_event: int
    offers: list[dict[str, Any]]
    finished: bool


class Screens:
    """The four sockets of one table."""

    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets
        self.latest: list[Message] = []

    async def sit_down(self) -> None:
        self.latest = [await self._read(socket) for socket in self.sockets]

    async def move(self) -> float:
        """Discard, or let all who may claim pass. Gives the time until every screen has it."""
        while not any(message.offers for message in self.latest):
            await self._await_events()  # the next deal
        start = time.perf_counter()
        for socket, message in zip(self.sockets, self.latest, strict=True):
            passes = [offer for offer in message.offers if offer["label"] == "Pass"]
            for offer in passes or message.offers[-1:]:
                await socket.send(json.dumps({"token": offer["token"]}))
        await self._await_events()
        return time.perf_counter() - start

    async def _await_events(self) -> None:
        for player, socket in enumerate(self.sockets):
            before = self.latest[player].last_event
            while self.latest[player].last_event == before:
                self.latest[player] = await self._read(socket)

    async def _read(self, socket: ClientConnection) -> Message:
        return msgspec.json.decode(await socket.recv(decode=False), type=Message)


@contextmanager
def server(*arguments: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-c", "from mahjong_host.cli import main; main()"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [*command, "web", "--port", "0", "--json", *arguments],
            stdout=subprocess.PIPE,
            # A killed server's workers would warn of what it left.
            env={**os.environ, "RULEPACK_HOME": home, "PYTHONWARNINGS": "ignore"},
        ) as process,
    ):
        try:
            assert process.stdout
            url = json.loads(process.stdout.readline())["url"].removesuffix("/")
            yield url, psutil.Process(process.pid)
        finally:
            process.kill()


def create(url: str, **params: object) -> Any:
    table = {"pack": "mcr", "players": NAMES, "options": {"pause_ms": 500}, **params}
    opener = build_opener(ProxyHandler({}))
    with opener.open(f"{url}/api/tables", json.dumps(table).encode(), PATIENCE) as reply:
        return json.load(reply)


class Load(NamedTuple):
    latencies: list[float]
    seconds: float
    cpu: float
    """The server's, without its workers'."""
    memory: int
    """With its workers'."""


async def load(url: str, process: psutil.Process, tables: int, moves: int) -> Load:
    async def keep_moving(screens: Screens, first: float, count: int) -> list[float]:
        latencies = []
        for number in range(count):
            await asyncio.sleep(first + number - time.perf_counter())
            latencies.append(await screens.move())
        return latencies

    async def everywhere(count: int) -> list[float]:
        now, chance = time.perf_counter(), random.Random(1)
        plays = [keep_moving(screens, now + chance.random(), count) for screens in seated]
        return [latency for latencies in await asyncio.gather(*plays) for latency in latencies]

    async with asyncio.timeout(PATIENCE + 3 * moves), AsyncExitStack() as stack:
        seated = []
        for _ in range(tables):
            seats = (await asyncio.to_thread(create, url, timed=False))["seats"]
            addresses = [f"ws{url.removeprefix('http')}{seat['socket']}" for seat in seats]
            opening = [connect(address, **LIKE_A_BROWSER) for address in addresses]
            seated.append(Screens([await stack.enter_async_context(one) for one in opening]))
            await seated[-1].sit_down()
        # This process is all 800 screens, so a pause of its own would count against every table.
        gc.disable()
        stack.callback(gc.enable)
        await everywhere(WARM_UP)
        start, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
        latencies = await everywhere(moves)
        memory = sum(one.memory_info().rss for one in (process, *process.children()))
        cpu = sum(process.cpu_times()[:2]) - cpu
        return Load(latencies, time.perf_counter() - start, cpu, memory)


def takeover(tables: int, blow: Callable[[psutil.Process], None]) -> float:
    """The seconds from a blow to the server that runs some tables until each has moved again."""
    with Cluster() as cluster, tempfile.TemporaryDirectory() as folder:
        url, key = cluster.new_database(), Path(folder, "host.pem")
        generate_key(key)
        arguments = "--db", url, "--key", str(key)
        with server(*arguments) as (address, first), Journal(url, load_keyring(key)) as journal:
            for _ in range(tables):
                create(address, bots=["random"] * 4)
            with server(*arguments):
                time.sleep(WARM_UP)
                start = time.perf_counter()
                blow(first)
                time.sleep(0.1)  # a commit that was on its way is not the other server's
                stood = {stored.match: stored.sequence for stored in journal.page(limit=tables)}
                while any(s.sequence == stood[s.match] for s in journal.page(limit=tables)):
                    if time.perf_counter() > start + PATIENCE:
                        raise TimeoutError("no server took the tables over")
                    time.sleep(0.1)
                return time.perf_counter() - start


def run(quick: bool) -> Iterator[Row]:
    tables, moves, thinking = (5, 2, 1) if quick else (200, 60, 10)
    for estimators in (0, thinking):
        with server() as (url, process):
            for _ in range(estimators):
                create(url, bots=["estimator"] * 4)
            latencies, seconds, cpu, memory = asyncio.run(load(url, process, tables, moves))
        work = f"{tables} tables of 4 sockets"
        work += f", beside {estimators} of estimators" if estimators else ""
        centiles = statistics.quantiles(latencies, n=100, method="inclusive")
        yield Row(
            f"{work}: a move on all four screens",
            f"median {centiles[49] * 1e3:.1f} ms, 99% within {centiles[98] * 1e3:.1f} ms",
        )
        yield Row(
            f"{work}: the server",
            f"{len(latencies) / seconds:.0f} moves a second, {cpu / seconds:.0%} of a core, "
            f"{cpu / len(latencies) * 1e3:.2f} ms a move, "
            f"{memory / 1e6:.0f} MB with its workers",
        )
    if not missing():
        tables = 2 if quick else 50
        blows = {"killed": psutil.Process.kill, "frozen": psutil.Process.suspend}
        for fate, blow in list(blows.items())[: 1 if quick else None]:
            work = f"{tables} tables all move again after their server is {fate}"
            yield Row(work, f"{takeover(tables, blow):.1f} s")
