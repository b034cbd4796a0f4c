from random import Random
from typing import NamedTuple

import pytest

from mahjong_core.method import FittedTableError
from mahjong_core.method.fitting import Labelled, calibration, fit_tree


class Row(NamedTuple):
    noise: int
    rank: int


def test_a_fitted_tree_finds_the_rates():
    pytest.importorskip("sklearn")
    source, samples = Random(1), Labelled()
    for _ in range(6000):
        row = Row(source.randrange(4), source.randrange(10))
        samples.add(row, source.random() < (0.6 if row.rank > 6 else 0.1))
    tree = fit_tree(Row._fields, samples, leaves=2)
    assert tree.chance(Row(0, 7)) == pytest.approx(0.6, abs=0.03)
    assert tree.chance(Row(0, 6)) == pytest.approx(0.1, abs=0.02)


@pytest.mark.parametrize("label", [0, 1])
def test_samples_that_all_agree_give_no_certainty(label):
    pytest.importorskip("sklearn")
    samples = Labelled()
    samples.add(Row(0, 0), 100 * label, of=100)
    assert 0 < abs(fit_tree(Row._fields, samples).chance(Row(0, 0)) - label) < 0.01


def test_no_samples_are_refused():
    pytest.importorskip("sklearn")
    with pytest.raises(FittedTableError, match="no samples"):
        fit_tree(Row._fields, Labelled())


def test_calibration_keeps_equal_chances_in_one_band():
    report = calibration([0.1] * 10 + [0.5] * 4, [1] + [0] * 9 + [1, 1, 1, 0])
    assert report.bands == (pytest.approx((10, 0.1, 0.1)), pytest.approx((4, 0.5, 0.75)))
    assert report.log_loss < report.baseline
    assert "75.00%" in list(report.lines())[-1]
