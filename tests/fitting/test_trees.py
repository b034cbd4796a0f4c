import json
from random import Random

import pytest

from mcr_rulepack.bots.method import TableError, Tree
from mcr_rulepack.fitting.trees import calibration, fit_tree


def test_a_fitted_tree_finds_the_rates_and_survives_json():
    pytest.importorskip("sklearn")
    source = Random(1)
    rows = [(source.randrange(4), source.randrange(10)) for _ in range(6000)]
    labels = [source.random() < (0.6 if rank > 6 else 0.1) for _, rank in rows]
    tree = fit_tree(["noise", "rank"], rows, labels, leaves=2)
    assert tree.chance((0, 7)) == pytest.approx(0.6, abs=0.03)
    assert tree.chance((0, 6)) == pytest.approx(0.1, abs=0.02)
    assert Tree.from_json(json.loads(json.dumps(tree.to_json())), tree.features) == tree


@pytest.mark.parametrize("label", [0, 1])
def test_samples_that_all_agree_give_no_certainty(label):
    pytest.importorskip("sklearn")
    chance = fit_tree(["a"], [(0,), (1,)] * 50, [label] * 100).chance((0,))
    assert 0 < abs(chance - label) < 0.01


def test_no_samples_are_refused():
    pytest.importorskip("sklearn")
    with pytest.raises(TableError, match="no samples"):
        fit_tree(["a"], [], [])


def test_calibration_keeps_equal_chances_in_one_band():
    report = calibration([0.1] * 10 + [0.5] * 4, [1] + [0] * 9 + [1, 1, 1, 0])
    assert report.bands == (pytest.approx((10, 0.1, 0.1)), pytest.approx((4, 0.5, 0.75)))
    assert report.log_loss < report.baseline
    assert "75.00%" in list(report.lines())[-1]
