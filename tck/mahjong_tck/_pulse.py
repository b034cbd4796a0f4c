"""A few shared bytes that say which call a worker is in, even once it has hung or died."""

import mmap
import struct
from pathlib import Path
from typing import Final, NamedTuple, Self

_LAYOUT: Final = struct.Struct("<Qqq16s")


class Beat(NamedTuple):
    calls: int
    seed: int | None
    step: int | None
    method: str


class Pulse:
    def __init__(self, memory: mmap.mmap | None = None) -> None:
        self._memory = memory or bytearray(_LAYOUT.size)
        self._calls = 0
        self.seed: int | None = None
        self.step: int | None = None
        self.method = ""

    @classmethod
    def shared(cls, path: Path) -> Self:
        with path.open("r+b") as file:
            return cls(mmap.mmap(file.fileno(), _LAYOUT.size))

    def beat(self, method: str) -> None:
        self._calls += 1
        self.method = method
        seed, step = -1 if self.seed is None else self.seed, -1 if self.step is None else self.step
        _LAYOUT.pack_into(self._memory, 0, self._calls, seed, step, method.encode())


def reset(path: Path) -> None:
    path.write_bytes(_LAYOUT.pack(0, -1, -1, b""))


def last_beat(path: Path) -> Beat:
    calls, seed, step, method = _LAYOUT.unpack(path.read_bytes())
    name = method.rstrip(b"\0").decode(errors="replace")
    return Beat(calls, None if seed < 0 else seed, None if step < 0 else step, name)
