"""Matches on disk: a hash chain of entries and snapshots for each, with a signed head."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Final, NamedTuple, Self

from mahjong_host.database import Database
from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.keyring import load_keyring
from mahjong_host.records import Checkpoint, Entry, from_snapshot, to_snapshot
from mahjong_host.terms import Terms
from mahjong_spi import (
    Descriptor,
    Keyring,
    Snapshot,
    SnapshotError,
    SnapshotFault,
    decode,
    encode,
)
from mahjong_spi.options import brief

_HEAD_PURPOSE: Final = b"rulepack.journal.1"


class Journal:
    """A SQLite file of matches, which many tables, threads and processes may share.

    Without ``keys`` it uses the user's own key. ``timeout`` is how many seconds to wait for
    another process's lock. With ``create=False``, the file must be a journal already.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        keys: Keyring | None = None,
        *,
        create: bool = True,
        timeout: float = 5.0,
    ) -> None:
        self.keys = keys or load_keyring()
        self.path = Path(path).expanduser()
        self._database = Database(self.path, create, timeout)

    def matches(self) -> list[str]:
        """The ids of its matches, oldest first."""
        with self._database.transaction() as sql:
            return [str(row[0]) for row in sql.execute("SELECT match FROM matches ORDER BY rowid")]

    def __contains__(self, match: str) -> bool:
        with self._database.transaction() as sql:
            return match.isprintable() and _head(sql, match) is not None

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Row(NamedTuple):
    """The first row of a match has no entry, and most rows have no snapshot."""

    sequence: int
    entry: bytes
    snapshot: bytes
    hash: bytes


class Chain:
    """One match's rows, none of which is given out until it leads to a head that is signed."""

    __slots__ = ("database", "keys", "match")

    def __init__(self, journal: Journal, match: str) -> None:
        self.database, self.keys, self.match = journal._database, journal.keys, match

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
        """The rows that follow the one with this sequence and hash; by default, all."""
        with self.database.transaction() as sql:
            head = _head(sql, self.match) if self.match.isprintable() else None
            if head is None:
                raise JournalError(
                    JournalFault.UNKNOWN_MATCH,
                    f"{self.database.path} has no match {brief(self.match)}",
                )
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

    def find(self, condition: str, sequence: int) -> Row:
        """The last row that meets a condition. It is not checked against the chain."""
        with self.database.transaction() as sql:
            rows = self._select(sql, f"{condition} ORDER BY sequence DESC LIMIT 1", sequence)
        if not rows:
            raise self.altered("entries are missing")
        return rows[0]

    def snapshot(self, row: Row, pack: Descriptor | None) -> Snapshot:
        return Snapshot.verify(
            row.snapshot, self.keys, match=self.match, pack=pack, min_sequence=row.sequence
        )

    def altered(self, how: str) -> JournalError:
        return JournalError(
            JournalFault.ALTERED,
            f"match {brief(self.match)} in {self.database.path} has been altered: {how}",
        )

    def _select(self, sql: Connection, condition: str, sequence: int) -> list[Row]:
        query = "SELECT sequence, entry, snapshot, hash FROM entries WHERE match = ? AND "
        rows = list(map(Row._make, sql.execute(query + condition, (self.match, sequence))))
        if any(tuple(map(type, row)) != (int, bytes, bytes, bytes) for row in rows):
            raise self.altered("an entry holds the wrong kind of value")
        return rows


class JournalStore:
    """A table's ``Store``, in a journal."""

    __slots__ = ("_chain", "_hash", "_pack", "_sequence", "_terms", "first")

    def __init__(self, chain: Chain, terms: Terms, pack: Descriptor, first: int, last: Row) -> None:
        self._chain, self._terms, self._pack, self.first = chain, terms, pack, first
        self._sequence, self._hash = last.sequence, last.hash

    @classmethod
    def begin(cls, journal: Journal, terms: Terms, pack: Descriptor, origin: Checkpoint) -> Self:
        chain = Chain(journal, terms.match)
        snapshot = to_snapshot(terms, origin, pack).sign(chain.keys)
        row = chain.link(b"", origin.sequence, b"", snapshot)
        if not chain.extend(b"", row):
            raise JournalError(
                JournalFault.MATCH_EXISTS, f"{journal.path} already has match {brief(terms.match)}"
            )
        return cls(chain, terms, pack, row.sequence, row)

    def append(self, sequence: int, entry: Entry, checkpoint: Checkpoint | None) -> bool:
        chain, before, snapshot = self._chain, self._hash_at(sequence - 1), b""
        if checkpoint:
            snapshot = to_snapshot(self._terms, checkpoint, self._pack).sign(chain.keys)
        row = chain.link(before, sequence, encode(tuple(entry)), snapshot)
        if won := chain.extend(before, row):
            self._sequence, self._hash = row.sequence, row.hash
        return won

    def news(self, after: int) -> Sequence[Entry]:
        if rows := self._chain.rows(after, self._hash_at(after)):
            self._sequence, self._hash = rows[-1].sequence, rows[-1].hash
        return [entry_of(row) for row in rows]

    def entry(self, sequence: int) -> Entry:
        return entry_of(self._chain.find("sequence = ?", sequence))

    def entries(self, after: int) -> Iterator[Entry]:
        return map(entry_of, self._chain.rows(after, self._hash_at(after)))

    def checkpoints(self) -> Iterator[Checkpoint]:
        below = 1 << 62
        while below > self.first:
            row = self._chain.find("sequence < ? AND length(snapshot)", below)
            yield from_snapshot(self._chain.snapshot(row, self._pack))[1]
            below = row.sequence

    def _hash_at(self, sequence: int) -> bytes:
        if sequence == self._sequence:
            return self._hash
        return self._chain.find("sequence = ?", sequence).hash


def entry_of(row: Row) -> Entry:
    return Entry(*decode(row.entry))


def _head(sql: Connection, match: str) -> Any:
    query = "SELECT sequence, hash, signature FROM matches WHERE match = ?"
    return sql.execute(query, (match,)).fetchone()
