"""Matches on disk: the journal that a host opens, and a table's history in it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.keyring import load_keyring
from mahjong_host.match.history import Checkpoint, Entry, from_snapshot, to_snapshot
from mahjong_host.match.terms import Terms
from mahjong_host.storage.chain import Chain, Row, entry_of
from mahjong_host.storage.sqlite import Database
from mahjong_spi import (
    Descriptor,
    Keyring,
    encode,
)
from mahjong_spi.errors import brief, check_type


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
        check_type(self.keys, Keyring)
        self.path = Path(path).expanduser()
        self._database = Database(self.path, create, timeout)

    def matches(self) -> list[str]:
        """The ids of its matches, oldest first."""
        with self._database.transaction() as sql:
            return [str(row[0]) for row in sql.execute("SELECT match FROM matches ORDER BY rowid")]

    def __contains__(self, match: str) -> bool:
        return chain_of(self, match).exists()

    def pack_of(self, match: str) -> str:
        """The name of the pack that a stored match needs."""
        return chain_of(self, match).pack()

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def chain_of(journal: Journal, match: str) -> Chain:
    check_type(journal, Journal)
    return Chain(journal._database, journal.keys, match)


class JournalStore:
    """A table's ``Store``, in a journal."""

    __slots__ = ("_chain", "_hash", "_pack", "_sequence", "_terms", "first")

    def __init__(self, chain: Chain, terms: Terms, pack: Descriptor, first: int, last: Row) -> None:
        self._chain, self._terms, self._pack, self.first = chain, terms, pack, first
        self._sequence, self._hash = last.sequence, last.hash

    @classmethod
    def begin(cls, journal: Journal, terms: Terms, pack: Descriptor, origin: Checkpoint) -> Self:
        chain = chain_of(journal, terms.match)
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
        return entry_of(self._chain.row(sequence))

    def entries(self, after: int) -> Iterator[Entry]:
        return map(entry_of, self._chain.rows(after, self._hash_at(after)))

    def checkpoints(self) -> Iterator[Checkpoint]:
        for row in self._chain.snapshot_rows(self.first):
            yield from_snapshot(self._chain.snapshot(row, self._pack))[1]

    def _hash_at(self, sequence: int) -> bytes:
        if sequence == self._sequence:
            return self._hash
        return self._chain.row(sequence).hash
