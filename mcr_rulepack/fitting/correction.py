"""Fit the correction, which tells a move's chance of winning, to the rollouts of its practice.

What marks a good hand need not mark the good discards from it, and only the second wins games. So
most of the loss is in *contrasts*: by how much each move of a decision beat the others. Those are
also far surer than the moves' own worths, since all the moves met the same futures.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

from mahjong_core.method import FittedTableError, Perceptron
from mcr_rulepack.fitting.rollouts import Rollout

if TYPE_CHECKING:
    from numpy.typing import NDArray

_LEVEL: Final = 0.05
"""The weight of an error that all the moves of a decision share, against that of a contrast."""
_NOISE: Final = 0.35
_NOISE_PER_POINT: Final = 0.06
"""A contrast is unsure by about so many points, and so many more for each point at stake."""
_LOYALTY: Final = 5000.0
"""A correction has learnt from tens of thousands of studies, which a few more must not undo."""
_ROUNDS: Final = 600


def fit_correction(
    start: Perceptron, studies: Sequence[Sequence[Rollout]], loyalty: float = _LOYALTY
) -> Perceptron:
    """``loyalty`` holds the weights to their start: 40 suits a random one. Needs SciPy."""
    import numpy as np
    from scipy.optimize import minimize

    if not studies:
        raise FittedTableError("there are no samples to fit to")
    moves = [move for study in studies for move in study]
    sizes = np.array([len(study) for study in studies])
    # A move whose goals the bot missed can turn out worth more than a sure win at its stake.
    stakes, points = np.array([(m.stake, min(m.points, m.stake)) for m in moves]).T
    raw = np.array([[*(getattr(m.features, name) for name in start.features), 1] for m in moves])

    # The search runs on features of like size. ``scaling`` takes its weights back to the raw ones.
    spread = np.maximum(raw.std(axis=0), 0.1)
    scaling = np.diag(1 / spread)
    scaling[-1] = [*(-raw.mean(axis=0) / spread)[:-1], 1]
    features = (raw @ scaling).astype(np.float32)
    rows = np.linalg.solve(scaling, np.transpose([start.direct, *start.hidden]))
    first = np.concatenate([rows.ravel(), start.heights])

    def unpack(weights: "NDArray[Any]") -> tuple["NDArray[Any]", "NDArray[Any]"]:
        return weights[: rows.size].reshape(rows.shape), weights[rows.size :]

    def study_means(values: "NDArray[Any]") -> "NDArray[Any]":
        return np.repeat(np.add.reduceat(values, sizes.cumsum() - sizes) / sizes, sizes)

    noise = _NOISE + _NOISE_PER_POINT * study_means(abs(points))

    def loss(weights: "NDArray[Any]") -> tuple[float, "NDArray[Any]"]:
        """And its gradient. It grows as the square of a small error, but only as a large one."""
        rows, heights = unpack(weights.astype(np.float32))
        sums = features @ rows
        steps = np.tanh(sums[:, 1:])
        chances = (1 + np.tanh((sums[:, 0] + steps @ heights) / 2)) / 2
        errors = (stakes * chances - points) / noise
        levels = study_means(errors)
        contrasts, drift = errors - levels, weights - first
        of_contrasts, of_levels = np.hypot(1, contrasts), np.hypot(1, levels)
        total = of_contrasts.sum() + _LEVEL * of_levels.sum() + loyalty * drift @ drift / 2

        pulls = contrasts / of_contrasts
        pulls += _LEVEL * levels / of_levels - study_means(pulls)
        pulls = (pulls * stakes * chances * (1 - chances) / noise).astype(np.float32)
        by_sum = np.column_stack([pulls, pulls[:, None] * heights * (1 - steps**2)])
        gradient = np.concatenate([(features.T @ by_sum).ravel(), pulls @ steps])
        return total, gradient + loyalty * drift

    best = minimize(loss, first, jac=True, method="L-BFGS-B", options={"maxiter": _ROUNDS})
    rows, heights = unpack(best.x)
    direct, *hidden = map(tuple, (scaling @ rows).T.round(4).tolist())
    return Perceptron(start.features, direct, tuple(hidden), tuple(heights.round(4).tolist()))
