"""Learning the correction from practice."""

import random

import pytest

from mahjong_core.method.logistic import log_odds
from mcr_rulepack.bots import BOTS, Estimator
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.fitting import practise, self_play
from mcr_rulepack.fitting.correction import fit_correction
from mcr_rulepack.fitting.practice import Run, SecondOpinion, Step
from mcr_rulepack.fitting.tables import Fitter

QUICK = Estimator(trials=50, steps=50)


def features(**given):
    return WinFeatures(**dict.fromkeys(WinFeatures._fields, 0) | given)


def opinion(odds, deeper, **given):
    return SecondOpinion(features(odds=odds, **given), 0, deeper)


def runs(forecast, wins_in_ten):
    """Three moves each, all with the same forecast."""
    steps = [Step(features(odds=log_odds(forecast)), 0)] * 3
    return [Run(steps, n % 10 < wins_in_ten, False) for n in range(100)]


def test_forecasts_that_run_high_are_brought_down_to_the_results():
    pytest.importorskip("sklearn")
    agreed = [[opinion(0, 0), opinion(-1, -1)]]
    correction = fit_correction(runs(0.6, 4) + runs(0.2, 1), agreed)
    chances = [correction.chance(features(odds=log_odds(each))) for each in (0.6, 0.2)]
    assert chances == pytest.approx([0.4, 0.1], abs=0.01)


def test_it_learns_what_tells_moves_apart_and_not_what_tells_hands_apart():
    pytest.importorskip("sklearn")
    rng, studies = random.Random(0), []
    for _ in range(200):
        melds = rng.randrange(4)  # a deeper look favours all the moves of a melded hand alike
        studies.append([opinion(0, melds + 0.5 * k, melds=melds, knitted=k) for k in (0, 1)])
    weights = fit_correction(runs(0.6, 6) + runs(0.2, 2), studies).weights
    assert (weights["knitted"], weights["melds"]) == pytest.approx((0.5, 0), abs=0.05)


def test_practice_is_self_play_with_notes_of_the_estimators_alone():
    bots = [QUICK, *[BOTS["simple"]] * 3]
    record, [run], studies = practise(bots, 0)
    assert record.end.history == self_play(bots, 0).end.history
    assert len(run.steps) >= sum(state.turn == 0 for state in record.turns) > 0
    assert run.won == (record.end.outcome.winner == 0)
    assert any(each.deeper_odds != each.features.odds for study in studies for each in study)


def test_the_correction_can_be_fitted_alone():
    pytest.importorskip("sklearn")
    fitter = Fitter(only_correction=True)
    fitter.add(practise([QUICK] * 4, 0))
    tables = fitter.fit().tables
    assert tables.danger == packaged_tables().danger
    assert tables.correction != packaged_tables().correction
