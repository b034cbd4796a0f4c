"""A chance whose log-odds bend with its features: a `Logistic` with one hidden layer.

Each row has a weight for each feature, and then a bias. The ``direct`` row adds to the log-odds as
it is. A ``hidden`` row adds a step between -1 and 1, times its ``height``. Here a second pair is
worth much, and a third nothing more:

>>> from typing import NamedTuple
>>> class Features(NamedTuple):
...     pairs: int
>>> model = Perceptron(("pairs",), direct=(0, 0), hidden=((10, -15),), heights=(1,))
>>> [round(model.chance(Features(pairs)), 2) for pairs in (1, 2, 3)]
[0.27, 0.73, 0.73]
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from math import tanh
from operator import mul
from typing import Annotated, TypeAlias

from msgspec import Meta

from mahjong_core.method.stored import FittedTableError, Number

_Row: TypeAlias = Annotated[tuple[Number, ...], Meta(max_length=1000)]


@dataclass(frozen=True, slots=True)
class Perceptron:
    features: tuple[str, ...]
    direct: _Row
    hidden: Annotated[tuple[_Row, ...], Meta(max_length=1000)] = field(hash=False)
    heights: _Row

    def check_features(self, name: str, known: Collection[str]) -> None:
        """Refuse a feature which its user does not compute, or rows of the wrong length."""
        for feature in self.features:
            if feature not in known:
                raise FittedTableError(f"{name}: unknown feature {feature[:40]!r}")
        if {len(row) for row in (self.direct, *self.hidden)} != {len(self.features) + 1}:
            raise FittedTableError(f"{name}: each row needs a weight for every feature, and a bias")
        if len(self.heights) != len(self.hidden):
            raise FittedTableError(f"{name}: each hidden row needs one height")

    def log_odds(self, features: tuple[float, ...]) -> float:
        values = [float(getattr(features, name)) for name in self.features] + [1.0]
        steps = [tanh(sum(map(mul, row, values))) for row in self.hidden]
        total: float = sum(map(mul, self.direct, values)) + sum(map(mul, self.heights, steps))
        return total

    def chance(self, features: tuple[float, ...]) -> float:
        return (1 + tanh(self.log_odds(features) / 2)) / 2  # the sigmoid, which cannot overflow
