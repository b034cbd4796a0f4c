"""Fit the estimator's tables to samples, and test them on others."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import permutations
from math import sqrt
from statistics import fmean
from typing import Final, NamedTuple

from mahjong_core.method import FittedTableError, LeadTable
from mahjong_core.method.fitting import Calibration, calibration, fit_tree
from mcr_rulepack.bots.tables import TREES, TURNS, Tables, as_bad_table, packaged_tables
from mcr_rulepack.fitting.correction import fit_correction
from mcr_rulepack.fitting.practice import Practice
from mcr_rulepack.fitting.reader import calibrate_reader, fit_reader
from mcr_rulepack.fitting.records import Record
from mcr_rulepack.fitting.results import calibrate_correction, fit_results
from mcr_rulepack.fitting.samples import Samples
from mcr_rulepack.play.game import FULL_GAME

_LEAVES: Final = {"readiness": 20, "danger": 40, "wall": 32, "discards": 32}
_MIN_LEAF: Final = {"readiness": 300, "danger": 800, "wall": 1000, "discards": 1000}
"""Large, because the samples of one hand are much alike."""
_VALUES: Final = 6
_PRIOR_DISCARDS: Final = 200
"""A turn's rate leans towards the turn before by this many discards: late turns are rare."""
_HOLD_OUT_EVERY: Final = 5
READER_HANDS: Final = 2000
"""Fewer hands are too few for a network, so the reader stays as it was."""


class Fit(NamedTuple):
    tables: Tables
    hands: int
    """Those that the tables were fitted to."""
    held_out: int
    calibration: dict[str, Calibration]
    """Of each table, on the hands held out."""


class Fitter:
    """Takes in hands, and can fit at any point. Every fifth hand is kept for the test.

    The correction is fitted where estimators practised, and the reader given hands enough.
    Otherwise they are those of ``start``. With ``only_correction``, so are all the other tables.
    """

    def __init__(self, start: Tables | None = None, *, only_correction: bool = False) -> None:
        self._start = start or packaged_tables()
        self._only_correction = only_correction
        self._hands = 0
        self._used, self._held_out = Samples(), Samples()

    def add(self, hand: Record | Practice) -> None:
        record, courses, studies = hand if isinstance(hand, Practice) else Practice(hand, [], [])
        self._hands += 1
        samples = self._used if self._hands % _HOLD_OUT_EVERY else self._held_out
        samples.courses += courses
        samples.studies += studies
        if not self._only_correction:
            samples.add(record)

    def fit(self) -> Fit:
        """Needs scikit-learn."""
        used, held_out, tables = self._used, self._held_out, self._start
        with as_bad_table():
            if not self._only_correction:
                tables = _fit_tables(used, tables)
                if self._hands >= READER_HANDS:
                    tables = replace(tables, reader=fit_reader(used.tells, used.scenes, tables))
            if used.studies or self._only_correction:
                correction = fit_correction(tables.correction, used.studies)
                tables = replace(tables, correction=fit_results(correction, used.courses))
        report = {} if self._only_correction else _calibrate(tables, held_out)
        if used.studies:
            report["correction"] = calibrate_correction(held_out.courses, tables.correction)
        kept_out = self._hands // _HOLD_OUT_EVERY
        return Fit(tables, self._hands - kept_out, kept_out, report)


def fit(records: Iterable[Record | Practice]) -> Fit:
    """Fit to four hands in five, and test on the fifth. Needs scikit-learn."""
    fitter = Fitter()
    for record in records:
        fitter.add(record)
    return fitter.fit()


def _fit_tables(samples: Samples, start: Tables) -> Tables:
    if len(samples.values) < _VALUES:
        wins = len(samples.values)
        raise FittedTableError(
            f"fitting needs at least {_VALUES} hands that were won; there are {wins}"
        )
    trees = {
        name: fit_tree(TREES[name], each, leaves=_LEAVES[name], min_leaf=_MIN_LEAF[name])
        for name, each in samples.trees.items()
    }
    values = sorted(samples.values)
    cuts = [len(values) * n // _VALUES for n in range(_VALUES + 1)]
    return Tables(
        **trees,
        ready=_by_turn(samples.ready, samples.discards, 3),
        ending=_by_turn(samples.wins, samples.discards, 4),
        self_draw=round(samples.self_draws / len(values), 3),
        values=tuple(round(fmean(values[cuts[n] : cuts[n + 1]]), 1) for n in range(_VALUES)),
        ranks=rank_tables(samples.payments),
        correction=start.correction,
        reader=start.reader,
    )


def _by_turn(counts: Sequence[int], discards: Sequence[int], players: int) -> tuple[float, ...]:
    rates = [0.0]
    for count, total in zip(counts, discards, strict=True):
        rates.append((count / players + rates[-1] * _PRIOR_DISCARDS) / (total + _PRIOR_DISCARDS))
    return tuple(round(rate, 5) for rate in rates[1:])


def _swings(payments: Sequence[Sequence[int]]) -> list[int]:
    """How much one player gained on another in a hand, for every two players."""
    return [a - b for paid in payments for a, b in permutations(paid, 2)]


def rank_tables(payments: Sequence[Sequence[int]]) -> tuple[LeadTable, ...]:
    """Hands are independent, so the swing over several is the convolution of one hand's."""
    swings = _swings(payments)
    one_hand = {swing: count / len(swings) for swing, count in Counter(swings).items()}
    spread = sqrt(fmean([swing * swing for swing in swings]))
    total = {0: 1.0}
    tables = []
    for hands in range(1, FULL_GAME):
        summed: dict[int, float] = {}
        for so_far, chance in total.items():
            if chance > 1e-8:
                for swing, also in one_hand.items():
                    summed[so_far + swing] = summed.get(so_far + swing, 0) + chance * also
        total = summed
        step = max(1, round(spread * sqrt(hands) / 3))
        leads = tuple(step * n for n in range(-10, 11))
        ahead = (
            sum(chance * ((swing < lead) + (swing <= lead)) / 2 for swing, chance in total.items())
            for lead in leads
        )
        tables.append(LeadTable(leads, tuple(round(chance, 4) for chance in ahead)))
    return tuple(tables)


def _calibrate(tables: Tables, samples: Samples) -> dict[str, Calibration]:
    """Each table's chances against what happened in these hands."""
    report = {name: each.test(getattr(tables, name)) for name, each in samples.trees.items()}
    report |= calibrate_reader(samples.scenes, tables)
    turns = [(turn, n) for turn in range(TURNS) for n in range(samples.discards[turn])]
    report["ending"] = calibration(
        [4 * tables.ending[turn] for turn, _ in turns],
        [n < samples.wins[turn] for turn, n in turns],
    )
    report["ranks"] = _calibrate_ranks(tables, samples.payments)
    return report


def _calibrate_ranks(tables: Tables, payments: Sequence[Sequence[int]]) -> Calibration:
    """String the hands into games, and predict after each hand who will finish ahead."""
    chances, labels = [], []
    for start in range(0, len(payments) - FULL_GAME + 1, FULL_GAME):
        game = payments[start : start + FULL_GAME]
        for us, them in permutations(range(4), 2):
            gains = [paid[us] - paid[them] for paid in game]
            for played in range(1, FULL_GAME if sum(gains) else 0):
                chances.append(tables.ranks[FULL_GAME - played - 1].chance(sum(gains[:played])))
                labels.append(sum(gains) > 0)
    return calibration(chances, labels)
