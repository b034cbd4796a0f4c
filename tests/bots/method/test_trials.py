from math import comb

import pytest

from mcr_rulepack.bots.method import Trials, wins

UNSEEN = [4, 3, 2, 1, 0] + [3] * 29


def test_arrivals_follow_drawing_without_replacement():
    trials = Trials(UNSEEN, seed=1, count=4000)
    came = trials.arrivals(range(30))
    size = sum(UNSEEN)
    for tile, copies in enumerate(UNSEEN[:5]):
        for n in range(6):
            ways = sum(comb(copies, k) * comb(size - copies, 30 - k) for k in range(n, 5))
            assert came[tile][n].bit_count() / 4000 == pytest.approx(
                ways / comb(size, 30), abs=0.025
            )


def copies_in(arrivals, trial):
    return [sum(trials >> trial & 1 for trials in row[1:]) for row in arrivals]


def test_streams_share_out_one_pool():
    trials = Trials(UNSEEN, seed=2)
    streams = [trials.arrivals(range(seat, 400, 4)) for seat in range(4)]
    for trial in (0, 500, 999):
        counts = [copies_in(stream, trial) for stream in streams]
        assert [sum(column) for column in zip(*counts, strict=True)] == UNSEEN


def test_each_horizon_serves_its_share_of_the_trials():
    trials = Trials(UNSEEN, seed=3, count=10)
    came = trials.arrivals(range(0), range(5), range(9))
    assert sorted(sum(copies_in(came, n)) for n in range(10)) == [0] * 3 + [5] * 3 + [9] * 4


def test_a_seed_gives_the_same_trials_on_every_python():
    def first(seed):
        return Trials(UNSEEN, seed, count=32).arrivals(range(20))[0][1]

    assert first(5) == 1266546678 != first(6)


def test_an_empty_pool_brings_nothing():
    assert Trials([0] * 34, seed=0).arrivals(range(4))[0][1] == 0


def test_a_trial_takes_the_dearest_goal_that_it_meets():
    goals = [(8, 0b0111), (24, 0b0001), (12, 0b0001), (8, 0b1000)]
    assert wins(goals, 8) == [(24, 1 / 8), (8, 3 / 8)]


@pytest.mark.parametrize(("unseen", "count"), [(UNSEEN, 0), ([145], 10), ([-1, 4], 10)])
def test_impossible_trials_are_refused(unseen, count):
    with pytest.raises(ValueError, match=r"trials|unseen"):
        Trials(unseen, 0, count)
