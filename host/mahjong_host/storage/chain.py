"""A match's rows in the journal: a hash chain with a signed head. See docs/formats.md."""

import hashlib
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any, Final, NamedTuple

from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.match.history import Entry
from mahjong_host.storage.sqlite import Database
from mahjong_spi import Descriptor, Keyring, Snapshot, SnapshotError, SnapshotFault, decode, encode
from mahjong_spi.errors import brief

_HEAD_PURPOSE: Final = b"rulepack.journal.1"


class Row(NamedTuple):
    """The first row of a match has no entry, and most rows have no snapshot."""

    sequence: int
    entry: bytes
    snapshot: bytes
    hash: bytes


class Chain:
    """One match's rows, each hashed with the one before, and the last hash signed."""

    __slots__ = ("database", "keys", "match")

    def __init__(self, database: Database, keys: Keyring, match: str) -> None:
        self.database, self.keys, self.match = database, keys, match

    def exists(self) -> bool:
        with self.database.transaction() as sql:
            return self._head(sql) is not None

    def pack(self) -> str:
        """The id of the pack that plays it."""
        if not self.exists():
            raise self._unknown()
        return self.snapshot(next(self.snapshot_rows()), None).pack

    def link(self, before: bytes, sequence: int, entry: bytes, snapshot: bytes) -> Row:
        digest = hashlib.sha256(before + encode((self.match, sequence, entry, snapshot)))
        return Row(sequence, entry, snapshot, digest.digest())

    def extend(self, before: bytes, row: Row) -> bool:
        """Add a row, unless the chain no longer ends in the hash ``before``."""
        head = row.sequence, row.hash, self.keys.sign(_HEAD_PURPOSE + row.hash), self.match
        with self.database.transaction(write=True) as sql:
            if before:
                won = sql.execute(
                    "UPDATE matches SET sequence = ?, hash = ?, signature = ? "
                    "WHERE match = ? AND hash = ?",
                    (*head, before),
                ).rowcount
            else:
                won = sql.execute(
                    "INSERT OR IGNORE INTO matches (sequence, hash, signature, match) "
                    "VALUES (?, ?, ?, ?)",
                    head,
                ).rowcount
            if won:
                sql.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (self.match, *row))
        return bool(won)

    def rows(self, after: int = -1, before: bytes = b"") -> list[Row]:
        """The rows after the one with this sequence and hash, by default all, verified."""
        with self.database.transaction() as sql:
            head = self._head(sql)
            if head is None:
                raise self._unknown()
            if before and head[:2] == (after, before):
                return []
            rows = self._select(sql, "sequence > ? ORDER BY sequence", after)
        for row in rows:
            if row != self.link(before, *row[:3]):
                raise self.altered(f"entry {row.sequence} does not follow from those before it")
            before = row.hash
        if not rows or head[:2] != (rows[-1].sequence, before) or type(head[2]) is not bytes:
            raise self.altered("its latest entries are missing or replaced")
        try:
            what = f"match {brief(self.match)} in {self.database.path}"
            self.keys.verify(_HEAD_PURPOSE + before, head[2], what)
        except SnapshotError as error:
            if error.code is SnapshotFault.UNKNOWN_KEY:
                raise
            raise self.altered("its latest entry does not match the signature") from error
        return rows

    def row(self, sequence: int) -> Row:
        """One row, not checked against the chain."""
        return self._last("sequence = ?", sequence)

    def snapshot_rows(self, first: int = 0) -> Iterator[Row]:
        """Newest first, back to the row ``first``. Only their own signatures vouch for them."""
        below = 1 << 62
        while below > first:
            row = self._last("sequence < ? AND length(snapshot)", below)
            yield row
            below = row.sequence

    def snapshot(self, row: Row, pack: Descriptor | None) -> Snapshot:
        return Snapshot.verify(
            row.snapshot, self.keys, match=self.match, pack=pack, min_sequence=row.sequence
        )

    def altered(self, how: str) -> JournalError:
        return JournalError(
            JournalFault.ALTERED,
            f"match {brief(self.match)} in {self.database.path} has been altered: {how}",
        )

    def _unknown(self) -> JournalError:
        return JournalError(
            JournalFault.UNKNOWN_MATCH, f"{self.database.path} has no match {brief(self.match)}"
        )

    def _head(self, sql: Connection) -> Any:
        if not self.match.isprintable():  # no id is, and SQLite cannot take a lone surrogate
            return None
        query = "SELECT sequence, hash, signature FROM matches WHERE match = ?"
        return sql.execute(query, (self.match,)).fetchone()

    def _last(self, condition: str, sequence: int) -> Row:
        with self.database.transaction() as sql:
            rows = self._select(sql, f"{condition} ORDER BY sequence DESC LIMIT 1", sequence)
        if not rows:
            raise self.altered("entries are missing")
        return rows[0]

    def _select(self, sql: Connection, condition: str, sequence: int) -> list[Row]:
        query = "SELECT sequence, entry, snapshot, hash FROM entries WHERE match = ? AND "
        rows = list(map(Row._make, sql.execute(query + condition, (self.match, sequence))))
        if any(tuple(map(type, row)) != (int, bytes, bytes, bytes) for row in rows):
            raise self.altered("an entry holds the wrong kind of value")
        return rows


def entry_of(row: Row) -> Entry:
    return Entry(*decode(row.entry))
