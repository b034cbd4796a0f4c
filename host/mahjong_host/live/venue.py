"""What one server's tables share: the journal, the clock, and the ways to get work off the loop."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Final, TypeVar

from mahjong_host.live.limits import Limits
from mahjong_host.live.thinkers import Thinkers
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.steward import Clock

T = TypeVar("T")

_QUICK_THREADS: Final = 8
_SLOW_THREADS: Final = 4


class Venue:
    def __init__(self, journal: Journal, limits: Limits, clock: Clock, workers: int) -> None:
        self.journal, self.limits, self.clock = journal, limits, clock
        self.name = secrets.token_hex(6)
        """Tells this server from the others of the journal."""
        self.thinkers = Thinkers(workers)
        self.stirred = asyncio.Event()
        """Set when a table needs a runner, so that it need not wait for the next sweep."""
        self._quick = ThreadPoolExecutor(_QUICK_THREADS, "rulepack-moves")
        self._slow = ThreadPoolExecutor(_SLOW_THREADS, "rulepack-replays")
        self._tasks: set[asyncio.Task[Any]] = set()

    async def quickly(self, work: Callable[[], T]) -> T:
        """For a move, or anything else that mostly waits for the journal."""
        return await asyncio.get_running_loop().run_in_executor(self._quick, work)

    async def slowly(self, work: Callable[[], T]) -> T:
        """For whatever replays a match. No move queues behind it."""
        return await asyncio.get_running_loop().run_in_executor(self._slow, work)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """A task that is kept until it ends, or the venue closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def close(self) -> None:
        while tasks := list(self._tasks):
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        await self.thinkers.close()
        for threads in (self._quick, self._slow):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)


async def wait_for(event: asyncio.Event, seconds: float | None) -> None:
    """Until the event is set, or the time has passed."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
