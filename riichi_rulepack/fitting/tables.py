"""Fit the estimator's tables to samples, and test the trees on others."""

from statistics import NormalDist, fmean, pstdev
from typing import Final

from mahjong_core.method import FittedTableError, LeadTable
from mahjong_core.method.fitting import Calibration, fit_tree
from riichi_rulepack.bots.features import VALUE_CLASSES, DangerFeatures, ReadinessFeatures
from riichi_rulepack.bots.tables import (
    LEAST_RATE,
    LEAST_RELEASE,
    MOST_RATE,
    MOST_RELEASE,
    ROUNDS,
    GettingReady,
    Tables,
    Values,
)
from riichi_rulepack.fitting.samples import Rate, Samples

_LEADS: Final = sorted(
    sign * thousands * 1000
    for thousands in (1, 3, 5, 8, 12, 16, 21, 27, 34, 43, 55, 70, 100)
    for sign in (-1, 1)
)
_TYPICAL_VALUES: Final = 6
_ENOUGH: Final = 30
"""Fewer samples than this give way to a wider group's."""
_BLUR: Final = [NormalDist().inv_cdf((n + 0.5) / 9) for n in range(9)]


def fit_tables(samples: Samples) -> tuple[Tables, dict[str, Calibration]]:
    """The tables, and how the trees do on the games that were held out."""
    if not (samples.counts["games"] and samples.counts["wins"] and samples.danger.to_fit.labels):
        raise FittedTableError("too little to fit: the logs need a whole game with a win in it")
    trees, reports = {}, {}
    # Samples of danger from one hand share its waits, so a leaf needs many of them.
    for name, features, (rows, held_out), least in (
        ("danger", DangerFeatures._fields, samples.danger, 2500),
        ("readiness", ReadinessFeatures._fields, samples.readiness, 150),
    ):
        trees[name] = fit_tree(features, rows, min_leaf=least)
        reports[name] = held_out.test(trees[name])
    every_value = [value for values in samples.values.values() for value in values]
    tables = Tables(
        danger=trees["danger"],
        readiness=trees["readiness"],
        self_draw_share=_rate(samples.self_draw_share, 0, 1),
        self_draw_rate=_rate(samples.self_draw_rate, LEAST_RATE, MOST_RATE),
        deal_in_rate=_rate(samples.deal_in_rate, LEAST_RATE, MOST_RATE),
        release=_smoothed(samples.release, LEAST_RELEASE, MOST_RELEASE),
        getting_ready=GettingReady(
            closed=_smoothed(samples.closed_getting_ready, 0, 1),
            open=_smoothed(samples.open_getting_ready, 0, 1),
        ),
        values=Values(*[_typical(samples.values[key], every_value) for key in VALUE_CLASSES]),
        leads=tuple(
            tuple(_lead_table(samples, number, edge) for edge in range(3))
            for number in range(ROUNDS)
        ),
    )
    return tables, reports


def _rate(rate: Rate, low: float, high: float) -> float:
    return round(min(high, max(low, rate.hits / rate.chances if rate.chances else 0)), 4)


def _smoothed(rates: list[Rate], low: float, high: float) -> tuple[float, ...]:
    """Each rate, leaning towards that of them all where it rests on little."""
    overall = _rate(Rate(sum(r.hits for r in rates), sum(r.chances for r in rates)), low, high)
    return tuple(
        _rate(Rate(rate.hits + _ENOUGH * overall, rate.chances + _ENOUGH), low, high)
        for rate in rates
    )


def _typical(values: list[float], fallback: list[float]) -> tuple[float, ...]:
    """The means of equal slices of the values, lowest first."""
    ordered = sorted((values if len(values) >= _ENOUGH else fallback) * _TYPICAL_VALUES)
    size = len(ordered) // _TYPICAL_VALUES
    return tuple(round(fmean(ordered[n : n + size])) for n in range(0, len(ordered), size))


def _lead_table(samples: Samples, number: int, edge: int) -> LeadTable:
    # A round that the logs seldom reach borrows from the nearest ones.
    swings: list[int] = []
    for key in sorted(samples.swings, key=lambda key: (abs(key[0] - number), key[1] != edge, key)):
        if len(swings) < _ENOUGH:
            swings += samples.swings[key]
    # Decisions read the table's slope, which raw counts would leave ragged.
    width = pstdev(swings) * len(swings) ** -0.2
    return LeadTable.from_swings((swing + width * z for swing in swings for z in _BLUR), _LEADS)
