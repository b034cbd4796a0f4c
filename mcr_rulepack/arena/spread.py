"""Mapping a function over cores or over a Dask cluster, lazily and in order."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from threading import Lock, Thread, Timer, current_thread, main_thread
from typing import Any, Final, TypeVar

from mahjong_textio.extras import how_to_install
from mcr_rulepack.errors import McrError
from mcr_rulepack.notation import quote

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

CONNECT_SECONDS: Final = 10
MAX_WINDOWS_JOBS: Final = 61
"""Windows cannot wait for more processes at once."""
_ENDINGS: Final = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_GRACE_SECONDS: Final = 3
_AHEAD: Final = 8
"""Tasks sent ahead for each core: enough to ride out a slow one, and to bound memory."""


def cores() -> int:
    """How many this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def on_cores(
    function: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Generator[_Result, None, None]:
    """With one job, all runs in this process. Close the generator to stop early."""
    if jobs == 1:
        yield from map(function, items)
        return
    if multiprocessing.get_start_method() != "fork":
        _require_picklable(function)
    if sys.platform == "win32":
        jobs = min(jobs, MAX_WINDOWS_JOBS)
    stopped, stop = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, initializer=_Worker.start, initargs=(function, stopped))

    def submit(item: _Item) -> Future[_Result]:
        with _ctrl_c_held():  # which a new worker inherits, until it is ready for one
            return pool.submit(_Worker.run, item)

    with stopped, stop:
        try:
            yield from _in_order(submit, items, lambda: _AHEAD * jobs)
        except BrokenExecutor:
            raise McrError("worker_lost", "a worker process died, or could not start") from None
        finally:
            stop.send_bytes(b"")
            pool.shutdown(cancel_futures=True)


def on_cluster(
    function: Callable[[_Item], _Result], items: Iterable[_Item], address: str
) -> Generator[_Result, None, None]:
    """The scheduler gives a lost worker's tasks to others, and waits if there are none yet."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise McrError("missing_extra", how_to_install("Dask", "dask")) from None
    where = f"the Dask scheduler at {quote(address)}"
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise McrError("no_scheduler", f"cannot reach {where}: {error}") from None
    with client:
        submit = partial(client.submit, function, pure=False)
        try:
            yield from _in_order(submit, items, lambda: _AHEAD * (1 + _threads(client)))
        except KilledWorker:
            raise McrError(
                "worker_lost", f"one task has killed several workers of {where}"
            ) from None
        except (CancelledError, OSError) as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise  # the function's own
            raise McrError("no_scheduler", f"lost {where}") from None


def _threads(client: Any) -> int:
    try:
        return sum(client.nthreads().values()) if client.status == "running" else 0
    except OSError:  # the scheduler has gone, as the client is about to find out
        return 0


def _in_order(
    submit: Callable[[_Item], Any], items: Iterable[_Item], ahead: Callable[[], int]
) -> Iterator[Any]:
    pending: deque[Any] = deque()
    limit = 1
    for number, item in enumerate(items):
        if number % limit == 0:
            limit = ahead()  # a cluster may grow or shrink
        pending.append(submit(item))
        while len(pending) >= limit:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _require_picklable(function: object) -> None:
    try:
        pickle.dumps(function)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        cause = f"other processes cannot be sent this bot ({error})"
        raise McrError("bad_players", f"{cause}: define it in a module, or use one job") from None


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP raise ``SystemExit``, so that programs are stopped on the way out.

    A signal that the caller handles or ignores, as ``nohup`` does, is left alone.
    """
    ours = [number for number in _ENDINGS if signal.getsignal(number) is signal.SIG_DFL]
    if current_thread() is not main_thread():
        ours = []

    def unwind(number: int, _: object) -> None:
        for each in ours:  # a second signal would cut the unwinding short
            signal.signal(each, signal.SIG_IGN)
        raise SystemExit(128 + number)

    for number in ours:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Worker:
    """The state of a worker process, which is given its function once.

    Whatever ends the run first unwinds the worker's task, which stops its programs.
    """

    function: Callable[[Any], Any]
    busy = Lock()
    interrupted = False

    @classmethod
    def start(cls, function: Callable[[Any], Any], stopped: Connection) -> None:
        cls.function = function
        signal.signal(signal.SIGINT, cls._interrupt)
        for number in _ENDINGS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, cls._interrupt)
        Thread(target=cls._follow_parent, args=(stopped,), daemon=True).start()
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    @classmethod
    def run(cls, item: object) -> Any:
        with cls.busy:
            if cls.interrupted:
                raise KeyboardInterrupt
            return cls.function(item)

    @classmethod
    def _interrupt(cls, number: int, _: object) -> None:
        first, cls.interrupted = not cls.interrupted, True
        if number in _ENDINGS:  # by then the parent has ended it in good order, if it can
            timer = Timer(_GRACE_SECONDS, os._exit, [1])
            timer.daemon = True
            timer.start()
        if first and cls.busy.locked():  # between tasks, it would print a traceback
            raise KeyboardInterrupt

    @classmethod
    def _follow_parent(cls, stopped: Connection) -> None:
        parent = multiprocessing.parent_process()
        assert parent
        wait([parent.sentinel, stopped])
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            signal.pthread_kill(main_thread().ident or 0, signal.SIGINT)
        parent.join()
        cls.busy.acquire(timeout=_GRACE_SECONDS)
        os._exit(1)
