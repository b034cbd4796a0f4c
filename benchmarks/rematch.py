"""One estimator against three of an earlier release, on duplicate walls. It uses every core.

Install that release apart, and name its Python in MCR_RELEASED. It is seated as a program that
lasts the whole match, since starting one for each hand would double the time.
"""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache, partial
from statistics import fmean
from typing import Final, NamedTuple

from benchmarks.harness import Row
from benchmarks.strength import forecast_row
from mcr_rulepack.arena.entrants import enter, seatings
from mcr_rulepack.arena.hands import Contest, Played
from mcr_rulepack.arena.results import Tally
from mcr_rulepack.arena.spread import cores, on_cores
from mcr_rulepack.bots import BOTS, Advice, Bot
from mcr_rulepack.play import Act, Move, SeatView

LONG = True

_SEED: Final = 9_200_000
"""Kept for this benchmark: fit and tune on other walls."""

_PROGRAM: Final = """
import json, sys, time
from mcr_rulepack.bots import BOTS
from mcr_rulepack.play import Act, Event, SeatView
from mcr_rulepack.scoring import BOTZONE

for line in sys.stdin:
    seed, seat, prevalent, concealed, piles, history = json.loads(line)
    events = [Event(Act[act], *rest) for act, *rest in history]
    view = SeatView.of(BOTZONE, seat, prevalent, concealed, piles, events)
    start = time.process_time()
    move = BOTS["estimator"](view, seed).move
    print(json.dumps([move.act.name, move.tile, time.process_time() - start]), flush=True)
"""
"""Answers each view with a move and the CPU time that it took, by the public names of 1.0."""


class Wall(NamedTuple):
    """One wall, played with the new bot in each seat."""

    hands: list[Played]
    forecasts: list[tuple[float, bool]]
    """For each of its decisions, the chance of winning that it gave itself, and whether it won."""
    released_seconds: list[float]


@cache
def _started(python: str) -> "subprocess.Popen[str]":
    """It ends with its input. ``-I`` keeps this checkout off its path."""
    pipe = subprocess.PIPE
    return subprocess.Popen([python, "-I", "-c", _PROGRAM], stdin=pipe, stdout=pipe, text=True)


def _contest(*players: Bot) -> Contest:
    entrants, first = enter(players)
    return Contest(entrants, seatings(first, every=False), _SEED, logged=False)


def play_wall(python: str, number: int) -> Wall:
    chances: list[tuple[float, int]] = []
    seconds: list[float] = []

    def estimator(view: SeatView, seed: int) -> Advice:
        advice = BOTS["estimator"](view, seed)
        chances.extend((figures["win"], view.seat) for _, figures in advice.estimates[:1])
        return advice

    def released(view: SeatView, seed: int) -> Advice:
        program = _started(python)
        assert program.stdin
        assert program.stdout
        history = [(act.name, *rest) for act, *rest in view.history]
        request = seed, view.seat, view.prevalent, view.concealed, view.piles, history
        print(json.dumps(request), file=program.stdin, flush=True)
        if not (reply := program.stdout.readline()):
            raise RuntimeError(f"{python} could not run the released bot")
        act, tile, took = json.loads(reply)
        seconds.append(took)
        return Advice(Move(Act[act], tile))

    hands = _contest(estimator, released)(number)
    won_as = {hand.winner for hand in hands if hand.winner == hand.seating.index(0)}
    return Wall(hands, [(chance, seat in won_as) for chance, seat in chances], seconds)


def report(walls: Sequence[Wall]) -> Iterator[Row]:
    tally = Tally(_contest(BOTS["estimator"], BOTS["efficient"]))  # any two make the same seatings
    for wall in walls:
        tally.add(wall.hands)
    results = tally.results()
    ours, theirs = [
        f"{each.points:+.2f} ± {each.margin:.2f} points a hand; wins {each.win_rate:.1%},"
        f" deals in {each.deal_in_rate:.1%}, {each.fouls} fouls"
        for each in results.standings
    ]
    yield Row(f"Against three of the release, {results.hands:,} hands", ours, f"released: {theirs}")
    our_ms = results.timings[0].mean_ms
    their_ms = 1000 * fmean(took for wall in walls for took in wall.released_seconds)
    yield Row(
        "A decision in those hands, mean CPU time",
        f"{our_ms:.1f} ms",
        f"released: {their_ms:.1f} ms",
        f"{our_ms / their_ms:.2f}",
    )
    yield forecast_row([each for wall in walls for each in wall.forecasts])


def run(quick: bool) -> Iterator[Row]:
    if python := os.environ.get("MCR_RELEASED"):
        walls = range(2 if quick else 2000)
        yield from report(list(on_cores(partial(play_wall, python), walls, cores())))
    else:
        yield Row("Against three of the release", "not measured: MCR_RELEASED is not set")
