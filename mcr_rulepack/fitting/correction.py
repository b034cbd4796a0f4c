"""Fit the correction of the estimator's chance of winning to its own practice.

Results alone are a poor teacher of which *move* is better: a feature that marks good hands need not
mark the good discards from one hand. So the fit has three steps.

1. Learn from results how the trials' figure, and a few plain features, become a true chance. Each
   forecast is taught the seat's next one, blended with those after it and at last with the result.
   That is temporal-difference learning, and it gets a lesson from every decision.
2. Within each decision that was studied, learn from all the features which moves did better in
   their rollouts than that chance foretold.
3. Stretch the forecasts to fit the results alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Final

from mahjong_core.method import Logistic
from mahjong_core.method.fitting import Calibration, calibration, fit_linear, fit_logistic
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.fitting.practice import Run
from mcr_rulepack.fitting.rollouts import Rollout

_BY_RESULTS: Final = ("favourite", "soon", "waiting", "turn", "calm")
"""The features that the first step may weigh."""
_CARRY: Final = 0.6
"""How much of a lesson comes from beyond the next forecast: the lambda of TD(lambda)."""
_SWEEPS: Final = 8
"""Lessons depend on the correction, so the two are worked out in turn this many times."""
_FREEDOM: Final = 0.01
"""How readily results move a weight from zero."""
_STUDY_SWEEPS: Final = 2
"""A rollout ends in a forecast too, so each sweep sees one rollout's length further."""
_CAUTION: Final = 0.2
"""Rollouts are noisy, so the second step holds back by about this share."""
_EASY_SLOPE: Final = 0.07
"""Below this slope a rollout's luck no longer shrinks with the chance: one win outweighs it."""


def fit_correction(runs: Sequence[Run], studies: Sequence[Sequence[Rollout]]) -> Logistic:
    correction = by_trials = Logistic(0, {"odds": 1})
    for _ in range(_SWEEPS):
        lessons = [lesson for run in runs for lesson in _lessons(run, correction, _CARRY)]
        correction = fit_logistic(by_trials, _BY_RESULTS, lessons, _FREEDOM)
    correction = plain = _stretched(correction, runs)
    for _ in range(_STUDY_SWEEPS):
        rows = [row for study in studies for row in _contrasts(study, plain, correction)]
        shifts = fit_linear(WinFeatures._fields, rows, _CAUTION)
        weights = {name: plain.weights.get(name, 0) + shift for name, shift in shifts.items()}
        correction = Logistic(plain.bias, weights)
    return _stretched(correction, runs)


def _stretched(correction: Logistic, runs: Sequence[Run]) -> Logistic:
    """Forecasts that were taught by forecasts huddle together."""
    results = [lesson for run in runs for lesson in _lessons(run, correction, carry=1)]
    return fit_logistic(correction, ("favourite", "turn"), results, freedom=1)


def _contrasts(
    study: Sequence[Rollout], plain: Logistic, judge: Logistic
) -> Iterator[tuple[list[float], float, float]]:
    """Each move against the study's mean: its features, its surprise in log-odds, its weight."""
    forecasts = [plain.chance(each.first) for each in study]
    slope = fmean(chance * (1 - chance) for chance in forecasts)  # of the chance, by its log-odds
    rows = [
        (*each.first, (each.settled + each.open * judge.chance(each.last) - forecast) / slope)
        for each, forecast in zip(study, forecasts, strict=True)
    ]
    means = [fmean(column) for column in zip(*rows, strict=True)]
    for row in rows:
        *features, surprise = [value - mean for value, mean in zip(row, means, strict=True)]
        yield features, surprise, slope**2 / (slope**2 + _EASY_SLOPE**2)


def _lessons(run: Run, correction: Logistic, carry: float) -> Iterator[tuple[WinFeatures, float]]:
    """Last move first: each one's features, and the chance that it should have been given.

    That chance supposes that the move does not deal in, so a move that did has no lesson.
    """
    later = None if run.dealt_in else float(run.won)
    for features, deal_in in reversed(run.notes):
        chance = correction.chance(features)
        if later is not None:
            yield features, later
            chance += carry * (later - chance)
        later = (1 - deal_in) * chance


def calibrate_correction(runs: Iterable[Run], correction: Logistic) -> Calibration:
    """Forecasts against results."""
    moves = [(note, run.won) for run in runs for note in run.notes]
    chances = [(1 - note.deal_in) * correction.chance(note.features) for note, _ in moves]
    return calibration(chances, [won for _, won in moves])
