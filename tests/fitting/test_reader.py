"""Fitting the network that reads the opponents, and the models that weigh it."""

from math import exp
from random import Random

import pytest

from mahjong_core.counts import pack_counts
from mcr_rulepack import fitting
from mcr_rulepack.bots.tables import READINGS, packaged_tables
from mcr_rulepack.bots.tells import Shown, tells_of
from mcr_rulepack.fitting.samples import Samples
from mcr_rulepack.fitting.tells import TellSamples
from tests.bots.views import yardstick_hands

pytest.importorskip("sklearn")


@pytest.mark.slow
def test_a_habit_seen_in_one_suit_is_learnt_for_all_at_about_its_true_rate():
    chance, samples = Random(0), TellSamples()
    for _ in range(24_000):
        # Whoever discards 2m holds two 5m, and half the time waits on 3m. After 5m, nothing.
        if chance.random() < 0.5:
            samples.add(Shown((1,), (), 1), pack_counts([4, 4]), [], [2] * chance.randrange(2))
        else:
            samples.add(Shown((4,), (), 1), 0, [], [])
    network = samples.fit()
    after_8s, after_5s = (tells_of(Shown((tile,), (), 1), network) for tile in (25, 22))
    assert exp(after_8s.holds[22]) == pytest.approx(2, rel=0.3)
    assert exp(after_8s.waits[24]) == pytest.approx(0.5, rel=0.3)
    assert exp(after_5s.holds[22]) < 0.2


def test_few_hands_leave_the_reader_as_it_was():
    assert fitting.fit(yardstick_hands(20)).tables.reader == packaged_tables().reader


def test_hands_enough_give_a_new_reader_that_is_saved_whole(monkeypatch, tmp_path):
    monkeypatch.setattr("mcr_rulepack.fitting.tables.READER_HANDS", 20)
    result = fitting.fit(yardstick_hands(20))
    for name in ("network", *READINGS):
        assert getattr(result.tables.reader, name) != getattr(packaged_tables().reader, name)
    assert result.calibration["in_wall"].log_loss < result.calibration["in_wall"].baseline
    fitting.save_tables(result.tables, tmp_path / "tables.json")
    assert fitting.load_tables(tmp_path / "tables.json") == result.tables


def test_late_hands_are_sampled_like_early_ones(monkeypatch):
    monkeypatch.setattr("mcr_rulepack.fitting.samples._MOST_SCENES", 30)
    samples, hands = Samples(), yardstick_hands(20)
    for hand in hands[:10]:
        samples.add(hand)
    early = [scene.seen for scene in samples.scenes]
    for hand in hands[10:]:
        samples.add(hand)
    assert len(samples.scenes) == 30
    assert 8 < sum(scene.seen in early for scene in samples.scenes) < 22
