"""Shuffles and dice that come out the same on every Python."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Final

_MASK: Final = (1 << 64) - 1


class Chance:
    """A source of uniform choices."""

    def below(self, bound: int) -> int:
        raise NotImplementedError

    def shuffled(self, items: Iterable[int]) -> list[int]:
        """Fisher-Yates, from the last place down."""
        result = list(items)
        for place in range(len(result) - 1, 0, -1):
            other = self.below(place + 1)
            result[place], result[other] = result[other], result[place]
        return result


class SplitMix64(Chance):
    """Quick and repeatable, for tests, research and bots. Its output gives its seed away."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def next(self) -> int:
        self._state = value = (self._state + 0x9E3779B97F4A7C15) & _MASK
        value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
        return value ^ (value >> 31)

    def below(self, bound: int) -> int:
        limit = (1 << 64) // bound * bound
        value = self.next()
        while value >= limit:
            value = self.next()
        return value % bound


class KeyedStream(Chance):
    """BLAKE2b in counter mode, for live play. Streams of one key tell nothing of each other."""

    def __init__(self, key: bytes, name: str) -> None:
        self._key = key
        self._name = name
        self._blocks = 0
        self._block = b""
        self._used = 0

    def below(self, bound: int) -> int:
        """``bound`` is at most 256. Bytes that would favour low results are skipped."""
        limit = 256 - 256 % bound
        while True:
            if self._used == len(self._block):
                message = f"{self._name}/{self._blocks}".encode()
                self._block = blake2b(message, key=self._key).digest()
                self._blocks += 1
                self._used = 0
            byte = self._block[self._used]
            self._used += 1
            if byte < limit:
                return byte % bound
