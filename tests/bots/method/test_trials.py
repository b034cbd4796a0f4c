from math import comb

import pytest

from mcr_rulepack.bots.method import Trials, wins
from mcr_rulepack.tiles import pack_counts

UNSEEN = [4, 3, 2, 1, 0] + [3] * 29


def test_arrivals_follow_drawing_without_replacement():
    trials = Trials(UNSEEN, seed=1, count=4000)
    came = trials.arrivals(range(30))
    size = sum(UNSEEN)
    for tile, copies in enumerate(UNSEEN[:5]):
        for n in range(6):
            ways = sum(comb(copies, k) * comb(size - copies, 30 - k) for k in range(n, 5))
            assert trials.chance(came.at_least[tile][n]) == pytest.approx(
                ways / comb(size, 30), abs=0.025
            )


def copies_in(arrivals, trial):
    return [sum(trials >> trial & 1 for trials in row[1:]) for row in arrivals.at_least]


def test_streams_share_out_one_pool():
    trials = Trials(UNSEEN, seed=2)
    streams = [trials.arrivals(range(seat, 400, 4)) for seat in range(4)]
    for trial in (0, 500, 999):
        counts = [copies_in(stream, trial) for stream in streams]
        assert [sum(column) for column in zip(*counts, strict=True)] == UNSEEN


def test_each_horizon_serves_its_share_of_the_trials():
    trials = Trials(UNSEEN, seed=3, count=10)
    came = trials.arrivals(range(0), range(5), range(9))
    shares = trials.shares(3)
    assert sum(shares) == trials.every
    for share, draws in zip(shares, (0, 5, 9), strict=True):
        assert {sum(copies_in(came, n)) for n in range(10) if share >> n & 1} == {draws}


def test_a_goal_is_met_where_all_its_needs_come():
    came = Trials(UNSEEN, seed=4).arrivals(range(40))
    assert came.meeting(pack_counts([0, 0, 33])) == came.at_least[0][2] & came.at_least[33][1] != 0
    assert came.meeting(pack_counts([3, 3])) == 0
    assert came.meeting(0).bit_count() == 1000


def test_a_seed_gives_the_same_trials_on_every_python():
    def first(seed):
        return Trials(UNSEEN, seed, count=32).arrivals(range(20)).at_least[0][1]

    assert first(5) == 1266546678 != first(6)


def test_an_empty_pool_brings_nothing():
    assert Trials([0] * 34, seed=0).arrivals(range(4)).meeting(pack_counts([0])) == 0


def test_a_trial_takes_the_dearest_goal_that_it_meets():
    goals = [(8, 0b0111), (24, 0b0001), (12, 0b0001), (8, 0b1000)]
    assert wins(goals, 8) == [(24, 1 / 8), (8, 3 / 8)]


@pytest.mark.parametrize(("unseen", "count"), [(UNSEEN, 0), ([145], 10), ([-1, 4], 10)])
def test_impossible_trials_are_refused(unseen, count):
    with pytest.raises(ValueError, match=r"trials|unseen"):
        Trials(unseen, 0, count)
