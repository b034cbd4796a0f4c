"""Where bots think: in worker processes, since one in a thread would hold the loop's GIL.

A worker loads each pack for itself, as any host does, so a signed pack runs its verified bytes
there too. A pack of which the workers cannot load the very same edition thinks in a thread.
"""

import asyncio
import faulthandler
import io
import logging
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache
from types import MappingProxyType
from typing import Any, Final, cast

from mahjong_host.live.errors import LiveError, LiveFault
from mahjong_host.packs import LoadedPack, load_pack
from mahjong_host.tables.moment import Question
from mahjong_spi import Choice, PackError, RulePack, RulePackError

LONGEST_THOUGHT: Final = 30.0
"""Seconds, after which a worker prints where it is stuck and exits."""

_LOWER_PRIORITY: Final = 10
_log: Final = logging.getLogger(__package__)


class Thinkers:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._in_threads: set[str] = set()
        self._closed = False

    def keep_here(self, pack: LoadedPack) -> None:
        """This pack's bots think in this process."""
        self._in_threads.add(pack.descriptor.id)

    async def warm_up(self, pack: LoadedPack) -> None:
        """Have a worker load the pack now, which takes longer than a bot may think."""
        if self._uses_workers(pack):
            with suppress(BrokenProcessPool):
                await self._ask_a_worker(pack, None)

    async def choose(self, pack: LoadedPack, question: Question) -> Choice:
        if self._uses_workers(pack):
            try:
                choice = await self._ask_a_worker(pack, question)
            except BrokenProcessPool:  # perhaps by another table's bot
                try:
                    choice = await self._ask_a_worker(pack, question)
                except BrokenProcessPool as error:
                    who = f"bot {question.bot} of pack {pack.descriptor.id}"
                    raise PackError(f"{who} gave no answer: its process ended") from error
            if choice is not None:
                return choice
            _log.warning("Workers cannot load this edition of pack %s.", pack.descriptor.id)
            self.keep_here(pack)
        return await asyncio.to_thread(question.ask, pack.pack)

    def remote(self, pack: LoadedPack) -> RulePack[Any]:
        """The pack for use in a thread, where its ``choose`` waits for a worker."""
        loop = asyncio.get_running_loop()

        class Remote:
            def __getattr__(_, name: str) -> Any:
                return getattr(pack.pack, name)

            def choose(_, *arguments: Any) -> Choice:
                asking = self.choose(pack, Question(*arguments))
                return asyncio.run_coroutine_threadsafe(asking, loop).result()

        return cast("RulePack[Any]", Remote()) if self._uses_workers(pack) else pack.pack

    async def close(self) -> None:
        self._closed = True
        if pool := self._pool:
            self._pool = None
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)

    def _uses_workers(self, pack: LoadedPack) -> bool:
        return self._workers > 0 and pack.descriptor.id not in self._in_threads

    async def _ask_a_worker(self, pack: LoadedPack, question: Question | None) -> Choice | None:
        if self._closed:
            raise LiveError(LiveFault.BUSY, "the server is stopping")
        if self._pool is None:
            # A fork would copy this process's sockets, and its locks in whatever state they are.
            spawning = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._workers, spawning, _become_a_worker)
        pool, edition = self._pool, (pack.descriptor.id, pack.descriptor.version, pack.release)
        try:
            answer = await asyncio.wrap_future(pool.submit(_answer, edition, _pickled(question)))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise
        choice: Choice | None = pickle.loads(answer)
        return choice


def _pickled(value: object) -> bytes:
    """Packs hand out read-only mappings, which pickle does not know."""
    pickler = pickle.Pickler(data := io.BytesIO())
    pickler.dispatch_table = {MappingProxyType: lambda mapping: (dict, (dict(mapping),))}
    pickler.dump(value)
    return data.getvalue()


# In a worker


def _become_a_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(_LOWER_PRIORITY)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """Even if it was killed, and so could not say goodbye."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _answer(edition: tuple[str, str, str | None], question: bytes) -> bytes:
    faulthandler.dump_traceback_later(LONGEST_THOUGHT, exit=True)
    try:
        # Unpickling may import the pack's modules, so it must come after their verification.
        pack = _load(*edition)
        asked = pack and pickle.loads(question)
        return _pickled(asked and asked.ask(pack))
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _load(name: str, version: str, release: str | None) -> RulePack[Any] | None:
    try:
        loaded = load_pack(f"{name}=={version}")
    except RulePackError:
        return None
    return loaded.pack if loaded.release == release else None
