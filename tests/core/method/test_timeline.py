"""Trials that keep the order of events."""

from functools import reduce
from operator import or_

import pytest

from mahjong_core.method import Timeline


@pytest.mark.parametrize("turns", [1, 2, 3, 4, 5, 6, 9, 10, 13])
def test_after_first_and_ever_look_only_within_a_trial(turns):
    timeline = Timeline(1, 50, turns)
    moments = timeline.happens("x", 0.15)

    def rows(bits):
        return [[bits >> 50 * turn + trial & 1 for turn in range(turns)] for trial in range(50)]

    after = [[any(row[:turn]) for turn in range(turns)] for row in rows(moments)]
    first = [[row[turn] and not any(row[:turn]) for turn in range(turns)] for row in rows(moments)]
    assert rows(timeline.after(moments)) == after
    assert rows(timeline.first(moments)) == first
    assert [row[0] for row in rows(timeline.ever(moments))] == [*map(any, rows(moments))]


def test_options_share_out_every_moment_by_weight():
    timeline = Timeline(2, 2000, 10)
    options = timeline.one_of("x", [1, 0, 3, 6])
    assert sum(options) == reduce(or_, options) == timeline.every
    shares = [each.bit_count() / 20_000 for each in options]
    assert shares == pytest.approx([0.1, 0, 0.3, 0.6], abs=0.01)
    assert options[1] == 0


def test_sources_and_seeds_are_independent_and_repeatable():
    def half(seed, source):
        return Timeline(seed, 1000, 10).happens(source, 0.5)

    assert half(1, "a") == half(1, "a")
    for other in half(2, "a"), half(-1, "a"), half(1, "b"):
        assert (half(1, "a") & other).bit_count() == pytest.approx(2500, abs=150)


def test_a_chance_weighs_each_turn():
    timeline = Timeline(0, 100, 4)
    moments = timeline.share(0.3) & timeline.during(1, 3)
    assert timeline.chance(moments, [1000, 10, 1, 1000]) == pytest.approx(3.3)


def test_a_second_copy_comes_as_often_as_one_is_left():
    timeline = Timeline(3, 4000, 1)
    shares = [timeline.copy_remains(copy, 4).bit_count() / 4000 for copy in range(1, 6)]
    assert shares == pytest.approx([1, 0.75, 0.5, 0.25, 0], abs=0.02)
