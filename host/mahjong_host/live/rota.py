"""Which tables this server runs. The journal's locks decide, and its notices bring the news."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from mahjong_host.errors import JournalError
from mahjong_host.live.errors import PASSING_FAULTS
from mahjong_host.live.hub import Hub
from mahjong_host.live.memos import RUNNING
from mahjong_host.live.runner import Runner
from mahjong_host.live.venue import Venue

_LISTEN: Final = 0.25
_AT_A_TIME: Final = 100
"""How many tables one round takes up, which leaves some for the other servers."""
_SHUN: Final = 60.0
"""For how long a table that failed here is left to the others."""
_log: Final = logging.getLogger(__package__)


class Rota:
    """Made off the loop, since it connects to the journal."""

    def __init__(
        self,
        venue: Venue,
        hub_of: Callable[[str], Awaitable[Hub]],
        hear: Callable[[Collection[str] | None], None],
    ) -> None:
        self._venue, self._hub_of, self._hear = venue, hub_of, hear
        self._attendant = venue.journal.attendant()
        self._runners: dict[str, asyncio.Task[None]] = {}
        self._shunned: dict[str, float] = {}
        # Threads of its own: the locks must not be lost while moves queue for the others.
        self._threads = ThreadPoolExecutor(1, "rulepack-rota")
        self._listener: threading.Thread | None = None
        self._closing = threading.Event()

    def __contains__(self, match: str) -> bool:
        return match in self._runners

    def listen(self) -> None:
        loop = asyncio.get_running_loop()
        self._listener = threading.Thread(target=self._listen, args=(loop,), daemon=True)
        self._listener.start()

    async def round(self, held: Collection[str], room: int) -> None:
        """Give up the tables that are done with, and take up those that nobody runs.

        Of tables that are not ``held`` in memory already, it takes at most ``room``.
        """
        now = self._venue.clock()
        self._shunned = {match: end for match, end in self._shunned.items() if end > now}
        self._runners = {match: task for match, task in self._runners.items() if not task.done()}
        running, shunned = set(self._runners), set(self._shunned)

        def claim() -> list[str]:
            for match in self._attendant.attended() - running:
                self._attendant.leave(match)
            free = self._attendant.unattended(RUNNING, _AT_A_TIME + len(shunned))
            known = [match for match in free if match in held]
            others = [match for match in free if match not in held][: max(room, 0)]
            wanted = [match for match in known + others if match not in shunned]
            return [match for match in wanted if self._attendant.attend(match)]

        for match in await asyncio.get_running_loop().run_in_executor(self._threads, claim):
            if match not in running:  # or else its lock was lost, and is now regained
                self._runners[match] = self._venue.spawn(self._run(match))

    async def close(self) -> None:
        def close() -> None:
            self._threads.shutdown()
            if self._listener:
                self._listener.join()
            self._attendant.close()

        self._closing.set()
        await asyncio.to_thread(close)

    async def _run(self, match: str) -> None:
        try:
            hub = await self._hub_of(match)
            await Runner(hub, lambda: match in self._attendant.attended()).run()
        except Exception as error:
            if isinstance(error, JournalError) and error.code in PASSING_FAULTS:
                _log.debug("Table %r: %s", match, error)
                await asyncio.sleep(_LISTEN)
            else:
                _log.exception("Table %r cannot be run here: %s", match, error)
                self._shunned[match] = self._venue.clock() + _SHUN

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        while not self._closing.is_set():
            try:
                news = self._attendant.changes(_LISTEN)
            except JournalError:
                self._closing.wait(_LISTEN)
            else:
                if news is None or news:
                    loop.call_soon_threadsafe(self._hear, news)
