"""The history of a table that has a journal."""

import threading
from collections.abc import Iterator, Sequence
from typing import Self

from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.match.history import Checkpoint, Entry, from_snapshot, to_snapshot
from mahjong_host.match.terms import Terms
from mahjong_host.storage.backend import Row
from mahjong_host.storage.chain import Chain, entry_of
from mahjong_spi import Descriptor, encode
from mahjong_textio.quoting import quote


class JournalStore:
    """A table's ``Store``, which remembers the last link of the chain that it has verified."""

    __slots__ = ("_chain", "_last", "_lock", "_pack", "_terms", "first")

    durable = True

    def __init__(self, chain: Chain, terms: Terms, pack: Descriptor, first: int, last: Row) -> None:
        self._chain, self._terms, self._pack, self.first = chain, terms, pack, first
        self._last, self._lock = (last.sequence, last.hash), threading.Lock()

    @classmethod
    def begin(cls, chain: Chain, terms: Terms, pack: Descriptor, origin: Checkpoint) -> Self:
        snapshot = to_snapshot(terms, origin, pack).sign(chain.keys)
        row = chain.link(b"", origin.sequence, b"", snapshot)
        if not chain.extend(b"", row, origin.finished):
            cause = f"{chain.backend.name} already has match {quote(terms.match)}"
            raise JournalError(JournalFault.MATCH_EXISTS, cause)
        return cls(chain, terms, pack, row.sequence, row)

    def append(self, sequence: int, entry: Entry, checkpoint: Checkpoint | None) -> bool:
        chain, (last, before), snapshot = self._chain, self._last, b""
        if sequence != last + 1:
            return False
        if checkpoint:
            snapshot = to_snapshot(self._terms, checkpoint, self._pack).sign(chain.keys)
        row = chain.link(before, sequence, encode(tuple(entry)), snapshot)
        if won := chain.extend(before, row, finished=bool(checkpoint and checkpoint.finished)):
            self._reach(row)
        return won

    def news(self, after: int) -> Sequence[Entry]:
        if rows := self._rows(after):
            self._reach(rows[-1])
        return [entry_of(row) for row in rows]

    def entry(self, sequence: int) -> Entry:
        return entry_of(self._chain.row(sequence))

    def entries(self, after: int) -> Iterator[Entry]:
        return map(entry_of, self._rows(after))

    def checkpoints(self) -> Iterator[Checkpoint]:
        for row in self._chain.snapshot_rows(self.first):
            yield from_snapshot(self._chain.snapshot(row, self._pack))[1]

    def _rows(self, after: int) -> list[Row]:
        last, digest = self._last
        return self._chain.rows(after, digest if after == last else self._chain.row(after).hash)

    def _reach(self, row: Row) -> None:
        with self._lock:
            self._last = max(self._last, (row.sequence, row.hash))
