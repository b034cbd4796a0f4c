"""Walls, seatings and the figures of a run."""

import json
import os
import statistics
from collections import defaultdict

import pytest

from mcr_rulepack.arena import compare
from mcr_rulepack.arena.results import student
from mcr_rulepack.bots import BOTS, Advice
from mcr_rulepack.botzone import check_log, log_from_json
from mcr_rulepack.errors import McrError
from mcr_rulepack.play import PASS, Act

FIELD = ["efficient", "efficient", "random", "efficient"]


@pytest.fixture(scope="module")
def run():
    lines = []
    results = compare(FIELD, 24, seed=3, jobs=1, log=lines.append)
    return results, lines


def dying(view, seed):
    os._exit(1)


def test_each_wall_is_played_with_the_seats_rotated(run):
    records = [json.loads(line) for line in run[1]]
    logs = list(map(log_from_json, records))
    assert [each["players"].index("random") for each in records] == [2, 3, 0, 1] * 6
    assert [log.prevalent for log in logs[::4]] == [0, 1, 2, 3, 0, 1]
    assert all(log.dealt == logs[number // 4 * 4].dealt for number, log in enumerate(logs))
    assert len({log.dealt for log in logs}) == 6


def test_the_figures_are_those_of_the_logs_with_the_wall_as_the_unit(run):
    results, lines = run
    walls, discards, self_draws, deal_ins, draws = defaultdict(int), [], 0, 0, 0
    for number, record in enumerate(map(json.loads, lines)):
        report = check_log(log_from_json(record))
        assert report.ok
        ours = [seat for seat, name in enumerate(record["players"]) if name == "efficient"]
        walls[number // 4] += sum(report.scores[seat] for seat in ours) / 12
        outcome = report.state.outcome
        draws += outcome.winner is None
        deal_ins += outcome.discarder in ours
        if outcome.winner in ours:
            self_draws += outcome.discarder is None
            moves = [each.move.act for each in report.decisions if each.seat == outcome.winner]
            discards.append(moves.count(Act.DISCARD))
    assert min(self_draws, deal_ins, draws) > 0
    margin = 2.5706 * statistics.stdev(walls.values()) / 6**0.5
    rates = len(discards) / 72, self_draws / 72, deal_ins / 72, draws / 24
    expected = 3, statistics.mean(walls.values()), margin, *rates, statistics.mean(discards), 0
    assert results.standings[0][1:-1] == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("degrees", "value"), [(1, 12.706), (4, 2.776), (5, 2.571), (30, 2.042), (1000, 1.962)]
)
def test_the_interval_is_students(degrees, value):
    assert student(degrees) == pytest.approx(value, abs=1e-3)


def test_play_on_the_engine_alone_is_the_play_before_the_judge(run):
    assert compare(FIELD, 24, seed=3, jobs=1) == run[0]


def test_results_and_logs_are_the_same_on_several_cores(run):
    lines = []
    assert (compare(FIELD, 24, seed=3, jobs=3, log=lines.append), lines) == run


def test_another_seed_gives_other_walls(run):
    lines = []
    compare(["simple"], 1, seed=4, log=lines.append)
    assert log_from_json(json.loads(lines[0])).dealt != log_from_json(json.loads(run[1][0])).dealt


@pytest.mark.parametrize(
    ("players", "all_seatings", "hands"),
    [
        (["simple"], False, 1),
        (["simple", "random"], False, 4),
        (["simple", "random"] * 2, False, 2),
        (["simple", "random"] * 2, True, 6),
        ([(name, "simple") for name in "abcd"], True, 24),
    ],
)
def test_a_wall_is_played_once_in_each_distinct_seating(players, all_seatings, hands):
    results = compare(players, 1, all_seatings=all_seatings)
    assert (results.walls, results.hands, results.standings[0].margin) == (1, hands, None)


def test_a_users_own_function_plays_and_each_of_its_decisions_is_timed():
    asked, seen = [], []

    def mine(view, seed):
        asked.append(seed)
        return BOTS["simple"](view, seed)

    results = compare([mine, "simple"], 8, jobs=1, progress=seen.append)
    assert [(each.name, each.points) for each in results.standings] == [("mine", 0), ("simple", 0)]
    assert results.timings[0][:3] == ("mine", "cpu", len(asked))
    assert len(set(asked)) == len(asked)
    assert [each.hands for each in seen] == [4, 8]


def test_times_are_summed_up_by_mean_and_99th_percentile(monkeypatch):
    clock = [0.0]
    costs = []

    def costly(view, seed):
        costs.append(len(costs) + 1)
        clock[0] += costs[-1] / 1000
        return BOTS["simple"](view, seed)

    monkeypatch.setattr("mcr_rulepack.arena.hands.thread_time", lambda: clock[0])
    [timing] = compare([costly], 3, jobs=1).timings
    assert len(costs) > 200
    assert timing.mean_ms == statistics.mean(costs)
    assert timing.p99_ms == -(-99 * len(costs) // 100)


def test_different_players_of_one_name_are_told_apart():
    results = compare([("x", "simple"), ("x", "random")], 1)
    assert [each.name for each in results.standings] == ["x", "x (2)"]


@pytest.mark.parametrize(
    ("bot", "cause"), [(lambda *_: Advice(PASS), "may only"), (lambda *_: None, "an Advice")]
)
def test_a_functions_mistake_stops_the_run_and_names_the_hand(bot, cause):
    with pytest.raises(McrError, match=cause) as refusal:
        compare([bot], 1)
    assert "wall 0" in refusal.value.__notes__[0]


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(McrError, match="worker process died"):
        compare([dying], 2, jobs=2)


def test_a_bot_that_cannot_reach_other_processes_is_refused(monkeypatch):
    monkeypatch.setattr("multiprocessing.get_start_method", lambda: "spawn")
    with pytest.raises(McrError, match="one job"):
        compare([lambda *_: None], 2, jobs=2)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        ([], {}),
        ("simple", {}),
        (["simple"] * 5, {}),
        (["nobody"], {}),
        ([7], {}),
        (["simple"], {"hands": 0}),
        (["simple"], {"jobs": 0}),
    ],
)
def test_bad_arguments_are_refused(players, options):
    with pytest.raises(McrError):
        compare(players, **options)


def test_each_wall_gives_ranking_points_by_the_scores_summed_over_all_seatings():
    lines, names = [], "abcd"
    bots = ["efficient", "simple", "random", "simple"]
    players = list(zip(names, bots, strict=True))
    results = compare(players, 24, seed=2, all_seatings=True, jobs=1, log=lines.append)
    sums = dict.fromkeys(names, 0)
    for record in map(json.loads, lines):
        for seat, name in enumerate(record["players"]):
            sums[name] += record["log"][-1]["output"]["content"][str(seat)]
    assert sums["a"] > sums["b"] == sums["d"] > sums["c"]
    assert results.ranking_points == (4, 2.5, 1, 2.5)


def test_an_entrant_in_three_seats_shares_three_places(run):
    assert run[0].ranking_points[1] < 2.5 < run[0].ranking_points[0]
    assert 3 * run[0].ranking_points[0] + run[0].ranking_points[1] == pytest.approx(10)
