"""Monte Carlo trials that keep the order of events, for games in which claims decide the race.

A set of *moments* is an int with one bit for each turn of each trial, the first turn lowest. One
``&`` then asks a question of every turn of every trial.
"""

from collections.abc import Sequence
from hashlib import shake_128
from itertools import accumulate, pairwise
from typing import Final, TypeAlias

Moments: TypeAlias = int

_PRECISION: Final = 10
"""Chances are rounded to this many binary digits."""


class Timeline:
    """``trials`` futures of ``turns`` turns. The same arguments always give the same futures."""

    __slots__ = ("_digits", "_seed", "_steps", "every", "trials", "turns")

    def __init__(self, seed: int, trials: int, turns: int) -> None:
        self.trials = trials
        self.turns = turns
        self.every: Moments = (1 << trials * turns) - 1
        self._seed = seed
        self._steps = [trials << n for n in range(max(turns - 2, 0).bit_length())]
        self._digits: dict[str, list[Moments]] = {}

    def happens(self, source: str, chance: float) -> Moments:
        """Moments picked with that chance. From one source, a greater chance only adds more."""
        bound = round(chance * (1 << _PRECISION))
        if bound >> _PRECISION:
            return self.every
        # Each moment has a random number. Compare them all with the bound, a digit at a time.
        below = 0
        for digit in self._digits.get(source) or self._roll(source):
            below = below | digit if bound & 1 else below & digit
            bound >>= 1
        return below

    def one_of(self, source: str, weights: Sequence[float]) -> list[Moments]:
        """Give every moment to one of the options, in proportion to their weights."""
        total = sum(weights) or 1
        bounds = [self.happens(source, so_far / total) for so_far in accumulate(weights)]
        return [high ^ low for low, high in pairwise([0, *bounds])]

    def during(self, start: int, stop: int) -> Moments:
        """Turns ``start`` up to ``stop`` of every trial."""
        return (1 << self.trials * min(stop, self.turns)) - 1 & -1 << self.trials * start

    def share(self, share: float) -> Moments:
        """Every turn of that share of the trials."""
        first_turn = (1 << round(share * self.trials)) - 1
        return first_turn | self.after(first_turn)

    def after(self, moments: Moments) -> Moments:
        """The moments that come later in their trial than one of these."""
        for step in self._steps:
            moments |= moments << step
        return moments << self.trials & self.every

    def first(self, moments: Moments) -> Moments:
        """The earliest of these in each trial."""
        return moments ^ moments & self.after(moments)

    def chance(self, moments: Moments, weights: Sequence[float]) -> float:
        """The mean over the trials of the weights of these moments' turns."""
        trials = self.trials
        turn = (1 << trials) - 1
        total = 0.0
        for weight in weights:
            total += weight * (moments & turn).bit_count()
            moments >>= trials
        return total / trials

    def _roll(self, source: str) -> list[Moments]:
        size = (self.trials * self.turns + 7) // 8
        noise = shake_128(f"{self._seed:x}/{source}".encode()).digest(size * _PRECISION)
        digits = self._digits[source] = [
            int.from_bytes(noise[n * size : (n + 1) * size], "little") & self.every
            for n in range(_PRECISION)
        ]
        return digits
