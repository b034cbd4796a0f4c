"""Fit the correction of the estimator's chance of winning to its own practice.

Results alone are a poor teacher of which *move* is better: a feature that marks good hands need not
mark the good discards from one hand. So the fit has three steps.

1. Within each decision that was weighed twice, learn which candidates a deeper look favours.
2. Learn from results how that improved figure, and a few plain features, become a true chance. Each
   forecast is taught the seat's next one, blended with those after it and at last with the result.
   That is temporal-difference learning, and it gets a lesson from every decision.
3. Forecasts taught by forecasts huddle together, so stretch them to fit the results alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import exp
from statistics import fmean
from typing import Final

from mahjong_core.method import Logistic
from mahjong_core.method.fitting import Calibration, calibration, fit_linear, fit_logistic
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.fitting.practice import Run, SecondOpinion

_BY_RESULTS: Final = ("favourite", "soon", "waiting", "turn", "calm")
"""The features that the second step may weigh."""
_CONTENDER: Final = 2.0
"""A candidate this many points behind the best counts 1/e as much in the first step."""
_CARRY: Final = 0.6
"""How much of a lesson comes from beyond the next forecast: the lambda of TD(lambda)."""
_SWEEPS: Final = 8
"""Lessons depend on the correction, so the two are worked out in turn this many times."""
_FREEDOM: Final = 0.01
"""How readily results move a weight from zero."""


def fit_correction(runs: Sequence[Run], studies: Sequence[Sequence[SecondOpinion]]) -> Logistic:
    shifts = fit_linear(WinFeatures._fields, [row for each in studies for row in _contrasts(each)])
    correction = studied = Logistic(0, {**shifts, "odds": 1 + shifts["odds"]})
    for _ in range(_SWEEPS):
        lessons = [lesson for run in runs for lesson in _lessons(run, correction, _CARRY)]
        correction = fit_logistic(studied, _BY_RESULTS, lessons, _FREEDOM)
    results = [lesson for run in runs for lesson in _lessons(run, correction, carry=1)]
    return fit_logistic(correction, ("favourite",), results, freedom=1)


def _contrasts(study: Sequence[SecondOpinion]) -> Iterator[tuple[list[float], float, float]]:
    """Each candidate against the decision's mean: its features, its gain by depth, its weight."""
    best = max(each.points for each in study)
    weights = [exp((each.points - best) / _CONTENDER) for each in study]
    rows = [(*each.features, each.deeper_odds - each.features.odds) for each in study]
    means = [fmean(column, weights) for column in zip(*rows, strict=True)]
    for row, weight in zip(rows, weights, strict=True):
        *features, gain = [value - mean for value, mean in zip(row, means, strict=True)]
        yield features, gain, weight / sum(weights)


def _lessons(run: Run, correction: Logistic, carry: float) -> Iterator[tuple[WinFeatures, float]]:
    """Last move first: each one's features, and the chance that it should have been given.

    That chance supposes that the move does not deal in, so a move that did has no lesson.
    """
    later = None if run.dealt_in else float(run.won)
    for features, deal_in in reversed(run.steps):
        chance = correction.chance(features)
        if later is not None:
            yield features, later
            chance += carry * (later - chance)
        later = (1 - deal_in) * chance


def calibrate_correction(runs: Iterable[Run], correction: Logistic) -> Calibration:
    """Forecasts against results."""
    moves = [(step, run.won) for run in runs for step in run.steps]
    chances = [(1 - step.deal_in) * correction.chance(step.features) for step, _ in moves]
    return calibration(chances, [won for _, won in moves])
