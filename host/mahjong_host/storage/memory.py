"""The history of a table that has no journal, at a few bytes a move."""

import zlib
from collections.abc import Iterator, Sequence
from typing import Final

import msgpack

from mahjong_host.match.history import Checkpoint, Entry

_BLOCK: Final = 128
_CHECKPOINTS_KEPT: Final = 3


class MemoryStore:
    """Keeps the moves, from which events can be had again, but not their times or reasons."""

    __slots__ = ("_blocks", "_checkpoints", "_open", "first")

    def __init__(self, origin: Checkpoint) -> None:
        self.first = origin.sequence
        self._checkpoints = [origin]
        self._blocks: list[bytes] = []
        self._open = bytearray()

    def append(self, sequence: int, entry: Entry, checkpoint: Checkpoint | None) -> bool:
        # These bytes never leave the process, so they need none of the codec's checks.
        self._open += msgpack.packb((entry.actor, entry.decision, entry.key))
        if (sequence - self.first) % _BLOCK == 0:
            self._blocks.append(zlib.compress(self._open))
            self._open.clear()
        if checkpoint:
            self._checkpoints.append(checkpoint)
            if len(self._checkpoints) > _CHECKPOINTS_KEPT:
                del self._checkpoints[1]  # the origin stays
        return True

    def news(self, after: int) -> Sequence[Entry]:
        return ()

    def entry(self, sequence: int) -> Entry:
        return next(self.entries(sequence - 1))

    def entries(self, after: int) -> Iterator[Entry]:
        start, skip = divmod(after - self.first, _BLOCK)
        for index in range(start, len(self._blocks) + 1):
            data = zlib.decompress(self._blocks[index]) if index < len(self._blocks) else self._open
            moves = msgpack.Unpacker(max_buffer_size=len(data) + 1)
            moves.feed(data)
            for move in list(moves)[skip if index == start else 0 :]:
                yield Entry(0, *move)

    def checkpoints(self) -> Iterator[Checkpoint]:
        return reversed(self._checkpoints)
