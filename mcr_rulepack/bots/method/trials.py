"""Monte Carlo trials, all run at once: a set of trials is an int with one bit for each.

A trial is an order of the unseen tiles, and a *slot* is a place in that order. A game gives the
slots their meaning: every fourth may be our draw, and the one before it the left player's discard.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import Final, TypeAlias, TypeVar

TrialSet: TypeAlias = int
Arrivals: TypeAlias = Sequence[Sequence[TrialSet]]
"""``[tile][n]`` is the set of trials in which n or more copies come, for n up to 7."""
Value = TypeVar("Value", bound=float | tuple[int, ...])

MAX_UNSEEN: Final = 144
MAX_TRIALS: Final = 100_000
_MAX_NEED: Final = 7
_MOST_KEPT: Final = 2000
"""Orders are kept for each size of pool, unless more trials than this make them bulky."""


class Trials:
    """``count`` orders of the unseen tiles, of which ``unseen[tile]`` gives the copies.

    The same arguments give the same trials on every Python.
    """

    __slots__ = ("_columns", "_orders", "count", "every", "size")

    def __init__(self, unseen: Sequence[int], seed: int, count: int = 1000) -> None:
        if not 1 <= count <= MAX_TRIALS:
            raise ValueError(f"{count} trials: choose from 1 to {MAX_TRIALS:,}")
        if sum(unseen) > MAX_UNSEEN or min(unseen) < 0:
            raise ValueError(f"unseen tiles must number 0 to {MAX_UNSEEN}, and none below 0")
        self.count = count
        self.size = sum(unseen)
        self.every: TrialSet = (1 << count) - 1
        # Shuffling anew would take 20 ms. So the orders are made once, a row of slots for each
        # trial, and the seed says which column each tile reads.
        self._orders = (_kept_orders if count <= _MOST_KEPT else _orders)(count, self.size)
        columns = iter(_shuffled(self.size, Random(seed)))
        self._columns = [[next(columns) for _ in range(copies)] for copies in unseen]

    def arrivals(self, *horizons: Iterable[int]) -> Arrivals:
        """What comes in the given slots. Slots beyond the unseen tiles bring nothing.

        Calls on the same trials agree: a copy that comes in one slot comes in no other. Given
        several sets of slots, each serves an equal share of the trials, which
        models a hand of uncertain length at no extra cost.
        """
        size = self.size
        parts = []
        for slots, (start, stop) in zip(horizons, self._bounds(len(horizons)), strict=True):
            digits = bytearray(b"0" * 256)
            for slot in slots:
                if slot < size:
                    digits[slot] = ord("1")
            parts.append(self._orders[start * size : stop * size].translate(digits))
        came = b"".join(parts)

        at_least = []
        for columns in self._columns:
            row = [self.every] + [0] * max(_MAX_NEED, len(columns))
            for earlier, column in enumerate(columns):
                copy = int(came[column::size], 2)
                for n in range(earlier, -1, -1):
                    row[n + 1] |= row[n] & copy
            at_least.append(row)
        return at_least

    def _bounds(self, parts: int) -> list[tuple[int, int]]:
        return [(self.count * n // parts, self.count * (n + 1) // parts) for n in range(parts)]


def wins(goals: Iterable[tuple[Value, TrialSet]], count: int) -> list[tuple[Value, float]]:
    """From each goal's value and the trials that meet it, the chance of winning each value.

    A trial that meets several goals takes the dearest. Values come dearest first.
    """
    won = 0
    taken: dict[Value, TrialSet] = {}
    for value, trials in sorted(goals, key=itemgetter(0), reverse=True):
        won |= trials
        taken[value] = won
    chances = []
    before = 0
    for value, trials in taken.items():
        so_far = trials.bit_count()
        if so_far > before:
            chances.append((value, (so_far - before) / count))
        before = so_far
    return chances


def _shuffled(size: int, source: Random) -> list[int]:
    # Of Random's methods, only random() is promised to stay the same between versions.
    keys = [source.random() for _ in range(size)]
    return sorted(range(size), key=keys.__getitem__)


def _orders(count: int, size: int) -> bytes:
    # A random order stays random when its highest slots are struck out.
    return _full_orders(count).translate(None, bytes(range(size, MAX_UNSEEN)))


_kept_orders = lru_cache(maxsize=128)(_orders)


@lru_cache(maxsize=4)
def _full_orders(count: int) -> bytes:
    source = Random(0)
    return b"".join(bytes(_shuffled(MAX_UNSEEN, source)) for _ in range(count))
