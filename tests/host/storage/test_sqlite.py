"""What is particular to a journal in a file."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mahjong_host import Audit, Journal, Table
from mahjong_spi import Keyring
from tests.golden.make_matches import KEYS as GOLDEN_KEYS
from tests.host.tables import KEYS, PACK, new_table, play, play_bots, refused, reopen


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def test_the_file_is_private_versioned_and_synced_on_every_commit(journal):
    new_table(journal=journal)
    with connect(journal.path) as sql:
        assert sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert sql.execute("PRAGMA user_version").fetchone() == (2,)
    with journal._backend.file.transaction() as sql:
        assert sql.execute("PRAGMA synchronous").fetchone() == (2,)
    modes = {file.stat().st_mode & 0o777 for file in journal.path.parent.glob("club.db*")}
    assert os.name != "posix" or modes == {0o600}


def test_a_locked_file_refuses_the_move_which_can_be_retried(tmp_path):
    with Journal(tmp_path / "club.db", KEYS, timeout=0) as journal, connect(journal.path) as other:
        table = new_table(journal=journal)
        before = table.view(0)
        other.execute("BEGIN IMMEDIATE")
        with refused("locked", "club.db is locked"):
            table.submit(0, before.offers[0].token)
        assert table.view(0) == before
        other.execute("ROLLBACK")
        assert table.submit(0, before.offers[0].token)


def test_a_full_disk_loses_nothing_and_play_goes_on_once_there_is_room(journal):
    def allow_pages(pages):
        with journal._backend.file.transaction() as sql:
            sql.execute(f"PRAGMA max_page_count = {pages}")

    table = play(new_table(hands=9, journal=journal), 5)
    allow_pages(1)
    with refused("disk_full", "the disk is full"):
        play(table)
    assert reopen(journal).state_hash == table.state_hash
    allow_pages(10_000)
    assert play(table).state_hash == play(new_table(hands=9)).state_hash


@pytest.mark.parametrize(
    "content", [b"x", b"name,score\n" * 200, b"SQLite format 3\0" + bytes(999)]
)
def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, content):
    path = tmp_path / "notes"
    path.write_bytes(content)
    with refused("not_a_journal", "notes"):
        Journal(path, KEYS)
    assert path.read_bytes() == content


def test_another_programs_database_is_left_as_it_is(tmp_path):
    path = tmp_path / "other.db"
    with connect(path) as sql:
        sql.execute("CREATE TABLE matches (name)")
    content = path.read_bytes()
    with refused("not_a_journal", "a database, but not"):
        Journal(path, KEYS)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("PRAGMA user_version = 3", "newer_journal"),
        ("CREATE TRIGGER t AFTER INSERT ON entries BEGIN SELECT 1; END", "not_a_journal"),
    ],
)
def test_a_journal_of_another_schema_is_refused(journal, statement, code):
    with connect(journal.path) as sql:
        sql.execute(statement)
    with refused(code):
        Journal(journal.path, KEYS)


def test_a_file_with_a_damaged_schema_says_so(journal):
    journal.close()
    journal.path.write_bytes(journal.path.read_bytes().replace(b"CREATE TABLE", b"CREATE T\xffBLE"))
    with refused("altered", "is damaged"):
        Journal(journal.path, KEYS)


def test_reading_never_creates_a_file(tmp_path):
    with refused("unavailable", "No such file"):
        Journal(tmp_path / "typo.db", KEYS, create=False)
    assert not (tmp_path / "typo.db").exists()
    with refused("not_a_journal"):
        Journal(tmp_path, KEYS)


def test_a_match_goes_on_across_a_key_rotation(tmp_path):
    old, new, path = Ed25519PrivateKey.generate(), Ed25519PrivateKey.generate(), tmp_path / "db"
    with Journal(path, Keyring(old)) as journal:
        play(new_table(journal=journal), 5)
    with Journal(path, Keyring(new)) as journal, refused("unknown_key"):
        reopen(journal)
    with Journal(path, Keyring(new, old.public_key())) as journal:
        moves = play(reopen(journal)).sequence
    with Journal(path, Keyring(new.public_key(), old.public_key())) as journal:
        assert len(list(Audit(journal, "m", PACK))) == moves + 1


@pytest.mark.skipif(os.name != "posix", reason="elsewhere an open file cannot be deleted")
@pytest.mark.parametrize("gone", ["club.db*", "club.db", "club.db-wal"])
def test_no_move_is_acknowledged_once_the_files_are_deleted(journal, gone):
    table = play(new_table(journal=journal), 1)
    player = table.moment().waiting[0]
    token = table.offers(player)[0].token
    for file in journal.path.parent.glob(gone):
        file.unlink()
    journal.path.touch()  # a new file in its place is no better
    for _retry in range(2):
        with refused("unavailable", "deleted, moved or replaced"):
            table.submit(player, token)


@pytest.fixture
def old_file(tmp_path):
    return Path(
        shutil.copy(Path(__file__).parents[2] / "golden/matches-1/journal.sqlite", tmp_path)
    )


def contents(path):
    with connect(path) as sql:
        return (
            sql.execute("PRAGMA user_version").fetchone()[0],
            sql.execute("SELECT * FROM entries").fetchall(),
            sql.execute("SELECT match, sequence, hash, signature FROM matches").fetchall(),
        )


def states(journal):
    return {stored.match: stored.finished for stored in journal.page()}


STATES = {f"{p}-{k}": k == "whole" for p in ("green-book", "botzone") for k in ("whole", "half")}


def test_reading_leaves_format_1_as_it_is_and_the_first_write_migrates_it(old_file, tmp_path):
    before = old_file.read_bytes()
    with Journal(old_file, GOLDEN_KEYS, create=False) as journal:
        assert states(journal) == STATES
        with Journal(tmp_path / "new.db", GOLDEN_KEYS) as new:
            journal.copy("botzone-whole", new)
            assert states(new) == {"botzone-whole": True}
        table = Table.open(journal, "botzone-half")
        assert old_file.read_bytes() == before
        table.expire()
        assert (contents(old_file)[0], states(journal)) == (2, STATES)


KILLED_AT = """
import os, sqlite3, sys
from mahjong_host import Journal
from mahjong_spi import Keyring

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the disk
    connection.set_trace_callback(lambda sql: sql.startswith(sys.argv[2]) and os._exit(9))
    return connection

sqlite3.connect = connect
Journal(sys.argv[1], Keyring.generate())
"""


@pytest.mark.parametrize("statement", ["CREATE INDEX", "COMMIT"])
def test_a_migration_that_is_killed_loses_nothing_and_is_done_again(old_file, statement):
    _, *rows = contents(old_file)
    assert subprocess.run([sys.executable, "-c", KILLED_AT, old_file, statement]).returncode == 9
    assert contents(old_file) == (1, *rows)
    with Journal(old_file, GOLDEN_KEYS) as journal:
        assert states(journal) == STATES
    assert contents(old_file) == (2, *rows)


def test_a_finished_match_that_is_listed_as_live_is_mended_by_opening_it(journal):
    play_bots(new_table(hands=1, bots=["tidy"] * 3, journal=journal))
    with connect(journal.path) as sql:
        sql.execute("UPDATE matches SET finished = 0")
    reopen(journal)
    assert journal.is_finished("m")


def test_a_signature_that_is_no_bytes_is_an_edit(journal):
    new_table(journal=journal)
    with connect(journal.path) as sql:
        sql.execute("UPDATE matches SET signature = 0")
    with refused("altered"):
        reopen(journal)
