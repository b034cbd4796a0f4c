"""Checking a pack from outside, so that the kit outlives a pack that hangs or crashes."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, Final, Literal

from mahjong_spi import PackError, RequestError
from mahjong_tck.clauses import calls
from mahjong_tck.findings import Findings
from mahjong_tck.plan import EFFORTS, PACK_CASE
from mahjong_tck.pulse import last_beat, reset
from mahjong_tck.registry import GROUPS, all_clauses
from mahjong_tck.report import Report
from mahjong_tck.runner import Job
from mahjong_textio.json_files import decode_json
from mahjong_textio.quoting import quote

DEFAULT_TIMEOUT: Final = 20.0
MAX_SEED: Final = 10**9
MAX_DEATHS: Final = 3
"""After so many hangs or crashes the remaining cases of a lane are left out."""

_MAX_HASH_SEEDS: Final = 7
"""A set of two strings comes out in the same order under all of them once in 128 times."""
_START_SECONDS: Final = 120
_POLL_SECONDS: Final = 0.05


@dataclass(frozen=True, slots=True)
class Target:
    """How a worker gets the pack: it calls ``finder(*args)`` for a ``mahjong_spi.Plugin``."""

    finder: str = "mahjong_spi:find"
    """``module:function``, importable from the caller's ``sys.path``."""
    args: tuple[str, ...] = ()


def check(
    target: str | Target,
    *,
    clauses: Iterable[str] = (),
    effort: Literal["quick", "standard", "deep"] = "standard",
    seed: int = 0,
    case: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Callable[[int, int, str], None] | None = None,
) -> Report:
    """Run the kit on an installed pack's name, or a ``Target``. The pack runs in other processes.

    ``clauses`` are ids or groups such as ``"leaks"``; none means all. ``case`` is one that a
    failure names. ``timeout`` is the seconds that one call may take. ``progress`` gets the cases
    done, their total, and the name of the current one.

    A pack that cannot be found raises ``PackError``; any fault of a found pack is in the report.
    """
    if isinstance(target, str):
        target = Target(args=(target,))
    if effort not in EFFORTS:
        raise RequestError(f"effort must be one of {', '.join(EFFORTS)}, not {quote(effort)}")
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise RequestError(f"seed must be a whole number from 0 to {MAX_SEED}, not {quote(seed)}")
    if not timeout > 0:
        raise RequestError(f"timeout must be above 0 seconds, not {quote(timeout)}")
    clauses = select(clauses)
    lanes = 1 if case else EFFORTS[effort].lanes
    jobs = [Job(clauses, effort, seed, case, lane, lanes) for lane in range(lanes)]
    first, *others = found = [Findings(job, None if job.lane else progress) for job in jobs]
    with ThreadPoolExecutor(lanes) as pool:
        try:
            running = [
                pool.submit(_run_lane, target, job, findings, timeout)
                for job, findings in zip(jobs[1:], others, strict=True)
            ]
            _run_lane(target, jobs[0], first, timeout)
            for lane, findings in zip(running, others, strict=True):
                lane.result()
                first.merge(findings)
        finally:
            for findings in found:
                findings.cancelled = True
    return first.report()


def select(wanted: Iterable[str]) -> list[str]:
    """The ids that these ids and groups stand for, in the registry's order."""
    names = [wanted] if isinstance(wanted, str) else list(wanted)
    known = {*GROUPS, *(clause.id for clause in all_clauses())}
    for name in names:
        if name not in known:
            hint = "".join(
                f"; did you mean {m}?" for m in get_close_matches(name, sorted(known), 1)
            )
            raise RequestError(f"there is no clause {quote(name)}{hint}")
    return [c.id for c in all_clauses() if not names or c.id in names or c.group in names]


