"""Data sets from other sites' records."""

import pytest

from mcr_rulepack.records import read_hands

learning = pytest.importorskip("mcr_rulepack.learning", reason="needs the extra `learn`")


@pytest.mark.parametrize(
    "name", ["botzone/ijcai-sample.txt", "botzone/one-match.json", "tziakcha/session.json"]
)
def test_every_decision_that_has_an_action_is_a_sample(data, name, tmp_path):
    learning.write_dataset([data / name], tmp_path / "data.npz", jobs=1)
    [stored] = learning.read_dataset(tmp_path / "data.npz")
    decided = [(hand, each) for hand in read_hands(data / name) for each in hand.decisions]
    views = [(hand.view(each), hand, each) for hand, each in decided]
    expected = [each for each in views if not each[0].minding_flowers]
    assert len(stored["act"]) == len(expected) > 0
    for number, (view, hand, decision) in enumerate(expected):
        assert (stored["obs"][number] == learning.encode(view)).all()
        assert (stored["mask"][number] == learning.action_mask(view)).all()
        assert learning.move_of(view, stored["act"][number]) == decision.move
        assert stored["score"][number] == hand.scores[hand.seating[decision.seat]]
