"""Hold the correction to the results of real hands, which show where the rollouts are wrong.

The quick player is not the bot, and its opponents are only rates. A hand's result has no such bias,
but is mostly luck. So each move is judged chiefly by the bot's own forecasts just after it: a kind
of move whose forecast usually falls next turn is overrated. The *surprise* of a move is that change
of forecast, or for the last move the payment less its forecast. The weights are shifted until no
feature foretells the surprises. This is least-squares temporal-difference learning.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Final

from mahjong_core.method import Perceptron
from mahjong_core.method.fitting import Calibration, calibration
from mcr_rulepack.fitting.practice import Course, Note

_BLAME: Final = 0.6
"""The share of the blame for a surprise that passes back to the move before."""
_LOYALTY: Final = 160_000.0
_BIAS_LOYALTY: Final = 5000.0
"""These hold each weight, and the bias, near its start until the hands are many."""


def fit_results(start: Perceptron, courses: Sequence[Course]) -> Perceptron:
    """Results are too noisy to teach the ``hidden`` rows, so those are kept. Needs NumPy."""
    import numpy as np

    notes = [note for course in courses for note in course.notes]
    raw = np.array([[getattr(note.features, name) for name in start.features] for note in notes])
    hidden = np.reshape(start.hidden, (-1, len(start.direct)))
    raw = np.hstack([raw, np.tanh(raw @ hidden[:, :-1].T + hidden[:, -1])])
    means, spreads = raw.mean(axis=0), np.maximum(raw.std(axis=0), 0.02)
    terms = np.column_stack([(raw - means) / spreads, np.ones(len(notes))])
    points, per_log_odds = np.transpose([_forecast(note, start) for note in notes])
    slopes = terms * per_log_odds[:, None]

    # One equation for each weight: the surprises that its term is blamed for add up to nothing.
    left = np.diag([_LOYALTY] * len(means) + [_BIAS_LOYALTY])
    right = np.zeros(len(left))
    ends = pairwise(accumulate([len(course.notes) for course in courses], initial=0))
    for course, (first, end) in zip(courses, ends, strict=True):
        moves = np.arange(first, end)
        blame = np.tril(_BLAME ** abs(np.subtract.outer(moves, moves))) @ terms[moves]
        left -= blame.T @ np.diff(slopes[moves], axis=0, append=0)
        right += blame.T @ np.diff(points[moves], append=course.payment)
    solution = np.linalg.solve(left, right)

    shifts, bias = solution[:-1] / spreads, solution[-1]
    to_direct, to_heights = np.split(shifts, [len(start.features)])
    direct = np.add(start.direct, [*to_direct, bias - shifts @ means]).round(4)
    heights = np.add(start.heights, to_heights).round(4)
    return replace(start, direct=tuple(direct.tolist()), heights=tuple(heights.tolist()))


def _forecast(note: Note, correction: Perceptron) -> tuple[float, float]:
    """A move's points by this correction, and how fast they rise with its log-odds."""
    played, chance = note.estimate, correction.chance(note.features)
    no_win = (played.points - played.win * played.win_points) / (1 - played.win or 1)
    stake = (1 - played.deal_in) * (played.win_points - no_win)
    return no_win + chance * stake, chance * (1 - chance) * stake


def calibrate_correction(courses: Sequence[Course], correction: Perceptron) -> Calibration:
    """Forecasts against results."""
    notes = [(note, course.won) for course in courses for note in course.notes]
    chances = [(1 - note.estimate.deal_in) * correction.chance(note.features) for note, _ in notes]
    return calibration(chances, [won for _, won in notes])
