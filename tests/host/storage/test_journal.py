"""What a journal promises, on every back end."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mahjong_host import Audit, Journal, JournalError, StoredMatch, Table
from mahjong_host.storage.journal import chain_of
from mahjong_spi import Keyring, RequestError
from tests.host.storage.places import edit, write_locked
from tests.host.tables import (
    KEYS,
    PACK,
    PLAYERS,
    new_table,
    play,
    play_bots,
    refused,
    reopen,
    step,
    waiting,
)


@pytest.fixture
def journal(place):
    with Journal(place, KEYS) as journal:
        yield journal


def finished_table(journal, match="m"):
    return play_bots(new_table(hands=1, bots=["tidy"] * 3, match=match, journal=journal))


def test_a_match_opens_where_it_stood_at_every_step(journal):
    table = new_table(hands=1, always_ask=True, journal=journal)
    table.hand_to_bot(1)
    while not table.finished:
        move = step(table)
        opened = reopen(journal)
        assert (opened.state_hash, opened.bots) == (table.state_hash, table.bots)
        assert opened.view(0) == table.view(0)
        assert not (move and opened.submit(*move))


def test_many_matches_share_a_journal(journal):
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


class Interrupted(type(PACK)):
    """Lets a rival write after the table has read its position, and before it writes."""

    rival = None

    def apply(self, *arguments):
        rival, self.rival = self.rival, None
        if rival:
            assert rival()
        return super().apply(*arguments)


@pytest.fixture
def rivals(journal, place):
    pack = Interrupted()
    ours = new_table(pack=pack, always_ask=True, journal=journal)
    with Journal(place, KEYS) as second:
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


def test_a_closed_journal_says_so(journal):
    table = new_table(journal=journal)
    journal.close()
    with pytest.raises(JournalError, match="closed"):
        table.tick()


def test_journals_that_start_at_once_share_one_set_of_tables(place):
    def start(number):
        with Journal(place, KEYS, timeout=60) as journal:
            new_table(match=f"m{number}", journal=journal)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(start, range(4)))
    with Journal(place, KEYS, create=False) as journal:
        assert sorted(journal.matches()) == ["m0", "m1", "m2", "m3"]


def test_writers_wait_one_timeout_in_all_and_readers_not_at_all(place):
    def refusal(table, token):
        with pytest.raises(JournalError) as caught:
            table.submit(0, token)
        return caught.value.code

    with Journal(place, KEYS, timeout=1) as journal, ThreadPoolExecutor(8) as pool:
        tables = [new_table(match=f"m{n}", journal=journal) for n in range(4)] * 2
        tokens, view = [table.offers(0)[0].token for table in tables], tables[0].view(0)
        with write_locked(place):
            start = time.monotonic()
            writes = [pool.submit(refusal, *each) for each in zip(tables, tokens, strict=True)]
            time.sleep(0.1)
            assert tables[0].view(0) == view
            assert not any(write.done() for write in writes)
            assert "locked" in {write.result() for write in writes}
            assert time.monotonic() - start < 4  # in turn, they would take eight seconds
        tables[0].submit(0, tokens[0])
        assert tables[0].sequence == 1


# Edits

ROW = "(SELECT {} FROM entries WHERE sequence = {})".format
EDITS = {
    "a move": f"UPDATE entries SET entry = {ROW('entry', 4)} WHERE sequence = 3",
    "a move as text": "UPDATE entries SET entry = 'pass' WHERE sequence = 3",
    "a hash": f"UPDATE entries SET hash = {ROW('hash', 4)} WHERE sequence = 3",
    "a snapshot removed": f"UPDATE entries SET snapshot = {ROW('snapshot', 1)} WHERE sequence = 0",
    "the first row removed": "DELETE FROM entries WHERE sequence = 0",
    "a middle row removed": "DELETE FROM entries WHERE sequence = 3",
    "the last rows removed": "DELETE FROM entries WHERE sequence > 3",
    "all rows removed": "DELETE FROM entries",
    "the last rows removed and the head set back": "DELETE FROM entries WHERE sequence > 3; "
    f"UPDATE matches SET sequence = 3, hash = {ROW('hash', 3)}",
    "the signature replaced": "UPDATE matches SET signature = '0'",
}


@pytest.mark.parametrize("script", EDITS.values(), ids=EDITS)
def test_any_edit_is_detected(journal, place, script):
    play(new_table(journal=journal), 6)
    edit(place, script)
    for read in (Audit, Table.open):
        with refused("altered", "has been altered"):
            read(journal, "m", PACK)


def test_a_match_cannot_be_renamed(journal, place):
    play(new_table(journal=journal), 3)
    edit(place, "UPDATE entries SET match = 'x'; UPDATE matches SET match = 'x'")
    with refused("altered"):
        Audit(journal, "x", PACK)


def test_an_edit_with_every_hash_made_anew_fails_the_signature(journal):
    play(new_table(journal=journal), 3)
    chain = chain_of(journal, "m")
    head, (*_, last) = chain.verified()
    forged = chain.link(last.hash, 4, last.entry, b"")
    assert chain.backend.append(
        "m", last.hash, [forged], head._replace(sequence=4, hash=forged.hash)
    )
    with refused("altered", "signature"):
        Audit(journal, "m", PACK)


# Listing, copying and deleting


def test_matches_are_listed_in_pages_without_being_opened(journal, place):
    for number in range(5):
        match = f"m{9 - number}"
        last = (
            finished_table(journal, match)
            if number % 2
            else new_table(match=match, journal=journal)
        )
    edit(place, "DELETE FROM entries WHERE sequence = 1")  # which opening would notice

    def listed(**which):
        return [stored.match for stored in journal.page(**which)]

    assert (listed(finished=True), listed(finished=False)) == (["m8", "m6"], ["m9", "m7", "m5"])
    first, second = journal.page(limit=2)
    journal.delete(second.match)  # the place in the list outlives the match
    assert (first.match, listed(after=second.number, limit=2)) == ("m9", ["m7", "m6"])
    line = journal.page()[-1]
    assert line == StoredMatch(line.number, "m5", False, 0, "bamboo", last.edition.version, PLAYERS)


@pytest.mark.parametrize("which", [{"limit": 0}, {"limit": 10**6}, {"after": -1}, {"after": 2**70}])
def test_a_page_has_limits(journal, which):
    with pytest.raises(RequestError, match="a page has"):
        journal.page(**which)


def test_a_match_is_copied_there_and_back_with_its_events_and_memos(journal, tmp_path):
    with Journal(tmp_path / "a.db", KEYS) as first, Journal(tmp_path / "b.db", KEYS) as last:
        table = finished_table(first)
        new_table(match="private", journal=first)
        first.set_memo("m", "lobby", b"open")
        assert first.copy("m", journal)
        assert journal.copy("m", last)
        assert not journal.copy("m", last)
        assert [(stored.match, stored.finished) for stored in last.page()] == [("m", True)]
        assert (reopen(last).events(1), last.memos("m")) == (table.events(1), {"lobby": b"open"})


def test_a_copy_is_brought_up_to_date_but_never_written_over(journal, tmp_path):
    with Journal(tmp_path / "a.db", KEYS) as source:
        table = new_table(journal=source)
        for moves in (0, 1, 5):
            play(table, moves)
            assert source.copy("m", journal)
            assert reopen(journal).state_hash == table.state_hash
        ahead = play(reopen(journal), 1).state_hash
        with refused("match_exists", "lacks"):
            source.copy("m", journal)
        assert reopen(journal).state_hash == ahead


def test_nothing_is_copied_that_is_altered_or_could_not_be_opened(journal, place, tmp_path):
    play(new_table(journal=journal), 3)
    with Journal(tmp_path / "other.db", Keyring.generate()) as other:
        with refused("unknown_key"):
            journal.copy("m", other)
        edit(place, EDITS["the first row removed"])
        with refused("altered"):
            journal.copy("m", other)
        assert other.matches() == []


def test_a_live_match_is_deleted_only_by_force_and_nothing_of_it_is_left(journal):
    table = play(new_table(journal=journal), 2)
    finished_table(journal, "done")
    journal.set_memo("m", "lobby", b"open")
    with refused("match_running"):
        journal.delete("m")
    journal.delete("m", force=True)
    assert (journal.matches(), journal.memos("m")) == (["done"], {})
    for call in (table.expire, lambda: journal.delete("m")):
        with refused("unknown_match"):
            call()
    assert play(new_table(2, journal=journal), 4).state_hash == reopen(journal).state_hash


# For servers


def test_memos_are_kept_by_name_beside_a_match(journal):
    new_table(journal=journal)
    for name, data in [("a", b"1"), ("b", b""), ("a", b"\0\xff"), ("c", b"3"), ("c", None)]:
        journal.set_memo("m", name, data)
    assert journal.memos("m") == {"a": b"\0\xff", "b": b""}
    with refused("unknown_match"):
        journal.set_memo("typo", "a", b"")
    for name, data in [("", b""), ("\0", b""), ("a", "text"), ("a", bytes(1 << 17))]:
        with pytest.raises(RequestError, match="memo"):
            journal.set_memo("m", name, data)


def test_an_attendant_finds_the_live_matches_with_a_memo_that_nobody_has(journal):
    finished_table(journal, "done")
    for match in ("a", "b", "plain"):
        new_table(match=match, journal=journal)
    for match in ("a", "b", "done"):
        journal.set_memo(match, "web", b"")
    with closing(journal.attendant()) as attendant:
        assert sorted(attendant.unattended("web")) == ["a", "b"]
        assert len(attendant.unattended("web", 1)) == 1
        assert [attendant.attend("a"), attendant.attend("a")] == [True, True]
        assert attendant.changes(0) == set()
        assert (attendant.attended(), attendant.unattended("web")) == ({"a"}, ["b"])
        attendant.leave("a")
        assert (attendant.attended(), len(attendant.unattended("web"))) == (set(), 2)


# The user's own key


def test_no_key_is_made_for_a_journal_that_holds_matches(place, own_home):
    with Journal(place) as journal:
        new_table(journal=journal)
    key = own_home / "host.pem"
    saved = key.rename(own_home / "saved")
    for create in (False, True):
        with refused("wrong_key", r"host\.pem is missing"):
            Journal(place, create=create)
    assert not key.exists()
    saved.rename(key)
    with Journal(place) as journal:
        assert reopen(journal).sequence == 0
