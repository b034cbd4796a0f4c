"""Learning the correction from practice."""

import random

import pytest

from mahjong_core.method.logistic import log_odds
from mcr_rulepack.bots import BOTS, Estimator
from mcr_rulepack.bots.estimator import weigh
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.bots.weighing import Care
from mcr_rulepack.fitting import practise, self_play
from mcr_rulepack.fitting.correction import fit_correction
from mcr_rulepack.fitting.practice import Note, Run
from mcr_rulepack.fitting.rollouts import Rollout, roll_out
from mcr_rulepack.fitting.tables import Fitter

QUICK = Estimator(trials=50, steps=50)


def features(**given):
    return WinFeatures(**dict.fromkeys(WinFeatures._fields, 0) | given)


def rollout(forecast, turned_out, **given):
    first = features(odds=log_odds(forecast), **given)
    return Rollout(first, first, open=0, settled=turned_out)


def runs(forecast, wins_in_ten):
    """Three moves each, all with the same forecast."""
    notes = [Note(features(odds=log_odds(forecast)), 0)] * 3
    return [Run(notes, n % 10 < wins_in_ten, False) for n in range(100)]


def test_forecasts_that_run_high_are_brought_down_to_the_results():
    pytest.importorskip("sklearn")
    agreed = [[rollout(0.6, 0.4), rollout(0.2, 0.1)]]
    correction = fit_correction(runs(0.6, 4) + runs(0.2, 1), agreed)
    chances = [correction.chance(features(odds=log_odds(each))) for each in (0.6, 0.2)]
    assert chances == pytest.approx([0.4, 0.1], abs=0.01)


def test_it_learns_what_tells_moves_apart_and_not_what_tells_hands_apart():
    pytest.importorskip("sklearn")
    rng, studies = random.Random(0), []
    for _ in range(200):
        melds = rng.randrange(4)  # all the moves of a melded hand turn out better alike
        studies.append(
            [rollout(0.5, 0.5 + 0.1 * melds + 0.05 * k, melds=melds, knitted=k) for k in (0, 1)]
        )
    weights = fit_correction(runs(0.6, 6) + runs(0.2, 2), studies).weights
    # At an even chance 5% is 0.2 of log-odds, of which the fit holds a sixth back.
    assert (weights["knitted"], weights["melds"]) == pytest.approx((0.167, 0), abs=0.01)


def test_a_rollout_of_the_move_that_was_played_meets_the_same_tiles():
    record = self_play([QUICK, *[BOTS["simple"]] * 3], 0)
    own = [state for state in record.turns if state.turn == 0]
    seen = []

    def best(state):
        seen.append(state)
        return weigh(QUICK, state.view(0), state.decision, Care.PLAY)[0]

    future = record.end.history[own[0].decision :]
    first, last, lasts, settled = roll_out(own[0], 0, best(own[0]), future, best, packaged_tables())
    assert [state.history for state in seen if state.turn == 0] == [s.history for s in own[:3]]
    assert (first, last) == (best(own[0]).features, best(own[2]).features)
    assert 0.95 < lasts < 1
    assert -0.01 < settled <= 0


def test_practice_is_self_play_with_notes_of_the_estimators_alone():
    bots = [QUICK, *[BOTS["simple"]] * 3]
    record, [run], studies = practise(bots, 0)
    assert record.end.history == self_play(bots, 0).end.history
    assert len(run.notes) >= sum(state.turn == 0 for state in record.turns) > 0
    assert run.won == (record.end.outcome.winner == 0)
    assert any(len({each.last for each in study}) > 1 for study in studies)


def test_the_correction_can_be_fitted_alone():
    pytest.importorskip("sklearn")
    fitter = Fitter(only_correction=True)
    fitter.add(practise([QUICK] * 4, 0))
    tables = fitter.fit().tables
    assert tables.danger == packaged_tables().danger
    assert tables.correction != packaged_tables().correction