def _run_lane(target: Target, job: Job, findings: Findings, timeout: float) -> None:
    _run_cases(target, job, findings, timeout)
    if findings.cases and job.case not in (None, PACK_CASE, *findings.cases):
        known = ", ".join(findings.cases)
        raise RequestError(f"there is no case {quote(job.case)}; there are: {known}")
    if findings.transcripts or findings.questions:
        findings.show("other processes")
        _repeat_elsewhere(target, job, findings, timeout)


def _run_cases(target: Target, job: Job, findings: Findings, timeout: float) -> None:
    for _ in range(MAX_DEATHS):
        if _run_worker(target, job, findings, timeout, 1) or job.case or findings.case == PACK_CASE:
            return
        job = replace(job, skip=findings.cases.index(findings.case) + 1)


def _repeat_elsewhere(target: Target, job: Job, findings: Findings, timeout: float) -> None:
    """Fresh processes ask the bots again, and play the matches again under other hash seeds."""
    replays = [(match.case, match.number, match.script) for match in findings.transcripts]
    steps = job.lanes * sum(len(script) + 1 for _, _, script in replays)
    processes = min(_MAX_HASH_SEEDS, 1 + EFFORTS[job.effort].replayed // steps) if steps else 1
    # The first does both. It asks the bots before it has played anything.
    job = replace(job, clauses=[], replays=replays)
    first = replace(job, questions=[asked.question for asked in findings.questions])
    for hash_seed in range(2, 2 + processes):
        if findings.cancelled:
            return
        other = Findings(job)
        _run_worker(target, first if hash_seed == 2 else job, other, timeout, hash_seed)
        if hash_seed == 2:
            findings.compare_answers(other)
        findings.compare_replays(other, hash_seed)


def _run_worker(
    target: Target, job: Job, findings: Findings, timeout: float, hash_seed: int
) -> bool:
    """Run a worker to its end, and say whether that was the end of its job."""
    findings.complete = False
    path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    with TemporaryDirectory(prefix="mahjong-tck-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "job").write_text(json.dumps({**asdict(target), "job": asdict(job)}))
        reset(folder / "pulse")
        (folder / "messages").touch()
        with (
            (folder / "messages").open("rb") as messages,
            (folder / "errors").open("wb") as errors,
            subprocess.Popen(
                [sys.executable, "-P", "-m", "mahjong_tck.worker", name],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env={**os.environ, "PYTHONPATH": path, "PYTHONHASHSEED": str(hash_seed)},
            ) as worker,
        ):
            try:
                hung = _follow(worker, messages, folder / "pulse", findings, timeout)
            finally:
                worker.kill()
        if findings.complete:
            return True
        beat = last_beat(folder / "pulse")
        if not beat.calls:
            cause = (folder / "errors").read_text(errors="replace").strip().rpartition("\n")[2]
            raise PackError(f"the finder {target.finder} gave no pack: {cause or 'no answer'}")
    if hung:
        clause, actual = calls.NO_HANG, f"it was still running after {timeout:g} s"
    else:
        clause, actual = calls.NO_CRASH, f"the process ended with status {worker.returncode}"
    findings.failed(clause, beat.seed, beat.step, f"{beat.method} returns", actual, beat.during)
    findings.abandoned()
    return False


def _follow(
    worker: subprocess.Popen[bytes],
    messages: BinaryIO,
    pulse: Path,
    findings: Findings,
    timeout: float,
) -> bool:
    """Pass on a worker's messages until it ends or hangs, and say whether it hung."""
    unread, seen, since = b"", 0, time.monotonic()
    while True:
        with suppress(subprocess.TimeoutExpired):
            worker.wait(_POLL_SECONDS)
        if findings.cancelled:
            raise CancelledError
        *lines, unread = (unread + messages.read()).split(b"\n")
        for line in lines:
            kind, fields = decode_json(line)
            findings.receive(kind, **fields)
        if worker.returncode is not None:
            return False
        if (made := last_beat(pulse).calls) != seen:
            seen, since = made, time.monotonic()
        elif time.monotonic() - since > (timeout if seen else _START_SECONDS):
            return True
