"""What is particular to a journal on PostgreSQL: a network, a password, and several servers."""

import logging
import subprocess
import sys
import time
import traceback
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mahjong_host import Audit, Journal, JournalError, Table
from mahjong_spi import Keyring
from tests.host.storage.relay import relayed
from tests.host.tables import KEYS, PACK, new_table, play, refused, reopen
from tests.postgres import PASSWORD, execute, programs


def eventually(attempt, seconds=20):
    """The first true answer, past any journal's errors."""
    give_up = time.monotonic() + seconds
    while time.monotonic() < give_up:
        with suppress(JournalError):
            if answer := attempt():
                return answer
        time.sleep(0.02)
    pytest.fail("it never came about")


def test_reading_makes_no_tables(url):
    with refused("not_a_journal", "holds no journal"):
        Journal(url, KEYS, create=False)
    assert execute(url, "SELECT to_regnamespace('rulepack')") == [(None,)]


def test_a_schema_that_is_not_ours_is_left_as_it_is(url):
    execute(url, "CREATE SCHEMA rulepack; CREATE TABLE matches (name text)")
    with refused("not_a_journal", "not a match journal"):
        Journal(url, KEYS)


def test_an_empty_schema_is_filled_and_a_later_format_is_refused(url):
    execute(url, "CREATE SCHEMA rulepack")
    Journal(url, KEYS).close()
    execute(url, "UPDATE format SET version = 3")
    with refused("newer_journal"):
        Journal(url, KEYS)


def test_commits_are_synchronous_whatever_the_default(url):
    with Journal(f"{url}?options=-csynchronous_commit%3Doff", KEYS) as journal:
        assert journal._backend.query("SHOW synchronous_commit") == [("on",)]


def test_a_move_whose_reply_was_lost_is_there_once(postgres, url):
    with relayed(postgres, url) as (relay, far), Journal(far, KEYS) as journal:
        table = new_table(journal=journal)
        token = table.offers(0)[0].token
        relay.cut_at = b"SELECT 1\0"
        with refused("unavailable", "cannot be used"):
            table.submit(0, token)
        assert execute(url, "SELECT sequence FROM matches") == [(1,)]
        assert table.submit(0, token) is False
        assert len(list(Audit(journal, "m", PACK))) == 2


def test_a_database_that_stops_answering_times_out_and_then_recovers(postgres, url):
    with relayed(postgres, url) as (relay, far), Journal(far, KEYS, timeout=1) as journal:
        table = eventually(lambda: new_table(match=str(time.time()), journal=journal))
        token = eventually(lambda: table.offers(0))[0].token
        relay.frozen = True
        with refused("unavailable", "in time"):
            table.submit(0, token)
        relay.frozen = False
        assert eventually(lambda: table.submit(0, token))


def test_a_database_that_crashes_gives_an_error_and_loses_nothing(postgres, url, caplog):
    caplog.set_level(logging.DEBUG)
    with Journal(url, KEYS, timeout=1) as journal, closing(journal.attendant()) as attendant:
        table = play(new_table(hands=1, journal=journal), 5)
        assert attendant.attend("m")
        postgres.stop()
        try:
            for call in (table.expire, table.view, attendant.changes, attendant.changes):
                with refused("unavailable", f"club@127.0.0.1:{postgres.port}"):
                    call()
            assert attendant.attended() == set()
        finally:
            postgres.start()
        assert eventually(lambda: reopen(journal)).state_hash == table.state_hash
        assert attendant.changes() is None
        assert eventually(lambda: attendant.attend("m"))
        assert eventually(lambda: play(table)).state_hash == play(new_table(hands=1)).state_hash
    assert caplog.text
    assert PASSWORD not in caplog.text


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("postgresql://club:{secret}@{host}/postgres", "password authentication failed"),
        ("postgres://club@{host}/postgres?password={secret}", "password authentication failed"),
        ("postgresql://club:a@{secret}@{host}/postgres", "write @ as %40"),
        ("postgresql://club:1/{secret}@{host}/postgres", "not of the form"),
        ("postgresql://club:{secret}%zz@{host}/postgres", "not of the form"),
        ("postgresql://club@{host}/postgres?password=a&{secret}", "not of the form"),
        ("postgresql+psycopg://club:{secret}@{host}/postgres", "not of the form"),
    ],
)
def test_a_password_is_in_no_error(postgres, form, cause):
    secret = "hunter" + "2"  # or the traceback would quote this line
    url = form.format(secret=secret, host=f"127.0.0.1:{postgres.port}")
    for attempt in (lambda: Journal(Path(url), KEYS), lambda: Table.open(url, "m")):
        with pytest.raises((JournalError, TypeError)) as caught:
            attempt()
        assert secret not in "".join(traceback.format_exception(caught.value))
    with pytest.raises(JournalError, match=cause) as caught:
        Journal(url, KEYS)
    assert secret not in "".join(traceback.format_exception(caught.value))


