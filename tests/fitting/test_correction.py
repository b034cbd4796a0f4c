"""Learning the correction from practice."""

import random

import pytest

from mahjong_core.method import FittedTableError, Perceptron
from mcr_rulepack.bots import BOTS, Estimator
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.fitting import practise, self_play
from mcr_rulepack.fitting.correction import fit_correction
from mcr_rulepack.fitting.rollouts import Rollout
from mcr_rulepack.fitting.tables import Fitter
from tests.fitting.moves import features

pytest.importorskip("sklearn")

QUICK = Estimator(trials=50, steps=50)
STAKE = 50
UNTAUGHT = Perceptron(
    ("pairs", "melds"), (0, 0, 0), ((0.2, 0, -0.2), (0.2, 0, -0.6)), heights=(0.1, -0.1)
)


def rollout(chance, **given):
    return Rollout(features(**given), STAKE, STAKE * chance)


def test_it_learns_a_chance_that_rises_and_then_falls():
    chances = [0.1, 0.25, 0.3, 0.25, 0.1]
    studies = [[rollout(chance, pairs=n) for n, chance in enumerate(chances)]] * 4000
    learnt = fit_correction(UNTAUGHT, studies, loyalty=40)
    assert [learnt.chance(features(pairs=n)) for n in range(5)] == pytest.approx(chances, abs=0.02)


def test_it_learns_what_tells_moves_apart_before_what_tells_hands_apart():
    """Hands with more pairs do better, but from any one hand it is better to keep a pair less."""
    rng, studies = random.Random(0), []
    for _ in range(2000):
        pairs = rng.randrange(3)
        studies.append([rollout(0.2 + 0.03 * pairs - 0.03 * n, pairs=pairs + n) for n in (0, 1)])
    learnt = fit_correction(UNTAUGHT, studies, loyalty=40)
    chances = [learnt.chance(features(pairs=n)) for n in range(4)]
    assert chances == sorted(chances, reverse=True)


def test_a_feature_that_never_varied_keeps_its_weight():
    start = Perceptron(("pairs", "melds"), (0, 0.5, -1), (), ())
    learnt = fit_correction(
        start, [[rollout(0.2, pairs=1), rollout(0.3, pairs=2)]] * 50, loyalty=40
    )
    assert learnt.direct[0] > 0.1
    assert learnt.direct[1] == 0.5


def test_no_studies_are_refused():
    with pytest.raises(FittedTableError, match="no samples"):
        fit_correction(UNTAUGHT, [])


def test_practice_is_self_play_with_notes_of_the_estimators_alone():
    bots = [QUICK, *[BOTS["simple"]] * 3]
    record, [course], studies = practise(bots, 0)
    assert record.end.history == self_play(bots, 0).end.history
    own_turns = sum(state.turn == 0 for state in record.turns)
    assert 0 < own_turns <= len(course.notes) < len(record.turns)
    assert course.won == (record.end.outcome.winner == 0)
    assert course.payment == record.end.outcome.payments[0]
    assert any(len({each.points for each in study}) > 1 for study in studies)


def test_the_correction_can_be_fitted_alone_and_one_hand_hardly_moves_it():
    fitter, practice = Fitter(only_correction=True), practise([QUICK] * 4, 0)
    fitter.add(practice)
    tables, packaged = fitter.fit().tables, packaged_tables()
    assert tables.danger == packaged.danger
    assert tables.correction != packaged.correction
    notes = [note for course in practice.courses for note in course.notes]
    before, after = (
        [each.correction.chance(note.features) for note in notes] for each in (packaged, tables)
    )
    assert after == pytest.approx(before, abs=0.05)
