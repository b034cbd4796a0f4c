"""What it costs to start, and whether memory and time stay in proportion to the work.

Each figure comes from a new process, so that it owes nothing to the other benchmarks.
"""

import multiprocessing
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib.resources import files
from itertools import islice
from pathlib import Path

import psutil

from benchmarks.harness import Row, duration, spread
from benchmarks.winning_hands import varied
from mcr_rulepack.mahjonggb import MahjongFanCalculator, MahjongShanten

_HAND = "123456789m234pEE"
_MCR = str(Path(sysconfig.get_path("scripts"), "mcr"))
_FIRST_SCORE = f"import mcr_rulepack as m; m.score(m.Hand.parse({_HAND!r}))"
_EVERY_TABLE = f"""
import psutil
before = psutil.Process().memory_info().rss
{_FIRST_SCORE}
from mcr_rulepack import analysis, bots
hand = m.Hand.parse("1239m456p2378sEC")
analysis.shanten(hand), analysis.routes(hand), bots.tables.packaged_tables()
print(psutil.Process().memory_info().rss - before)
"""
_TABLES = (
    "mahjong_core/shanten/classes.bin",
    "mcr_rulepack/bots/tables.json",
    "riichi_rulepack/bots/tables.json",
)


def run(quick: bool) -> Iterator[Row]:
    yield from _starting(2 if quick else 21)
    resident = int(subprocess.check_output([sys.executable, "-c", _EVERY_TABLE]))
    yield Row("The modules and all their tables, resident", _megabytes(resident))
    shipped = [files(name).joinpath(rest) for name, rest in (t.split("/", 1) for t in _TABLES)]
    size = sum(len(zlib.compress(table.read_bytes())) for table in shipped)
    yield Row("Tables in the wheel", f"{size / 1e3:.0f} kB")
    yield _many_calls(10_000 if quick else 1_000_000)
    yield _batches(200 if quick else 20_000)


def _starting(rounds: int) -> Iterator[Row]:
    commands = {
        "": [sys.executable, "-c", ""],
        "`import mcr_rulepack` and a first score": [sys.executable, "-c", _FIRST_SCORE],
        "`mcr score`, start to finish": [_MCR, "score", _HAND],
    }
    times = [[_elapsed(command) for command in commands.values()] for _ in range(rounds)]
    bare, *others = zip(*times[1:], strict=True)
    for work, ours in zip(list(commands)[1:], others, strict=True):
        yield Row(
            work,
            duration(statistics.median(ours)),
            f"bare interpreter: {duration(statistics.median(bare))}",
            spread([a / b for a, b in zip(ours, bare, strict=True)]),
        )


def _elapsed(command: Sequence[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def _many_calls(calls: int) -> Row:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        marks = calls // 10, calls // 2, calls
        early, middle, late = pool.submit(_resident_after, marks).result()
    return Row(
        f"Resident after scoring and finding the shanten of {calls:,} hands",
        _megabytes(late),
        f"a tenth of the way: {_megabytes(early)}; half way: {_megabytes(middle)}",
        f"{late / middle:.2f}",
    )


def _resident_after(marks: Sequence[int]) -> list[int]:
    sizes = []
    for number, call in enumerate(islice(varied(7), marks[-1]), 1):
        MahjongFanCalculator(*call)
        MahjongShanten(call.pack, call.hand)
        if number in marks:
            sizes.append(psutil.Process().memory_info().rss)
    return sizes


def _batches(lines: int) -> Row:
    (short_time, short_peak), (long_time, long_peak) = _batch(lines), _batch(10 * lines)
    return Row(
        f"`mcr score --batch` of {10 * lines:,} lines",
        f"{long_time:.2f} s, {_megabytes(long_peak)}",
        f"{lines:,} lines: {short_time:.2f} s, {_megabytes(short_peak)}",
        f"{long_time / short_time:.1f}, {long_peak / short_peak:.2f}",
    )


def _batch(lines: int) -> tuple[float, int]:
    """The time and the peak of resident memory."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        plain = (call._replace(last_of_kind=False, kong=False) for call in varied(8))
        path.write_text("".join(f"{call.won()}\n" for call in islice(plain, lines)))
        start, peak = time.perf_counter(), 0
        with psutil.Popen([_MCR, "score", "--batch", path], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, process.memory_info().rss)
                time.sleep(0.005)
        if process.returncode:
            raise RuntimeError("mcr score refused a line")
        return time.perf_counter() - start, peak


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB"
