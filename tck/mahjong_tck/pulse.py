"""A few shared bytes that say which call a worker is in, even once it has hung or died."""

import mmap
import struct
from pathlib import Path
from typing import Final, NamedTuple, Self

_LAYOUT: Final = struct.Struct("<Qqq16s48s")


class Beat(NamedTuple):
    calls: int
    seed: int | None
    step: int | None
    method: str
    during: str
    """The clause whose check made the call, if any did."""


class Pulse:
    def __init__(self, memory: mmap.mmap | None = None) -> None:
        self._memory = memory or bytearray(_LAYOUT.size)
        self._calls = 0
        self.seed: int | None = None
        self.step: int | None = None
        self.method = self.during = ""

    @classmethod
    def shared(cls, path: Path) -> Self:
        with path.open("r+b") as file:
            return cls(mmap.mmap(file.fileno(), _LAYOUT.size))

    def beat(self, method: str) -> None:
        self._calls += 1
        self.method = method
        seed, step = -1 if self.seed is None else self.seed, -1 if self.step is None else self.step
        names = method.encode(), self.during.encode()
        _LAYOUT.pack_into(self._memory, 0, self._calls, seed, step, *names)


def reset(path: Path) -> None:
    path.write_bytes(_LAYOUT.pack(0, -1, -1, b"", b""))


def last_beat(path: Path) -> Beat:
    calls, seed, step, *names = _LAYOUT.unpack(path.read_bytes())
    method, during = (name.rstrip(b"\0").decode(errors="replace") for name in names)
    return Beat(calls, None if seed < 0 else seed, None if step < 0 else step, method, during)
