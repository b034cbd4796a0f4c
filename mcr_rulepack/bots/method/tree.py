"""Decision trees that turn numeric features into a chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from mcr_rulepack.bots.method.stored import TableError, member, number

VERSION: Final = 1
MAX_NODES: Final = 20_000


class Split(NamedTuple):
    """Go to node ``low`` if the feature is at most the threshold, and otherwise to ``high``."""

    feature: int
    threshold: float
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Tree:
    """Nodes, root first: each is a split or a leaf's chance. Children follow their parent."""

    features: tuple[str, ...]
    nodes: tuple[Split | float, ...]

    def __post_init__(self) -> None:
        size = len(self.nodes)
        if not 0 < size <= MAX_NODES:
            raise TableError(f"a tree has 1 to {MAX_NODES:,} nodes, not {size:,}")
        for index, node in enumerate(self.nodes):
            if not isinstance(node, Split):
                number(node, f"tree node {index}", 0, 1)
            elif not 0 <= node.feature < len(self.features):
                raise TableError(f"tree node {index} splits on a feature that does not exist")
            elif not (index < node.low < size and index < node.high < size):
                raise TableError(f"tree node {index} must lead to later nodes")

    def chance(self, values: Sequence[float]) -> float:
        """The leaf for these values, which stand in the order of `features`."""
        nodes = self.nodes
        node = nodes[0]
        while isinstance(node, tuple):
            feature, threshold, low, high = node
            node = nodes[low if values[feature] <= threshold else high]
        return node

    def to_json(self) -> dict[str, object]:
        nodes = [
            [self.features[node.feature], *node[1:]] if isinstance(node, Split) else node
            for node in self.nodes
        ]
        return {"version": VERSION, "nodes": nodes}

    @classmethod
    def from_json(cls, stored: object, features: Sequence[str]) -> "Tree":
        """Read a tree for a caller that computes ``features``.

        Splits are stored by name, so a tree still loads after features are added or reordered.
        """
        version = number(member(stored, "version"), "tree version")
        if version != VERSION:
            raise TableError(f"tree version {version} is not supported; expected {VERSION}")
        nodes = member(stored, "nodes")
        if not isinstance(nodes, list) or len(nodes) > MAX_NODES:
            raise TableError(f"a tree's nodes are a list of at most {MAX_NODES:,}")
        return cls(
            tuple(features),
            tuple(_node(node, f"tree node {n}", features) for n, node in enumerate(nodes)),
        )


def _node(stored: object, name: str, features: Sequence[str]) -> Split | float:
    match stored:
        case [str(feature), threshold, int(low), int(high)]:
            if feature not in features:
                raise TableError(f"{name}: unknown feature {feature[:40]!r}")
            return Split(features.index(feature), number(threshold, name), low, high)
        case int() | float():
            return number(stored, name, 0, 1)
    raise TableError(f"{name}: expected a chance or [feature, threshold, low, high]")
