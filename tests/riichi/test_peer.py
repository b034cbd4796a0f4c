"""The same legal moves and the same scores as RiichiEnv. `tests.riichi.peer` runs many more."""

from collections import Counter

import pytest

pytest.importorskip("riichienv")

from riichi_rulepack.play import Rules
from tests.riichi import peer


@pytest.mark.parametrize(
    "seed", [1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 23))]
)
def test_a_half_game_goes_alike(seed):
    tally = Counter()
    peer.compare_game(seed, tally)
    assert tally["decisions"] > 100


def test_hands_from_clumped_walls_go_alike():
    tally = Counter()
    for seed in range(40):
        peer.compare_clumped_hand(seed, tally)
    assert tally["win"] > 10


def test_another_rule_is_found_out(monkeypatch):
    monkeypatch.setattr(peer, "RULES", Rules(rounds=4))
    with pytest.raises(peer.Difference, match="the game's end"):
        peer.compare_game(1, Counter())
