"""A neural network of one hidden layer, small enough to run in plain Python.

Its inputs are numbered facts, of which only a few hold at once. So the hidden layer is the sum of
those facts' rows, and the outputs need only the hidden units that come out above zero. Here fact 0
switches on a unit that adds 2 to the output, and fact 1 switches it off again:

>>> network = Network(facts=((1,), (-5,), (0,)), units=((2,), (0.5,)))
>>> network.outputs([]), network.outputs([0]), network.outputs([0, 1])
([0.5], [2.5], [0.5])
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress
from operator import mul
from typing import Annotated, TypeAlias

from msgspec import Meta

from mahjong_core.method.stored import FittedTableError, Number

_Row: TypeAlias = Annotated[tuple[Number, ...], Meta(min_length=1, max_length=1000)]
_Layer: TypeAlias = Annotated[tuple[_Row, ...], Meta(min_length=2, max_length=1000)]


@dataclass(frozen=True, slots=True)
class Network:
    """The last row of each layer is its bias."""

    facts: _Layer = field(hash=False)
    """For each fact, what it adds to each hidden unit."""
    units: _Layer = field(hash=False)
    """For each hidden unit, its weight in each output."""

    def check_shape(self, name: str, facts: int, outputs: int) -> None:
        """Refuse a network that was made for other inputs or outputs than its user's."""
        if len(self.facts) != facts + 1:
            raise FittedTableError(f"{name}: expected {facts + 1} rows of facts")
        if {len(row) for row in self.facts} != {len(self.units) - 1}:
            raise FittedTableError(f"{name}: each fact needs a weight for every hidden unit")
        if {len(row) for row in self.units} != {outputs}:
            raise FittedTableError(f"{name}: each hidden unit needs {outputs} weights")

    def outputs(self, facts: Iterable[int]) -> list[float]:
        """A fact that is given twice counts twice."""
        rows = [self.facts[fact] for fact in (*facts, -1)]
        hidden = [*map(sum, zip(*rows, strict=True)), 1]
        is_on = [level > 0 for level in hidden]
        levels = [*compress(hidden, is_on)]
        columns = zip(*compress(self.units, is_on), strict=True)
        return [sum(map(mul, levels, weights)) for weights in columns]
