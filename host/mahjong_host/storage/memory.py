"""The history of a table that has no journal, at a few bytes a move."""

import threading
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Final

import msgpack

from mahjong_host.match.history import Checkpoint, Entry

_BLOCK: Final = 128
_CHECKPOINTS_KEPT: Final = 3


class MemoryStore:
    """Keeps the moves, from which events can be had again, but not their times or reasons."""

    __slots__ = ("_blocks", "_checkpoints", "_last", "_lock", "_open", "_sequence", "first")

    durable = False

    def __init__(self, origin: Checkpoint) -> None:
        self.first = self._sequence = origin.sequence
        self._checkpoints = [origin]
        self._blocks: list[bytes] = []
        self._open = bytearray()
        self._last: tuple[Entry, ...] = ()
        self._lock = threading.Lock()

    def append(self, sequence: int, entry: Entry, checkpoint: Checkpoint | None) -> bool:
        with self._lock:
            if sequence != self._sequence + 1:
                return False
            self._sequence, self._last = sequence, (entry._replace(reasons=(), estimates=()),)
            # These bytes never leave the process, so they need none of the codec's checks.
            self._open += msgpack.packb((entry.actor, entry.decision, entry.key, entry.by))
            if (sequence - self.first) % _BLOCK == 0:
                self._blocks.append(zlib.compress(self._open))
                self._open.clear()
            if checkpoint:
                self._checkpoints.append(checkpoint)
                if len(self._checkpoints) > _CHECKPOINTS_KEPT:
                    del self._checkpoints[1]  # the origin stays
            return True

    def news(self, after: int) -> Sequence[Entry]:
        """A thread may have appended an entry that the table has yet to take up, but only one."""
        with self._lock:
            return self._last if after == self._sequence - 1 else ()

    def entry(self, sequence: int) -> Entry:
        return next(self.entries(sequence - 1))

    def entries(self, after: int) -> Iterator[Entry]:
        start, skip = divmod(after - self.first, _BLOCK)
        with self._lock:
            blocks, last = self._blocks[start:], bytes(self._open)
        for data in chain(map(zlib.decompress, blocks), [last]):
            moves = msgpack.Unpacker(max_buffer_size=len(data) + 1)
            moves.feed(data)
            for actor, decision, key, by in islice(moves, skip, None):
                yield Entry(0, actor, decision, key, by=by)
            skip = 0

    def checkpoints(self) -> Iterator[Checkpoint]:
        with self._lock:
            return iter(self._checkpoints[::-1])
