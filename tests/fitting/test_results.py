"""Holding the correction to the results of hands."""

import pytest

from mahjong_core.method import Estimate, Perceptron
from mcr_rulepack.fitting.practice import Course, Note
from mcr_rulepack.fitting.results import fit_results
from tests.fitting.moves import features

pytest.importorskip("numpy")

WIN, LOSS = 40, -10
EVEN = Perceptron(("pairs", "melds"), (0, 0, 0), (), ())
"""Gives every move one chance in two."""


def note(win=0.5, **given):
    points = win * WIN + (1 - win) * LOSS
    return Note(features(**given), Estimate(win, WIN, 0, 0, 0, 1 - win, points, 2.5))


def courses(count, won, *notes):
    """So many hands with the same moves, of which that share were won."""
    results = [n < won * count for n in range(count)]
    return [Course(list(notes), each, WIN if each else LOSS) for each in results]


def test_forecasts_that_came_true_change_nothing():
    assert fit_results(EVEN, courses(100, 0.5, note(pairs=1), note(pairs=2))) == EVEN


def test_a_move_shares_the_blame_for_the_result_of_the_moves_after_it():
    melded = courses(8000, 0.4, note(melds=1), note(melds=1, pairs=1), note(melds=1, pairs=2))
    concealed = courses(8000, 0.6, note(), note(pairs=1), note(pairs=2))
    learnt = fit_results(EVEN, melded + concealed)
    for pairs in range(3):
        assert 0.39 < learnt.chance(features(melds=1, pairs=pairs)) < 0.47
        assert 0.53 < learnt.chance(features(pairs=pairs)) < 0.61


def test_a_few_lucky_hands_change_little():
    learnt = fit_results(EVEN, courses(10, 1, note(pairs=1), note(pairs=2)))
    assert 0.5 < learnt.chance(features(pairs=2)) < 0.53


def test_it_does_not_matter_which_correction_played_the_hands():
    fits = [
        fit_results(EVEN, courses(200, 0.3, *[note(win, pairs=n) for n in (3, 1, 2)]))
        for win in (0.1, 0.5)
    ]
    assert fits[0].direct == pytest.approx(fits[1].direct)
    assert fits[0] != EVEN


def test_a_hidden_row_keeps_its_shape_and_changes_its_height():
    step = Perceptron(("pairs",), (0, 0), ((10, -15),), heights=(0,))
    shares = enumerate([0.4, 0.4, 0.6, 0.6])
    learnt = fit_results(step, [c for n, won in shares for c in courses(2000, won, note(pairs=n))])
    assert learnt.hidden == step.hidden
    assert learnt.heights[0] > 0.05
