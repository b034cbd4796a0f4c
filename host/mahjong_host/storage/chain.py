"""A match's rows in the journal: a hash chain with a signed head. See docs/formats.md."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.match.history import Entry
from mahjong_host.storage.backend import Backend, Head, Row
from mahjong_spi import Descriptor, Keyring, Snapshot, SnapshotError, SnapshotFault, decode, encode
from mahjong_textio.quoting import quote

_HEAD_PURPOSE: Final = b"rulepack.journal.1"
_SIGNATURE_BYTES: Final = 8 + 64
_BEYOND: Final = 1 << 62
"""Above any sequence."""


class Chain:
    """One match's rows, each hashed with the one before, and the last hash signed."""

    __slots__ = ("backend", "keys", "match")

    def __init__(self, backend: Backend, keys: Keyring, match: str) -> None:
        self.backend, self.keys, self.match = backend, keys, match

    def __str__(self) -> str:
        return f"match {quote(self.match)} in {self.backend.name}"

    def exists(self) -> bool:
        return self._read(_BEYOND)[0] is not None

    def head(self) -> Head:
        """As it is stored, unchecked."""
        return self._known(self._read(_BEYOND)[0])

    def link(self, before: bytes, sequence: int, entry: bytes, snapshot: bytes) -> Row:
        digest = hashlib.sha256(before + encode((self.match, sequence, entry, snapshot)))
        return Row(sequence, entry, snapshot, digest.digest())

    def extend(self, before: bytes, row: Row, finished: bool) -> bool:
        """Add a row, unless the chain no longer ends in the hash ``before``."""
        head = Head(row.sequence, row.hash, self.keys.sign(_HEAD_PURPOSE + row.hash), finished)
        return self.backend.append(self.match, before, (row,), head)

    def list_as_finished(self) -> None:
        """Mend the list of matches, where format 1 left a doubt. A reader may lack the right to."""
        with suppress(JournalError):
            self.backend.finish(self.match)

    def rows(self, after: int = -1, before: bytes = b"") -> list[Row]:
        """The rows after the one with this sequence and hash, by default all, verified."""
        return self.verified(after, before)[1]

    def verified(self, after: int = -1, before: bytes = b"") -> tuple[Head, list[Row]]:
        """``rows``, and the head that vouches for them."""
        found, rows = self._read(after)
        head = self._known(found)
        if before and head[:2] == (after, before):
            return head, []
        for row in map(self._sound, rows):
            if row != self.link(before, *row[:3]):
                raise self.altered(f"entry {row.sequence} does not follow from those before it")
            before = row.hash
        if not rows or head[:2] != (rows[-1].sequence, before):
            raise self.altered("its latest entries are missing or replaced")
        self.check_signature(head)
        return head, rows

    def check_signature(self, head: Head) -> None:
        if type(head.signature) is not bytes or len(head.signature) != _SIGNATURE_BYTES:
            raise self.altered("its signature is missing")
        try:
            self.keys.verify(_HEAD_PURPOSE + head.hash, head.signature, str(self))
        except SnapshotError as error:
            if error.code is SnapshotFault.UNKNOWN_KEY:
                raise
            raise self.altered("its latest entry does not match the signature") from error

    def row(self, sequence: int) -> Row:
        """One row, not checked against the chain."""
        return self._sound(self.backend.row(self.match, sequence))

    def snapshot_rows(self, first: int = 0) -> Iterator[Row]:
        """Newest first, back to the row ``first``. Only their own signatures vouch for them."""
        below = _BEYOND
        while below > first:
            row = self._sound(self.backend.snapshot_below(self.match, below))
            yield row
            below = row.sequence

    def last_snapshot(self) -> Snapshot:
        self.head()  # to say so, if there is no such match
        return self.snapshot(next(self.snapshot_rows()), None)

    def snapshot(self, row: Row, pack: Descriptor | None) -> Snapshot:
        return Snapshot.verify(
            row.snapshot, self.keys, match=self.match, pack=pack, min_sequence=row.sequence
        )

    def altered(self, how: str) -> JournalError:
        return JournalError(JournalFault.ALTERED, f"{self} has been altered: {how}")

    def _read(self, after: int) -> tuple[Head | None, list[Row]]:
        if not self.match.isprintable():  # no id is, and a database cannot take a lone surrogate
            return None, []
        return self.backend.read(self.match, after)

    def _known(self, head: Head | None) -> Head:
        if head is None:
            cause = f"{self.backend.name} has no match {quote(self.match)}"
            raise JournalError(JournalFault.UNKNOWN_MATCH, cause)
        return head

    def _sound(self, row: Row | None) -> Row:
        if row is None:
            raise self.altered("entries are missing")
        if tuple(map(type, row)) != (int, bytes, bytes, bytes):
            raise self.altered("an entry holds the wrong kind of value")
        return row


def entry_of(row: Row) -> Entry:
    return Entry(*decode(row.entry))
