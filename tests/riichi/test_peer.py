"""The same legal moves and the same scores as RiichiEnv. `tests.riichi.peer` runs many more."""

import json
from collections import Counter

import pytest

pytest.importorskip("riichienv")

from riichi_rulepack.play import Rules
from tests.riichi import peer
from tests.riichi.records.sites import read, replayed


@pytest.mark.parametrize(
    "seed", [1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 23))]
)
def test_a_half_game_goes_alike_and_their_log_of_it_replays(seed):
    tally = Counter()
    log = peer.compare_game(seed, tally)
    assert tally["decisions"] > 100
    (record,) = read("\n".join(map(json.dumps, log)))
    assert len(record.hands) == tally["hands"]
    for hand in record.hands:
        assert (hand.problems, hand.payments) == ((), replayed(hand).payments)


def test_hands_from_clumped_walls_go_alike():
    tally = Counter()
    for seed in range(40):
        peer.compare_clumped_hand(seed, tally)
    assert tally["win"] > 10


def test_another_rule_is_found_out(monkeypatch):
    monkeypatch.setattr(peer, "RULES", Rules(rounds=4))
    with pytest.raises(peer.Difference, match="the game's end"):
        peer.compare_game(1, Counter())
