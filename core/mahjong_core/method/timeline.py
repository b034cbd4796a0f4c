"""Monte Carlo trials, all run at once in the bits of one int.

A *moment* is one turn of one trial, and a set of `Moments` has a bit for each. The first turn of
every trial comes lowest, then the second, and so on. One ``&`` then asks a question of every turn
of every trial, and a shift by the number of trials moves them all a turn later.

With four trials of three turns, each group of digits is a turn, and the first is on the right. Say
that a tile comes in the first and last turns of one trial, and in the second turn of another:

>>> timeline = Timeline(seed=0, trials=4, turns=3)
>>> comes = Moments(0b0001_0100_0001)
>>> f"{timeline.first(comes):014_b}", f"{timeline.after(comes):014_b}"
('0000_0100_0001', '0101_0001_0000')
>>> f"{timeline.ever(comes):014_b}"
'0000_0000_0101'
"""

from collections.abc import Iterable, Sequence
from hashlib import shake_128
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Final, TypeVar

if TYPE_CHECKING:

    class Moments(int):
        """A type of its own, like a NewType, but one that the set operations keep."""

        def __and__(self, other: int, /) -> "Moments": ...
        def __or__(self, other: int, /) -> "Moments": ...
        def __xor__(self, other: int, /) -> "Moments": ...
        def __lshift__(self, places: int, /) -> "Moments": ...
        def __rshift__(self, places: int, /) -> "Moments": ...

else:
    Moments = int

T = TypeVar("T")

NEVER: Final = Moments(0)

_PRECISION: Final = 10
"""Chances are rounded to this many binary digits."""


class Timeline:
    """``trials`` futures of ``turns`` turns. The same arguments always give the same futures."""

    __slots__ = ("_digits", "_doublings", "_folds", "_seed", "every", "trials", "turns")

    def __init__(self, seed: int, trials: int, turns: int) -> None:
        self.trials = trials
        self.turns = turns
        self.every = _lowest(trials * turns)
        self._seed = seed
        # Shifts by 1, 2, 4... turns, which together carry a moment to every later turn.
        self._doublings = [trials << n for n in range(max(turns - 2, 0).bit_length())]
        # Each fold lays the later half of the turns on the earlier, until one turn is left.
        halves = [trials << n for n in reversed(range((turns - 1).bit_length()))]
        self._folds = [(shift, _lowest(shift)) for shift in halves]
        self._digits: dict[str, list[Moments]] = {}

    def happens(self, source: str, chance: float) -> Moments:
        """Moments picked with that chance. From one source, a greater chance only adds more."""
        bound = round(chance * 2**_PRECISION)
        if bound >= 2**_PRECISION:
            return self.every
        # Each moment has a random number. Compare them all with the bound, a digit at a time.
        below = NEVER
        for digit in self._digits.get(source) or self._roll(source):
            below = (below | digit) if bound & 1 else (below & digit)
            bound >>= 1
        return below

    def one_of(self, source: str, weights: Sequence[float]) -> list[Moments]:
        """Give every moment to one of the options, in proportion to their weights."""
        total = sum(weights) or 1
        bounds = [self.happens(source, so_far / total) for so_far in accumulate(weights)]
        return [high ^ low for low, high in pairwise([NEVER, *bounds])]

    def copy_remains(self, copy: int, unseen: int) -> Moments:
        """When a tile that comes is a new copy, once ``copy - 1`` of the ``unseen`` have come.

        `one_of` puts each tile back, so without this the same copy could come twice.
        """
        return self.happens("copies", max(0, unseen - copy + 1) / (unseen or 1))

    def during(self, start: int, stop: int) -> Moments:
        """Turns ``start`` up to ``stop`` of every trial."""
        return _lowest(self.trials * min(stop, self.turns)) & ~_lowest(self.trials * start)

    def share(self, share: float) -> Moments:
        """Every turn of that share of the trials. A greater share only adds more."""
        first_turn = _lowest(round(share * self.trials))
        return first_turn | self.after(first_turn)

    def after(self, moments: Moments) -> Moments:
        """The moments that come later in their trial than one of these."""
        for shift in self._doublings:
            moments |= moments << shift
        return (moments << self.trials) & self.every

    def first(self, moments: Moments) -> Moments:
        """The earliest of these in each trial."""
        return moments ^ (moments & self.after(moments))

    def ever(self, moments: Moments) -> Moments:
        """The trials that have any of these, as moments of a timeline of one turn."""
        for shift, earlier_half in self._folds:
            moments = (moments & earlier_half) | (moments >> shift)
        return moments

    def chance(self, moments: Moments, weights: Sequence[float]) -> float:
        """The mean over the trials of the weights of these moments' turns."""
        first_turn = _lowest(self.trials)
        total = 0.0
        for weight in weights:
            total += weight * (moments & first_turn).bit_count()
            moments >>= self.trials
        return total / self.trials

    def _roll(self, source: str) -> list[Moments]:
        """Each moment's random number, as a set of moments for each binary digit."""
        size = (self.trials * self.turns + 7) // 8
        noise = shake_128(f"{self._seed:x}/{source}".encode()).digest(size * _PRECISION)
        digits = self._digits[source] = [
            self.every & int.from_bytes(noise[n * size : (n + 1) * size], "little")
            for n in range(_PRECISION)
        ]
        return digits


def share_out(moments: Moments, claims: Iterable[tuple[T, Moments]]) -> list[tuple[T, int]]:
    """Give each moment to the first claim that has it, and count what each claim gets.

    >>> share_out(Moments(0b1111), [("dear", 0b0001), ("rare", 0b0001), ("cheap", 0b0111)])
    [('dear', 1), ('cheap', 2)]
    """
    shares = []
    for claimant, claimed in claims:
        if taken := moments & claimed:
            shares.append((claimant, taken.bit_count()))
            moments ^= taken
    return shares


def _lowest(count: int) -> Moments:
    return Moments((1 << count) - 1)
