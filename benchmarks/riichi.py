"""The Riichi client: its strength, legality and speed in RiichiEnv, and its likeness to Manue.

The last needs MCR_TEST_DATA to name a folder with ``mjai/manue-self-play.mjson.gz``.
"""

import json
import os
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Row, duration
from mahjong_textio.files import read_lines
from mjai_bot import Bot
from mjai_bot.protocol import Json
from mjai_bot.referee import play_game
from mjai_bot.selfplay import Results
from riichi_rulepack.moves import CALLS

LONG = True

FIRST_SEED = 1_000_000
"""Games for fitting and tuning stay below this seed."""


class _Timed(Bot):
    """Charges each decision with the events that led up to it."""

    def __init__(self, seat: int, times: list[float]) -> None:
        super().__init__(seat)
        self._times, self._spent = times, 0.0

    def react(self, events: Json | Sequence[Json]) -> Json | None:
        start = time.process_time()
        reply = super().react(events)
        self._spent += time.process_time() - start
        if reply:
            self._times.append(self._spent)
            self._spent = 0.0
        return reply


class Choice(NamedTuple):
    """One decision in a log. ``theirs`` is None where another seat's claim hides it."""

    legal: list[Json]
    ours: Json
    theirs: Json | None
    their_log: str | None

    @property
    def agrees(self) -> bool:
        return self.theirs is not None and move_of(self.ours) == move_of(self.theirs)


def move_of(action: Json) -> tuple[str, ...]:
    """What tells two choices apart. Which copy of a tile is discarded does not."""
    return (action["type"], action.get("pai", ""), *sorted(action.get("consumed", ())))


def read_log(path: Path) -> list[Json]:
    return [json.loads(line) for _, line in read_lines(str(path))]


def choices(log: list[Json], seat: int) -> Iterator[Choice]:
    """Replay one seat, and set each of our replies beside what the log's player did."""
    bot = Bot(seat)
    for number, event in enumerate(log):
        if reply := bot.react(event):
            moves = (e for e in log[number + 1 :] if e["type"] not in ("dora", "reach_accepted"))
            theirs: Json | None = next(moves)
            if event["actor"] != seat:
                if theirs["type"] not in (*CALLS, "hora"):
                    theirs = {"type": "none"}
                elif theirs["actor"] != seat:
                    theirs = None
            yield Choice(bot.legal_actions(), reply, theirs, event["logs"][seat])


def _against_plain_players(games: int) -> Iterator[Row]:
    record, times = Results(), []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        ours = seed % 4
        bots = [_Timed(n, times) if n == ours else Bot(n, player="plain") for n in range(4)]
        record.add(play_game(bots, seed, check=True), ours)  # raises at any fault
    summary, places = record.summary(), Counter(record.ranks)
    yield Row(
        f"Mean rank in {games} half games against three plain players",
        "{rank:.3f} ± {rank_error:.3f}".format_map(summary),
    )
    yield Row("First to fourth places", ", ".join(str(places[rank]) for rank in range(1, 5)))
    yield Row(
        f"Results of {record.hands:,} hands",
        "{win_rate:.1%} won, {deal_in_rate:.1%} dealt in; final score {score:,.0f}".format_map(
            summary
        ),
    )
    yield Row("Decisions with RiichiEnv's legal actions and a legal reply", f"all {len(times):,}")
    times.sort()
    yield Row(
        "A Riichi decision",
        f"mean {duration(statistics.fmean(times))}, 99% within"
        f" {duration(times[len(times) * 99 // 100])}, slowest {duration(times[-1])}",
    )


def _likeness(path: Path) -> Iterator[Row]:
    log = read_log(path)
    made = [c for seat in range(4) for c in choices(log, seat) if c.theirs and len(c.legal) > 1]
    claims = [c for c in made if c.legal[-1]["type"] == "none"]
    turns = [c for c in made if c.legal[-1]["type"] != "none"]
    for name, group in (("all choices", made), ("own turns", turns), ("claims", claims)):
        same = sum(choice.agrees for choice in group)
        yield Row(f"As Manue chose: {name}", f"{same} of {len(group)} ({same / len(group):.1%})")


def run(quick: bool) -> Iterator[Row]:
    if data := os.environ.get("MCR_TEST_DATA"):
        yield from _likeness(Path(data, "mjai", "manue-self-play.mjson.gz"))
    yield from _against_plain_players(2 if quick else 400)
