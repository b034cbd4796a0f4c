"""Routes to eight points, and the capped search that the bots use. No peer does either."""

import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence

from benchmarks.harness import Row, duration
from mcr_rulepack.analysis import discards, find_goals, routes
from mcr_rulepack.hand import Hand


def _played(rng: random.Random, turns: int) -> Hand:
    """Fourteen tiles, after that many of the best discards by shanten."""
    wall = [tile_id // 4 for tile_id in rng.sample(range(136), 14 + turns)]
    tiles = wall[:14]
    for drawn in wall[14:]:
        tiles.remove(discards(Hand(tiles))[0].tile)
        tiles.append(drawn)
    return Hand(tiles)


def _timed(work: Callable[[Hand], int], hands: Sequence[Hand]) -> tuple[str, float]:
    """The times, and the mean result. The first fifth of the hands only warm up."""
    times, results = [], []
    for hand in hands:
        start = time.process_time()
        results.append(work(hand))
        times.append(time.process_time() - start)
    warm = len(hands) // 5
    times = sorted(times[warm:])
    median, slow = statistics.median(times), times[len(times) * 99 // 100]
    return f"median {duration(median)}, 99% within {duration(slow)}", statistics.mean(
        results[warm:]
    )


def run(quick: bool) -> Iterator[Row]:
    rng = random.Random(6)
    number = 50 if quick else 500
    dealt = [Hand([n // 4 for n in rng.sample(range(136), 13)]) for _ in range(number)]
    for name, hands in (
        ("dealt hands", dealt),
        ("hands after six turns", [_played(rng, 6) for _ in range(number)]),
    ):
        times, exact = _timed(lambda hand: routes(hand).exact, hands)
        yield Row(f"Routes of {name}", f"{times}; {exact:.1%} exact")
    hands = [_played(rng, rng.randrange(10)) for _ in range(number)]
    times, goals = _timed(lambda hand: len(find_goals(hand.counts).goals), hands)
    yield Row("Goals for a bot, at the default cap", f"{times}; {goals:.0f} goals on average")
