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
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import count, repeat
from pathlib import Path
from typing import Any

from benchmarks.harness import Row, duration, seconds
from mahjong_host import Journal, Table
from mahjong_spi import Keyring, MatchSetup, RulePack, load, seed_from
from tests import postgres

PLAYERS = ("Ann", "Bo", "Cy", "Di")
TABLES = 10_000
FEW_STORED, MANY_STORED, STORED_MOVES = 100, 100_000, 9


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
    moves = 100 if quick else 3000
    yield from _on_sqlite(pack, keys, moves)
    yield from _on_postgres(pack, keys, moves, 1000 if quick else MANY_STORED)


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
    return next(iter(table.moment().waiting), None)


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
    originals = [(t.match, t.snapshot(), _history(t)) for t in played]
    live = []
    for number in range(tables):
        match, snapshot, history = originals[number % matches]
        table = Table.restore(pack, snapshot, match=match, keys=keys)
        for _ in range(16):
            table.expire()
        live.append((table, pickle.loads(history)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def _history(table: Table) -> bytes:
    store = table._ledger._store
    return pickle.dumps((store._blocks, store._open, store._checkpoints))


def _on_sqlite(pack: RulePack[Any], keys: Keyring, moves: int) -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Journal(Path(folder, "journal.db"), keys) as journal,
        closing(sqlite3.connect(Path(folder, "bare.db"), isolation_level=None)) as sql,
    ):
        sql.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE moves (move BLOB)"
        )
        commit = partial(sql.execute, "INSERT INTO moves VALUES (?)", (bytes(100),))
        ours, bare = _latencies(moves, _submits(pack, journal), repeat(commit))
    yield from _compared("Journalled submit", ours, "bare SQLite commit", bare)


def _on_postgres(pack: RulePack[Any], keys: Keyring, moves: int, stored: int) -> Iterator[Row]:
    if reason := postgres.missing():
        yield Row("Submit on PostgreSQL", f"not measured: it {reason}")
        return
    import psycopg

    with postgres.Cluster(shared_buffers="128MB") as cluster, ExitStack() as stack:
        urls = cluster.new_database(), cluster.new_database()
        few, many = (stack.enter_context(Journal(url, keys)) for url in urls)
        _fill(pack, few, urls[0], FEW_STORED)
        _fill(pack, many, urls[1], stored)
        sql = stack.enter_context(psycopg.connect(urls[0], autocommit=True))
        sql.execute("CREATE TABLE moves (move bytea)")
        commit = partial(sql.execute, "INSERT INTO moves VALUES (%s)", (bytes(100),))
        among_few, among_many, bare = _latencies(
            moves, _submits(pack, few), _submits(pack, many), repeat(commit)
        )
        yield from _compared("Submit on PostgreSQL", among_few, "bare PostgreSQL commit", bare)
        work = f"The same among {stored:,} stored matches"
        yield from _compared(work, among_many, f"among {FEW_STORED}", among_few)
        yield from _for_servers(many, stored)
        yield _size_on_disk(urls[0])


def _fill(pack: RulePack[Any], journal: Journal, url: str, matches: int) -> None:
    """Live matches of a few rows each. Playing them would take hours, so one's rows are copied."""
    table = Table.create(pack, MatchSetup(PLAYERS), match="first", journal=journal)
    journal.set_memo("first", "web", b"")
    for _ in range(STORED_MOVES):
        table.expire()
    ids = f"(SELECT left(md5(n::text), 16) AS id FROM generate_series(2, {matches}) n) ids"
    postgres.execute(
        url,
        f"""INSERT INTO matches (match, sequence, hash, signature, finished)
            SELECT id, sequence, hash, signature, finished FROM matches, {ids};
        INSERT INTO entries SELECT id, sequence, entry, snapshot, hash FROM entries, {ids};
        INSERT INTO memos SELECT id, name, data FROM memos, {ids};
        ANALYZE""",
    )
    postgres.execute(url, "CHECKPOINT")


def _for_servers(journal: Journal, stored: int) -> Iterator[Row]:
    with closing(journal.attendant()) as attendant:
        for work, call in (
            ("Listing a page of 100", partial(journal.page, after=stored // 2)),
            ("Finding 100 tables that no server runs", partial(attendant.unattended, "web")),
        ):
            (times,) = _latencies(5, repeat(call))
            yield Row(f"{work}, among {stored:,}", duration(statistics.median(times)))


def _size_on_disk(url: str) -> Row:
    query = "SELECT avg(pg_column_size(e.*)) FROM entries e WHERE match LIKE 'timed%'"
    return Row(
        "A person's move in PostgreSQL, without indexes",
        f"{postgres.execute(url, query)[0][0]:.0f} B",
    )


def _latencies(count: int, *sides: Iterator[Callable[[], object]]) -> list[list[float]]:
    """Each side's calls in turn, by the wall clock, since waiting for the disk is the point.

    TMPDIR chooses the disk.
    """
    times: list[list[float]] = [[] for _ in sides]
    for _ in range(count):
        for side, taken in zip(sides, times, strict=True):
            call, start = next(side), time.perf_counter()
            call()
            taken.append(time.perf_counter() - start)
    return times


def _compared(work: str, ours: list[float], peer: str, theirs: list[float]) -> Iterator[Row]:
    for name, percentile in (("median", 50), ("99th percentile", 99)):
        a, b = (statistics.quantiles(times, n=100)[percentile - 1] for times in (ours, theirs))
        yield Row(f"{work}, {name}", duration(a), f"{peer}: {duration(b)}", f"{a / b:.2f}")


def _submits(pack: RulePack[Any], journal: Journal) -> Iterator[Callable[[], object]]:
    """Random moves in whole matches, each ready to be made."""
    rng = random.Random(0)
    for seed in count():
        setup = MatchSetup(PLAYERS, seed_from(seed))
        table = Table.create(pack, setup, match=f"timed{seed}", journal=journal)
        while not table.finished:
            if (player := _waiting(table)) is None:
                table.expire()
            else:
                yield partial(table.submit, player, rng.choice(table.offers(player)).token)
