"""Hosting MCR: a snapshot's size, the memory of live tables, and the cost of a durable move."""

import multiprocessing
import pickle
import random
import resource
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.harness import Row, duration, seconds
from mahjong_host import Journal, Table
from mahjong_spi import Keyring, MatchSetup, RulePack, load, seed_from

PLAYERS = ("Ann", "Bo", "Cy", "Di")
TABLES = 10_000


def run(quick: bool) -> Iterator[Row]:
    pack, keys = load("mcr"), Keyring.generate()
    tables = [_mid_game(pack, seed, 1 if quick else 8, keys) for seed in range(1 if quick else 10)]
    sizes = [len(table.snapshot()) for table in tables]
    yield Row(
        "Sealed snapshot, mid-game", f"{statistics.median(sizes):,.0f} B, most {max(sizes):,}"
    )
    taken = statistics.median(seconds(lambda t=table: t.events(0)) for table in tables)
    yield Row("Catching up on all events, mid-game", duration(taken))
    yield _memory(quick)
    yield from _latency(pack, keys, 100 if quick else 3000)


def _mid_game(pack: RulePack[Any], seed: int, hands: int, keys: Keyring | None = None) -> Table:
    """Some hands played by bots, and then part of another."""
    setup = MatchSetup(PLAYERS, seed_from(seed))
    table = Table.create(pack, setup, bots=["simple"] * 4, keys=keys)
    for _ in range(hands):
        table.play_bots()
        table.expire()
    for _ in range(50):
        player = _waiting(table)
        if player is not None:
            table.bot_move(player)
    return table


def _waiting(table: Table) -> int | None:
    return next((player for player in range(4) if table.offers(player)), None)


def _memory(quick: bool) -> Row:
    # In a new process, whose peak memory is owed to nothing else.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        tables = 20 if quick else TABLES
        peak = pool.submit(_peak_bytes, tables, 1 if quick else 10, 1 if quick else 8).result()
    return Row(f"{tables:,} live tables, mid-game: the process's peak", f"{peak / 1e6:.0f} MB")


def _peak_bytes(tables: int, matches: int, hands: int) -> int:
    """Playing every table to its middle would take hours, so a few are played and then copied.

    A copy is restored from a snapshot, plays on until it holds its full share of recent events,
    and keeps a copy of the original's history, which a snapshot leaves behind.
    """
    pack, keys = load("mcr"), Keyring.generate()
    played = [_mid_game(pack, seed, hands, keys) for seed in range(matches)]
    originals = [(t.match, t.snapshot(), pickle.dumps(t._ledger._store)) for t in played]
    live = []
    for number in range(tables):
        match, snapshot, history = originals[number % matches]
        table = Table.restore(pack, snapshot, match=match, keys=keys)
        for _ in range(16):
            table.expire()
        live.append((table, pickle.loads(history)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def _latency(pack: RulePack[Any], keys: Keyring, moves: int) -> Iterator[Row]:
    """By the wall clock, since waiting for the disk is the point. TMPDIR chooses the disk."""
    ours, bare = [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        Journal(Path(folder, "journal.db"), keys) as journal,
        closing(sqlite3.connect(Path(folder, "bare.db"), isolation_level=None)) as sql,
    ):
        sql.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE moves (move BLOB)"
        )
        for table, player, token in islice(_random_moves(pack, journal), moves):
            start = time.perf_counter()
            table.submit(player, token)
            middle = time.perf_counter()
            sql.execute("INSERT INTO moves VALUES (?)", (bytes(100),))
            bare.append(time.perf_counter() - middle)
            ours.append(middle - start)
    for name, percentile in (("median", 50), ("99th percentile", 99)):
        a, b = (statistics.quantiles(times, n=100)[percentile - 1] for times in (ours, bare))
        peer = f"bare SQLite commit: {duration(b)}"
        yield Row(f"Journalled submit, {name}", duration(a), peer, f"{a / b:.2f}")


def _random_moves(pack: RulePack[Any], journal: Journal) -> Iterator[tuple[Table, int, str]]:
    rng = random.Random(0)
    for seed in count():
        table = Table.create(pack, MatchSetup(PLAYERS, seed_from(seed)), journal=journal)
        while not table.finished:
            if (player := _waiting(table)) is None:
                table.expire()
            else:
                yield table, player, rng.choice(table.offers(player)).token
