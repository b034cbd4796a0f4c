"""Mapping a function over cores or over a Dask cluster, lazily and in order."""

import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from functools import partial
from threading import Thread
from typing import Any, Final, TypeVar

from mcr_rulepack.errors import McrError
from mcr_rulepack.notation import quote

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

CONNECT_SECONDS: Final = 10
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
    pool = ProcessPoolExecutor(jobs, initializer=_Worker.start, initargs=(function,))
    try:
        yield from _in_order(
            lambda item: pool.submit(_Worker.run, item), items, lambda: _AHEAD * jobs
        )
    except BrokenExecutor:
        raise McrError("worker_lost", "a worker process died, or could not start") from None
    finally:
        pool.shutdown(cancel_futures=True)


def on_cluster(
    function: Callable[[_Item], _Result], items: Iterable[_Item], address: str
) -> Generator[_Result, None, None]:
    """The scheduler gives a lost worker's tasks to others, and waits if there are none yet."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        cause = "a scheduler needs Dask: pip install 'mcr-rulepack[dask]'"
        raise McrError("missing_extra", cause) from None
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
    return sum(client.nthreads().values()) if client.status == "running" else 0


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


class _Worker:
    """The state of a worker process, which is given its function once."""

    function: Callable[[Any], Any]
    busy = interrupted = False

    @classmethod
    def start(cls, function: Callable[[Any], Any]) -> None:
        cls.function = function
        signal.signal(signal.SIGINT, cls._interrupt)
        Thread(target=cls._end_with_parent, daemon=True).start()

    @classmethod
    def run(cls, item: object) -> Any:
        if cls.interrupted:
            raise KeyboardInterrupt
        cls.busy = True
        try:
            return cls.function(item)
        finally:
            cls.busy = False

    @classmethod
    def _interrupt(cls, *_: object) -> None:
        """Ctrl-C unwinds a task, which stops its programs. Between tasks it would print a trace."""
        cls.interrupted = True
        if cls.busy:
            raise KeyboardInterrupt

    @staticmethod
    def _end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)
