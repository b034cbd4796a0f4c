"""A chance whose log-odds are a weighted sum of features.

Like a tree, it asks for the fields of a named tuple by name. Unlike a tree it is smooth, so it can
tell apart two moves that differ only a little.

>>> from typing import NamedTuple
>>> class Features(NamedTuple):
...     pairs: int
>>> round(Logistic(-1.0, {"pairs": 0.5}).chance(Features(pairs=3)), 2)
0.62
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from math import log, tanh

from mahjong_core.method.stored import FittedTableError, Number


@dataclass(frozen=True, slots=True)
class Logistic:
    bias: Number
    weights: dict[str, Number] = field(hash=False)

    def check_features(self, name: str, known: Collection[str]) -> None:
        """Refuse a weight for a feature which its user does not compute."""
        for feature in self.weights:
            if feature not in known:
                raise FittedTableError(f"{name}: unknown feature {feature[:40]!r}")

    def log_odds(self, features: tuple[float, ...]) -> float:
        total = self.bias
        for name, weight in self.weights.items():
            total += weight * getattr(features, name)
        return total

    def chance(self, features: tuple[float, ...]) -> float:
        return (1 + tanh(self.log_odds(features) / 2)) / 2  # the sigmoid, which cannot overflow


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))