def test_a_server_with_another_key_is_told_at_the_start_and_keys_can_still_rotate(url):
    old, new = Ed25519PrivateKey.generate(), Ed25519PrivateKey.generate()
    Journal(url, Keyring(old)).close()
    with refused("wrong_key", "servers that hold another key"):
        Journal(url, Keyring(new))
    for keys in [(old, new.public_key()), (new, old.public_key()), (old, new.public_key())]:
        Journal(url, Keyring(*keys)).close()
    with refused("wrong_key"):
        Journal(url, Keyring(old))


@pytest.mark.slow
def test_a_backup_is_restored_as_the_manual_says(postgres, url, tmp_path):
    dump, restored = tmp_path / "mahjong.dump", postgres.new_database()
    with Journal(url, KEYS) as journal:
        table = play(new_table(journal=journal), 9)
        options = "--format", "custom", "--schema", "rulepack", "--file", dump
        subprocess.run([programs() / "pg_dump", *options, url], check=True)
        subprocess.run(
            [programs() / "pg_restore", "--no-owner", "--dbname", restored, dump], check=True
        )
        with Journal(restored, KEYS) as copy:
            assert play(reopen(copy)).state_hash == play(table).state_hash
            assert new_table(match="next", journal=copy).sequence == 0


@pytest.fixture
def servers(url):
    """Two journals and their attendants, and a live match with a memo."""
    with ExitStack() as stack:
        journals = [stack.enter_context(Journal(url, KEYS)) for _ in range(2)]
        new_table(journal=journals[0])
        journals[0].set_memo("m", "web", b"")
        yield [(each, stack.enter_context(closing(each.attendant()))) for each in journals]


def test_one_attendant_at_a_time_has_a_match(servers):
    (_, first), (_, second) = servers
    assert first.attend("m")
    second.leave("m")  # which is not its to leave
    assert (second.attend("m"), second.unattended("web")) == (False, [])
    first.leave("m")
    assert (second.attend("m"), first.attend("m")) == (True, False)
    second.close()
    assert eventually(lambda: first.attend("m"))


def test_a_server_hears_of_the_others_changes_but_not_its_own(servers):
    (ours, attendant), (theirs, _) = servers
    new_table(match="own", journal=ours)
    for change in (
        lambda: reopen(theirs).expire(),
        lambda: theirs.set_memo("m", "web", None),
        lambda: theirs.delete("m", force=True),
    ):
        change()
        assert eventually(attendant.changes) == {"m"}


ATTENDING = """
import sys
from mahjong_host import Journal
from mahjong_spi import Keyring

attendant = Journal(sys.argv[1], Keyring.generate(), create=False).attendant()
print(attendant.attend("m"), flush=True)
while True:
    attendant.changes()
"""


def test_the_matches_of_a_server_that_is_killed_are_free(servers, url):
    _, heir = servers[0]
    command = [sys.executable, "-c", ATTENDING, url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline() == "True\n"
            assert heir.unattended("web") == []
        finally:
            server.kill()
    assert eventually(lambda: heir.unattended("web"), 5) == ["m"]
    assert eventually(lambda: (heir.changes(0), heir.attend("m"))[1], 5)


@pytest.mark.slow
def test_a_silent_attendant_knows_that_it_has_lost_its_matches_before_another_gets_them(servers):
    (_, silent), (_, heir) = servers
    assert silent.attend("m")
    eventually(lambda: (heir.changes(0), heir.attend("m"))[1], 8)
    assert silent.attended() == set()
    heir.leave("m")
    assert not silent.attend("m")
    assert eventually(lambda: silent.changes(0) is None)
    assert silent.attend("m")
