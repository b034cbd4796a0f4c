"""What earlier versions stored, every later version must open."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgpack
import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from mahjong_host import Audit, Journal, Table
from mahjong_host.match.fairness import bot_seed
from mahjong_spi import Keyring, encode, seed_from
from tests.golden.make_hosting import KEY, make
from tests.host.tables import PACK, Clock, play
from tests.postgres import execute

KEYS = Keyring(KEY)


@pytest.fixture(params=["hosting-1", "hosting-2", "made today"])
def folder(request, tmp_path):
    if request.param == "made today":
        make(tmp_path / "files")
    else:
        shutil.copytree(Path(__file__).parent / request.param, tmp_path / "files")
    return tmp_path / "files"


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_text())


def check_running(table, expected):
    assert (table.sequence, table.deadline) == (expected["sequence"], expected["deadline"])
    assert table.bots == (None, None, "random")
    assert sorted(table.view(expected["player"]).private.faces.values()) == expected["faces"]
    assert table.submit(expected["player"], expected["token"])
    assert play(table).finished


@pytest.mark.parametrize("kind", ["signed", "sealed"])
def test_a_snapshot_restores_and_its_tokens_still_hold(folder, expected, kind):
    data = (folder / f"{kind}.snapshot").read_bytes()
    check_running(Table.restore(PACK, data, match="running", keys=KEYS, clock=Clock()), expected)


def test_a_journal_is_audited_and_resumed(folder, expected):
    check_journal(folder / "journal.sqlite", expected)


def test_a_journal_on_postgresql_is_audited_and_resumed(postgres):
    folder, url = Path(__file__).parent / "hosting-2", postgres.new_database()
    execute(url, (folder / "postgres.sql").read_text())
    check_journal(url, json.loads((folder / "expected.json").read_text()))


def check_journal(place, expected):
    with Journal(place, KEYS) as journal:
        audit = Audit(journal, "finished", PACK)
        _, *moves = audit
        assert (audit.commitment, len(moves)) == (expected["commitment"], expected["moves"])
        assert list(PACK.results(moves[-1].state).scores) == expected["scores"]
        assert moves[0].choice.reasons
        check_running(Table.open(journal, "running", PACK, clock=Clock()), expected)


def test_the_snapshots_are_as_the_format_page_says(folder):
    signed, sealed = ((folder / f"{kind}.snapshot").read_bytes() for kind in ("signed", "sealed"))
    assert (signed[:8], sealed[:8]) == (b"MJSNAP\1\0", b"MJSNAP\1\1")
    for data in (signed, sealed):
        assert data[-72:-64] == hashlib.sha256(KEY.public_key().public_bytes_raw()).digest()[:8]
        KEY.public_key().verify(data[-64:], data[:-72])
    secret = KEY.private_bytes_raw()
    key = hashlib.blake2b(sealed[8:32], digest_size=32, key=secret, person=b"rulepack.seal")
    opened = ChaCha20Poly1305(key.digest()).decrypt(bytes(12), sealed[32:-72], sealed[:8])
    assert opened == signed[8:-72]
    assert msgpack.unpackb(opened)["match"] == "running"


def test_the_journal_is_as_the_format_page_says(folder):
    digest = b""
    with closing(sqlite3.connect(folder / "journal.sqlite")) as sql:
        for *row, stored in sql.execute(
            "SELECT * FROM entries WHERE match = 'finished' ORDER BY sequence"
        ):
            digest = hashlib.sha256(digest + msgpack.packb(row)).digest()
            assert digest == stored
        (signature,) = sql.execute("SELECT signature FROM matches WHERE hash = ?", [digest])
    KEY.public_key().verify(signature[0][8:], b"rulepack.journal.1" + digest)


def test_digests_are_as_the_format_page_says(tmp_path):
    def short(data, length=8):
        return hashlib.sha256(data).digest()[:length]

    make(tmp_path / "files")
    with Journal(tmp_path / "files/journal.sqlite", KEYS) as journal:
        *_, last = Audit(journal, "finished", PACK)
    with closing(sqlite3.connect(journal.path)) as sql:
        query = "SELECT entry FROM entries WHERE match = 'finished' ORDER BY sequence DESC"
        schema, state, events, results = msgpack.unpackb(sql.execute(query).fetchone()[0])[8]
    assert (schema, state) == (1, short(PACK.to_bytes(last.state)))
    facts = [(e.kind, e.player, e.tiles, e.data or None, e.audience) for e in last.events]
    assert events == short(encode(facts))
    finished, scores, ranks, hands, points = PACK.results(last.state)
    parts = [short(encode((hand.winners, hand.payments, hand.facts)), 4) for hand in hands]
    assert results == short(encode((finished, scores, ranks, points))) + b"".join(parts)


def test_seeds_are_derived_as_the_format_page_says():
    seed = hashlib.blake2b(b"-7", digest_size=32, person=b"rulepack.seed").digest()
    assert seed_from(-7) == seed
    for_bot = hashlib.blake2b(b"2:40", digest_size=8, key=seed, person=b"rulepack.bot")
    assert bot_seed(seed, 2, 40) == int(for_bot.hexdigest(), 16)
