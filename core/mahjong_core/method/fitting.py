"""Fit a tree, a logistic model or a network, and see how well chances hold on other samples."""

from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import contextmanager
from math import ceil, log
from typing import Any, Final, NamedTuple

from mahjong_core.method.logistic import Logistic
from mahjong_core.method.network import Network
from mahjong_core.method.stored import FittedTableError
from mahjong_core.method.tree import Split, Tree

_PRIOR_WEIGHT: Final = 10
"""A leaf leans towards its parent by this many samples, so that none is ever certain."""


class Labelled:
    """Rows of features, each with what came true: 1 or 0."""

    def __init__(self) -> None:
        self.rows: list[tuple[float, ...]] = []
        self.labels = bytearray()
        # Many rows are alike, and holding each once saves most of the memory.
        self._shared: dict[tuple[float, ...], tuple[float, ...]] = {}

    def add(self, row: tuple[float, ...], true: int, of: int = 1) -> None:
        """Add a row ``of`` times, of which ``true`` came true."""
        self.rows += [self._shared.setdefault(row, row)] * of
        self.labels += bytes([1] * true + [0] * (of - true))

    def test(self, model: Tree | Logistic) -> "Calibration":
        return calibration([model.chance(row) for row in self.rows], self.labels)


def fit_tree(
    features: Sequence[str], samples: Labelled, *, leaves: int = 128, min_leaf: int = 200
) -> Tree:
    """Grow the tree of at most ``leaves`` that best tells the labels from the named features."""
    rows, labels = samples.rows, samples.labels
    with _needing(rows):
        from sklearn.tree import DecisionTreeClassifier
    overall = (sum(labels) + 0.5) / (len(labels) + 1)
    model = DecisionTreeClassifier(
        criterion="log_loss", max_leaf_nodes=leaves, min_samples_leaf=min_leaf, random_state=0
    ).fit(rows, labels)
    grown = model.tree_
    priors = {0: overall}
    nodes: list[Split | float] = []
    for index in range(grown.node_count):
        size = int(grown.n_node_samples[index])
        share = float(grown.value[index][0] @ model.classes_)
        chance = (share * size + priors[index] * _PRIOR_WEIGHT) / (size + _PRIOR_WEIGHT)
        low, high = int(grown.children_left[index]), int(grown.children_right[index])
        if low < 0:
            nodes.append(float(f"{chance:.4g}"))
        else:
            priors[low] = priors[high] = chance
            threshold = round(float(grown.threshold[index]), 6)
            nodes.append(Split(features[grown.feature[index]], threshold, low, high))
    return Tree(tuple(nodes))


def fit_labels(features: Sequence[str], samples: Labelled) -> Logistic:
    """The logistic model that best tells the labels from the named features."""
    with _needing(samples.rows):
        from sklearn.linear_model import LogisticRegression
    model = LogisticRegression(solver="newton-cholesky").fit(samples.rows, samples.labels)
    weights = [round(float(weight), 4) for weight in model.coef_[0]]
    return Logistic(round(float(model.intercept_[0]), 4), dict(zip(features, weights, strict=True)))


def fit_network(batch: Callable[[], tuple[Any, Any]], batches: int, hidden: int) -> Network:
    """A network whose outputs are the logarithms of expected counts.

    Each ``batch`` is two arrays, with a row of facts and a row of counts for each sample. The
    weights are averaged over the last third of the batches, which evens out their jitter.
    """
    with _needing(range(batches)):
        from sklearn.neural_network import MLPRegressor
    model = MLPRegressor(
        "poisson", (hidden,), alpha=0.001, batch_size=512, learning_rate_init=0.003, random_state=0
    )
    means: list[Any] = [0, 0, 0, 0]
    averaged = ceil(batches / 3)
    for to_go in range(batches, 0, -1):
        model.partial_fit(*batch())
        if to_go <= averaged:
            arrays = *model.coefs_, *model.intercepts_
            means = [mean + each / averaged for mean, each in zip(means, arrays, strict=True)]
    facts, units, hidden_bias, output_bias = [mean.round(2).tolist() for mean in means]
    return Network(
        tuple(map(tuple, [*facts, hidden_bias])), tuple(map(tuple, [*units, output_bias]))
    )


@contextmanager
def _needing(samples: Sized) -> Iterator[None]:
    """Around an import from scikit-learn: say what is missing, be it the library or the samples."""
    try:
        yield
    except ImportError as error:
        raise FittedTableError("fitting needs scikit-learn: pip install scikit-learn") from error
    if not samples:
        raise FittedTableError("there are no samples to fit to")


class Band(NamedTuple):
    """Samples of like chance: how many, their mean chance, and how often it came true."""

    samples: int
    predicted: float
    observed: float


class Calibration(NamedTuple):
    """Chances against what happened. ``baseline`` is the log loss of one rate for all samples."""

    samples: int
    log_loss: float
    baseline: float
    bands: tuple[Band, ...]

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "bands": [band._asdict() for band in self.bands]}

    def lines(self) -> Iterator[str]:
        yield (
            f"{self.samples:,} samples, log loss {self.log_loss:.4f}"
            f" (one rate for all: {self.baseline:.4f})"
        )
        if self.bands:
            yield "  samples  predicted  observed"
        for band in self.bands:
            yield f"{band.samples:9,}  {band.predicted:9.2%}  {band.observed:8.2%}"


def calibration(chances: Sequence[float], labels: Sequence[int], bands: int = 5) -> Calibration:
    """Compare chances with labels in about equal bands. Equal chances share a band."""
    pairs = sorted(zip(map(float, chances), map(int, labels), strict=True))
    if not pairs:
        return Calibration(0, 0.0, 0.0, ())
    groups: list[list[tuple[float, int]]] = [[]]
    for done, pair in enumerate(pairs):
        if done and done * bands >= len(groups) * len(pairs) and pair[0] != pairs[done - 1][0]:
            groups.append([])
        groups[-1].append(pair)
    rate = _band(pairs).observed
    return Calibration(
        len(pairs),
        sum(_loss(chance, label) for chance, label in pairs) / len(pairs),
        rate * _loss(rate, 1) + (1 - rate) * _loss(rate, 0),
        tuple(map(_band, groups)),
    )


def _band(pairs: Sequence[tuple[float, int]]) -> Band:
    chances, labels = zip(*pairs, strict=True)
    return Band(len(pairs), sum(chances) / len(pairs), sum(labels) / len(pairs))


def _loss(chance: float, label: int) -> float:
    return -log(max(chance if label else 1 - chance, 1e-9))
