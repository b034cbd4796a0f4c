"""How every benchmark measures and reports.

A topic is a module of this package with ``run(quick: bool) -> Iterator[Row]``. One that takes
many minutes sets ``LONG = True``, and runs only when it is named.
"""

import gc
import statistics
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""


def seconds(work: Callable[[], object]) -> float:
    """CPU time, which other processes disturb less than the wall clock."""
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def spread(values: Sequence[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f}-{max(values):.2f})"


def duration(time_taken: float) -> str:
    return f"{time_taken * 1e6:.2f} µs" if time_taken < 1e-3 else f"{time_taken * 1e3:.1f} ms"


def compare(
    work: str,
    batches: Sequence[Sequence[T]],
    ours: Callable[[Sequence[T]], object],
    peer: Callable[[Sequence[T]], object],
    peer_name: str,
) -> Row:
    """Time both on each batch in turn. The first batch only warms up; no input comes twice."""
    our_times, peer_times = [], []
    for number, batch in enumerate(batches):
        sides = [(ours, our_times), (peer, peer_times)]
        for side, times in sides if number % 2 else reversed(sides):
            times.append(seconds(lambda: side(batch)) / len(batch))  # noqa: B023
    return paired(work, list(zip(our_times, peer_times, strict=True))[1:], peer_name)


def paired(work: str, times: Sequence[tuple[float, float]], peer_name: str) -> Row:
    """The row for some rounds, each with our time and the peer's."""
    ours, peer = (statistics.median(side) for side in zip(*times, strict=True))
    ratios = spread([a / b for a, b in times])
    return Row(work, duration(ours), f"{peer_name}: {duration(peer)}", ratios)
