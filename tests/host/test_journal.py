import os
import sqlite3
from contextlib import closing

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mahjong_host import Audit, Journal, JournalError, Table
from mahjong_spi import Keyring
from tests.host.tables import KEYS, PACK, new_table, play, refused, step, waiting


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def reopen(journal, match="m"):
    return Table.open(journal, match, PACK)


def test_a_match_opens_where_it_stood_at_every_step(journal):
    table = new_table(hands=1, always_ask=True, journal=journal)
    table.hand_to_bot(1)
    while not table.finished:
        move = step(table)
        opened = reopen(journal)
        assert (opened.state_hash, opened.bots) == (table.state_hash, table.bots)
        assert opened.view(0) == table.view(0)
        assert not (move and opened.submit(*move))


def test_many_matches_share_a_file(journal):
    tables = [new_table(seed, match=f"m{seed}", journal=journal) for seed in range(3)]
    for table in tables * 5:
        step(table)
    assert journal.matches() == ["m0", "m1", "m2"]
    assert [reopen(journal, t.match).state_hash for t in tables] == [t.state_hash for t in tables]


def test_a_match_id_is_taken_once(journal):
    table = new_table(journal=journal)
    with refused("match_exists"):
        new_table(2, journal=journal)
    assert reopen(journal).state_hash == table.state_hash


@pytest.mark.parametrize("match", ["other", "\ud800", "m' OR '1'='1"])
def test_an_unknown_match_is_named_as_such(journal, match):
    new_table(journal=journal)
    with refused("unknown_match"):
        reopen(journal, match)


def test_the_file_is_private_versioned_and_synced_on_every_commit(journal):
    new_table(journal=journal)
    with connect(journal.path) as sql:
        assert sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert sql.execute("PRAGMA user_version").fetchone() == (2,)
    with journal._backend.file.transaction() as sql:
        assert sql.execute("PRAGMA synchronous").fetchone() == (2,)
    modes = {file.stat().st_mode & 0o777 for file in journal.path.parent.glob("club.db*")}
    assert os.name != "posix" or modes == {0o600}


class Interrupted(type(PACK)):
    """Lets a rival write after the table has read its position, and before it writes."""

    rival = None

    def apply(self, *arguments):
        rival, self.rival = self.rival, None
        if rival:
            assert rival()
        return super().apply(*arguments)


@pytest.fixture
def rivals(journal):
    pack = Interrupted()
    ours = new_table(pack=pack, always_ask=True, journal=journal)
    with Journal(journal.path, KEYS) as second:
        yield pack, ours, reopen(second)


def test_of_two_writers_with_different_moves_one_loses(rivals):
    pack, ours, theirs = rivals
    first, second, *_ = ours.offers(0)
    pack.rival = lambda: theirs.submit(0, first.token)
    with refused("stale"):
        ours.submit(0, second.token)
    assert (ours.sequence, ours.state_hash) == (1, theirs.state_hash)


def test_two_writers_with_one_token_apply_it_once(rivals):
    pack, ours, theirs = rivals
    token = ours.offers(0)[0].token
    pack.rival = lambda: theirs.submit(0, token)
    assert ours.submit(0, token) is False
    assert ours.sequence == 1


def test_two_writers_with_different_players_answers_both_count(rivals):
    pack, ours, theirs = rivals
    step(ours)
    first, second = waiting(ours)
    pack.rival = lambda: theirs.submit(first, theirs.offers(first)[-1].token)
    assert ours.submit(second, ours.offers(second)[-1].token)
    assert (ours.sequence, ours.state_hash) == (3, theirs.state_hash)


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


def test_a_closed_journal_says_so(journal):
    table = new_table(journal=journal)
    journal.close()
    with pytest.raises(JournalError, match="closed"):
        table.tick()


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
