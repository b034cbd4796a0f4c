"""Real processes: killed, starved of disk, and racing for one match."""

import json
import multiprocessing
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from mahjong_host import Audit, Journal, JournalError, Table, TableError
from tests.host.tables import KEYS, PACK, new_table, play, step

resource = pytest.importorskip("resource", reason="needs fork and SIGKILL")
# A forked child starts in a millisecond, which makes many kills affordable.
FORK = multiprocessing.get_context("fork")


@contextmanager
def child(target, *arguments):
    """Run `target(tell, *arguments)`; give the process, and an iterator of what it tells."""
    ours, theirs = FORK.Pipe(duplex=False)
    process = FORK.Process(target=target, args=(theirs.send, *arguments))
    process.start()
    theirs.close()

    def told():
        with suppress(EOFError):
            while True:
                yield ours.recv()

    try:
        yield process, told()
    finally:
        process.kill()
        process.join()
        ours.close()


def acknowledge_moves(tell, path, hands):
    journal = Journal(path, KEYS)
    if "m" not in journal:
        new_table(hands=hands, always_ask=True, journal=journal)
    table = Table.open(journal, "m", PACK)
    while not table.finished:
        step(table)
        tell((table.sequence, table.state_hash))


def undisturbed(hands):
    table = new_table(hands=hands, always_ask=True)
    hashes = [table.state_hash]
    while not table.finished:
        hashes.append(play(table, 1).state_hash)
    return hashes


@pytest.mark.parametrize("hands", [2, pytest.param(9, marks=pytest.mark.slow)])
def test_a_process_killed_at_random_moments_loses_nothing_acknowledged(tmp_path, hands):
    path, rng, hashes = tmp_path / "club.db", random.Random(4), undisturbed(hands)
    stored = kills = 0
    while stored < len(hashes) - 1:
        with child(acknowledge_moves, path, hands) as (process, told):
            # The first kills fall while the file and the match are being created.
            moves = rng.randrange(4) if kills > 5 else 0
            acknowledged = [ack for _, ack in zip(range(moves), told, strict=False)]
            time.sleep(rng.uniform(0, 0.002 if moves else 0.01))
            process.kill()
            acknowledged += told
        assert process.exitcode in (0, -signal.SIGKILL)
        kills += 1
        assert all(hashes[sequence] == state for sequence, state in acknowledged)
        if stored or acknowledged:
            with Journal(path, KEYS) as journal:
                table = Table.open(journal, "m", PACK)
                assert table.sequence >= (acknowledged[-1][0] if acknowledged else stored)
                stored = table.sequence
                assert table.state_hash == hashes[stored]
    print(f"{kills} kills in {stored} moves")
    with Journal(path, KEYS) as journal:
        assert len(list(Audit(journal, "m", PACK))) == len(hashes)


def run_out_of_disk(tell, path):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
    try:
        acknowledge_moves(tell, path, 2)
    except JournalError as error:
        tell(str(error))


def test_a_write_that_the_system_refuses_loses_nothing_acknowledged(tmp_path):
    with child(run_out_of_disk, tmp_path / "club.db") as (_, told):
        *_, last, error = told
    assert "club.db" in error
    with Journal(tmp_path / "club.db", KEYS) as journal:
        table = Table.open(journal, "m", PACK)
        assert (table.sequence, table.state_hash) == last
        assert play(table).state_hash == undisturbed(2)[-1]


def race(tell, path, start, pick):
    start.wait()
    journal = Journal(path, KEYS, timeout=60)
    with suppress(JournalError):  # only one of them creates it
        new_table(journal=journal, hands=1, always_ask=True)
    table = Table.open(journal, "m", PACK)
    while table.view().public.result is None:
        for player in range(3):
            if offers := table.offers(player):
                token, action = offers[pick]
                with suppress(TableError):
                    if table.submit(player, token):
                        tell((action.decision, player, action.key))


def test_two_processes_on_one_match_never_both_win_a_write(tmp_path):
    path, start = tmp_path / "club.db", FORK.Barrier(2)
    with child(race, path, start, 0) as (a, first), child(race, path, start, -1) as (b, second):
        won = [*first, *second]
        a.join()
        b.join()
    assert (a.exitcode, b.exitcode) == (0, 0)
    with Journal(path, KEYS) as journal:
        _, *moves = Audit(journal, "m", PACK)
    assert moves
    assert sorted(won) == sorted((m.action.decision, m.actor, m.action.key) for m in moves)


@pytest.mark.slow
def test_the_play_command_killed_again_and_again_ends_as_an_undisturbed_one(tmp_path):
    command = [sys.executable, "-c", "from mahjong_host.cli import main; main()", "play", "mcr"]
    command += ["--seed", "7", "--bots", "simple,random,simple,random", "--json"]
    expected = json.loads(subprocess.check_output(command))
    command += ["--db", str(tmp_path / "club.db"), "--match", "m"]
    rng, kills = random.Random(7), 0
    with Journal(tmp_path / "club.db") as journal:

        def stored():
            with journal._backend.file.transaction() as sql:
                return sql.execute("SELECT count(*) FROM entries").fetchone()[0]

        for _ in range(10):
            goal = stored() + rng.randrange(1, 100)
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                while process.poll() is None and stored() < goal:
                    time.sleep(0.005)
                process.kill()
            kills += process.returncode == -signal.SIGKILL
    assert kills
    assert json.loads(subprocess.check_output(command))["state_hash"] == expected["state_hash"]
