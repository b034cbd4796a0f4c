"""Decision trees that turn the features of a situation into a chance.

Features are the fields of a named tuple, and a tree asks for them by name. So a stored tree still
loads after features are added or reordered.

>>> class Features(NamedTuple):
...     melds: int
>>> Tree((Split("melds", 1.5, 1, 2), 0.1, 0.6)).chance(Features(melds=3))
0.6
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Final, NamedTuple

from msgspec import Meta

from mahjong_core.method.stored import FittedTableError, Number, Probability

VERSION: Final = 1
MAX_NODES: Final = 20_000


class Split(NamedTuple):
    """Go to node ``low`` if the feature is at most the threshold, and otherwise to ``high``."""

    feature: str
    threshold: Number
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Tree:
    """Nodes, root first: each is a split or a leaf's chance. Children follow their parent."""

    version: int = field(default=VERSION, kw_only=True)
    nodes: Annotated[tuple[Split | Probability, ...], Meta(min_length=1, max_length=MAX_NODES)]

    def __post_init__(self) -> None:
        if self.version != VERSION:
            raise FittedTableError(
                f"tree version {self.version} is not supported; expected {VERSION}"
            )
        size = len(self.nodes)
        for index, node in enumerate(self.nodes):
            children = (node.low, node.high) if isinstance(node, Split) else ()
            if not all(index < child < size for child in children):
                raise FittedTableError(f"tree node {index} must lead to later nodes")

    def check_features(self, name: str, known: Collection[str]) -> None:
        """Refuse a tree that asks for a feature which its user does not compute."""
        for node in self.nodes:
            if isinstance(node, Split) and node.feature not in known:
                raise FittedTableError(f"{name}: unknown feature {node.feature[:40]!r}")

    def chance(self, features: tuple[float, ...]) -> float:
        nodes = self.nodes
        node = nodes[0]
        while isinstance(node, tuple):
            feature, threshold, low, high = node
            node = nodes[low if getattr(features, feature) <= threshold else high]
        return node
