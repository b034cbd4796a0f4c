"""How well and how fast the estimator plays. It uses every core.

The comparison with a top bot's discards needs its logs, in the folder that MCR_TEST_DATA names.
"""

import os
import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import islice
from math import sqrt
from pathlib import Path
from typing import Final, NamedTuple

from benchmarks.harness import Row
from mahjong_core.method.fitting import calibration
from mcr_rulepack.arena import compare
from mcr_rulepack.arena.results import student
from mcr_rulepack.arena.spread import cores, on_cores
from mcr_rulepack.bots import BOTS, Advice
from mcr_rulepack.botzone import decisions, read_logs
from mcr_rulepack.fitting import self_play
from mcr_rulepack.play import Act, SeatView
from mcr_rulepack.play.moves import DRAWS

LONG = True

_SEED: Final = 8_000_000
"""Kept for this benchmark: fit and tune on other walls."""


class _Hand(NamedTuple):
    winners_discards: int | None
    forecasts: list[tuple[float, bool]]
    """For each decision, the chance of winning that the bot gave itself, and whether it won."""


def _play(name: str, wall: int) -> _Hand:
    chances: list[tuple[float, int]] = []

    def bot(view: SeatView, seed: int) -> Advice:
        advice = BOTS[name](view, seed)
        chances.extend((figures["win"], view.seat) for _, figures in advice.estimates[:1])
        return advice

    turns, end = self_play([bot] * 4, wall)
    assert end.outcome
    winner = end.outcome.winner
    return _Hand(
        None if winner is None else sum(state.turn == winner for state in turns),
        [(chance, seat == winner) for chance, seat in chances],
    )


def _mean(values: Sequence[float], form: str) -> str:
    """With half its 95% interval."""
    margin = student(len(values) - 1) * statistics.stdev(values) / sqrt(len(values))
    return f"{statistics.fmean(values):{form}} ± {margin:{form}}"


def _against_the_yardstick(hands: int) -> Iterator[Row]:
    results = compare(["estimator", "efficient"], hands, seed=_SEED)
    ours, theirs = [
        f"{each.points:+.2f} ± {each.margin:.2f} points a hand;"
        f" wins {each.win_rate:.1%}, deals in {each.deal_in_rate:.1%}"
        for each in results.standings
    ]
    yield Row(f"Against three efficient, {results.hands:,} hands", ours, f"efficient: {theirs}")
    ours, theirs = [
        f"mean {each.mean_ms:.2f} ms, 99% within {each.p99_ms:.2f} ms" for each in results.timings
    ]
    build = "compiled" if find_spec("mahjong_core._native__mypyc") else "pure"
    yield Row(f"A decision in those hands, {build} build", ours, f"efficient: {theirs}")


def _four_alike(hands: int) -> Iterator[Row]:
    ours, theirs = [
        list(on_cores(partial(_play, name), range(_SEED, _SEED + hands), cores()))
        for name in ("estimator", "efficient")
    ]
    yield Row(f"Four alike, {hands:,} hands", _pace(ours), f"efficient: {_pace(theirs)}")
    yield forecast_row([each for hand in ours for each in hand.forecasts])


def forecast_row(forecasts: Sequence[tuple[float, bool]]) -> Row:
    chances, won = zip(*forecasts, strict=True)
    bands = calibration(chances, won).bands
    return Row(
        f"Own chance of winning, forecast / observed, in fifths of {len(won):,} decisions",
        ", ".join(f"{band.predicted:.1%} / {band.observed:.1%}" for band in bands),
    )


def _pace(hands: Sequence[_Hand]) -> str:
    discards = [hand.winners_discards for hand in hands]
    draws = _mean([count is None for count in discards], ".1%")
    made = _mean([count for count in discards if count is not None], ".2f")
    return f"{draws} drawn; winners made {made} discards"


def _agreement(most_hands: int | None) -> Row:
    work = "The same discard after a draw as a top ladder bot"
    folder = os.environ.get("MCR_TEST_DATA")
    if not folder:
        return Row(work, "not measured: MCR_TEST_DATA is not set")
    thrown = [
        (each.state.view(each.seat), each.move)
        for log in islice(read_logs(Path(folder, "botzone", "ladder-top.jsonl.gz")), most_hands)
        for each in decisions(log)
        if each.move.act is Act.DISCARD and each.state.history[-1].act in DRAWS
    ]
    ours, theirs = [
        _mean([BOTS[name](view, 0).move == move for view, move in thrown], ".1%")
        for name in ("estimator", "efficient")
    ]
    return Row(f"{work}, {len(thrown):,} discards", ours, f"efficient: {theirs}")


def run(quick: bool) -> Iterator[Row]:
    yield from _against_the_yardstick(8 if quick else 4000)
    yield from _four_alike(4 if quick else 1000)
    yield _agreement(1 if quick else None)
