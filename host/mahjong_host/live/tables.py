"""All the live tables of one server: making and finding them, and letting idle ones go."""

import asyncio
import logging
import os
import secrets
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Final, Self
from weakref import WeakValueDictionary

from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.live.errors import LiveError, LiveFault
from mahjong_host.live.hub import Hub
from mahjong_host.live.limits import Limits
from mahjong_host.live.links import Link, bad_link
from mahjong_host.live.memos import FORMAT, Memos, Settings
from mahjong_host.live.room import Room
from mahjong_host.live.rota import Rota
from mahjong_host.live.shelf import Shelf
from mahjong_host.live.table import LiveTable
from mahjong_host.live.venue import Venue, wait_for
from mahjong_host.packs import AnyPack, as_loaded
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.steward import Clock
from mahjong_host.tables.table import Table
from mahjong_spi import Descriptor, MatchSetup, PackError, RequestError
from mahjong_textio.quoting import quote

DEFAULT_PACE: Final = 0.5
MAX_PACE: Final = 10.0

_SWEEP: Final = 0.5
_MOST_WORKERS: Final = 4
_log: Final = logging.getLogger(__package__)


class LiveTables:
    """The live tables of a journal, which several servers may share. Use it in ``async with``.

    ``packs`` are those on offer, by default all that are installed. Bots take ``pace`` seconds
    over a decision, and think in ``workers`` processes, or with 0 in threads.
    """

    def __init__(
        self,
        journal: Journal,
        packs: Sequence[AnyPack] | None = None,
        *,
        pace: float = DEFAULT_PACE,
        workers: int | None = None,
        limits: Limits | None = None,
        clock: Clock = time.time,
    ) -> None:
        if workers is None:
            workers = min(_MOST_WORKERS, max(1, (os.cpu_count() or 1) - 1))
        self.limits, self.clock = limits or Limits(), clock
        self._venue = Venue(journal, self.limits, clock, workers)
        self._shelf, self._pace = Shelf(packs), _checked_pace(pace)
        for pack in packs or ():
            if not isinstance(pack, str):  # a worker could not load that very object
                self._venue.thinkers.keep_here(as_loaded(pack))
        self._held: dict[str, Hub] = {}
        self._known: WeakValueDictionary[str, Hub] = WeakValueDictionary()
        """Also those that were let go and that a caller still has, so that no match has two."""
        self._opening: dict[str, asyncio.Task[Hub]] = {}
        self._making = 0
        self._rota: Rota | None = None
        self._healthy = False

    async def __aenter__(self) -> Self:
        await self._venue.slowly(lambda: self._shelf.descriptors)
        self._rota = await self._venue.quickly(partial(Rota, self._venue, self._hub, self._hear))
        self._rota.listen()
        self._healthy = True
        self._venue.spawn(self._sweep(self._rota))
        self._venue.spawn(self._warm_up())
        return self

    async def __aexit__(self, *_: object) -> None:
        rota, self._rota, self._healthy = self._rota, None, False
        await self._venue.close()
        if rota:
            await rota.close()

    @property
    def healthy(self) -> bool:
        """Whether it has been entered, and the journal answered when it was last asked."""
        return self._healthy

    @property
    def descriptors(self) -> tuple[Descriptor, ...]:
        """Of the packs on offer."""
        return self._shelf.descriptors

    def __len__(self) -> int:
        """How many tables are in memory."""
        return len(self._held)

    async def create(
        self,
        pack: str,
        setup: MatchSetup,
        *,
        match: str | None = None,
        bots: Sequence[str | None] | None = None,
        time_limit: float | None = None,
        timed: bool = True,
        hints: bool = False,
        pace: float | None = None,
    ) -> LiveTable:
        """As ``Table.create``. Clocks and bots wait until every person has subscribed."""
        venue, journal = self._venue, self._venue.journal
        seats = enumerate(bots or [None] * len(setup.players))
        settings = Settings(
            format=FORMAT,
            created=round(venue.clock(), 3),
            secret=secrets.token_bytes(32),
            people=tuple(player for player, bot in seats if bot is None),
            timed=timed,
            hints=hints,
            pace=self._pace if pace is None else _checked_pace(pace),
        )

        def make() -> Room:
            loaded = self._shelf.pack(pack)
            deal = partial(Table.create, loaded, setup, match=match, bots=bots, journal=journal)
            room = Room(venue, loaded, Memos(settings), partial(deal, time_limit=time_limit))
            room.store_settings()
            if not settings.people:
                room.start()
            return room

        # Only for a finished one, so that the limit also bounds how fast the journal can be filled.
        self._make_room([hub for hub in self._unused() if hub.look.moment.finished])
        hub = await self._seat(make)
        if not settings.people:
            venue.stirred.set()
        return LiveTable(hub)

    async def open(self, match: str) -> LiveTable:
        """A table that this or any other server of the journal has made."""
        return LiveTable(await self._hub(match))

    async def admit(self, link: str) -> tuple[LiveTable, int | None]:
        """The table and the player, or ``None`` for a spectator, of a ``LiveTable.link``."""
        named, journal = Link.parse(link), self._venue.journal
        try:
            if hub := self._known.get(named.match):
                memos = hub.look.memos
            else:  # opening a table costs far more, and a stranger is not to cause it
                stored = await self._venue.quickly(lambda: journal.memos(named.match))
                memos = Memos.read(named.match, stored)
        except JournalError as error:
            if error.code is JournalFault.UNKNOWN_MATCH:
                raise bad_link() from None
            raise
        named.check(memos.settings.secret)
        return await self.open(named.match), named.player

    async def _hub(self, match: str) -> Hub:
        venue, journal = self._venue, self._venue.journal

        def reopen() -> Room:
            memos = Memos.read(match, journal.memos(match))
            pack = self._shelf.pack(journal.pack_of(match))
            return Room(venue, pack, memos, partial(Table.open, journal, match, pack))

        if hub := self._known.get(match):
            self._hold(hub)
            return hub
        if match not in self._opening:
            self._make_room(self._unused())
            self._opening[match] = venue.spawn(self._seat(reopen))
            self._opening[match].add_done_callback(lambda _: self._opening.pop(match))
        return await asyncio.shield(self._opening[match])

    async def _seat(self, make: Callable[[], Room]) -> Hub:
        if self._rota is None:
            raise RuntimeError("LiveTables must be entered first, with `async with`")
        if self._room_left() <= 0:
            raise LiveError(LiveFault.BUSY, "the server holds all the tables that it can")
        self._making += 1
        try:
            hub = await self._venue.slowly(lambda: Hub(self._venue, make(), self._hold))
        finally:
            self._making -= 1
        known = self._known.get(hub.match)
        # One with other settings is of a match that was deleted, and whose id is used again.
        if known and known.look.memos.settings == hub.look.memos.settings:
            hub = known
        self._known[hub.match] = hub
        self._held.pop(hub.match, None)
        self._hold(hub)
        return hub

    def _room_left(self) -> int:
        return self.limits.tables - len(self._held) - self._making

    def _make_room(self, spare: list[Hub]) -> None:
        if spare and self._room_left() <= 0:
            del self._held[min(spare, key=lambda hub: hub.used).match]

    def _unused(self) -> list[Hub]:
        running = self._rota or ()
        return [hub for hub in self._held.values() if not (hub.watched or hub.match in running)]

    def _hold(self, hub: Hub) -> None:
        if hub.match not in self._held:
            self._held[hub.match] = hub
            hub.stale = True  # no news was passed on to it meanwhile

    def _hear(self, matches: Collection[str] | None) -> None:
        """Other servers have changed these matches, or perhaps any."""
        for match in list(self._held) if matches is None else matches:
            if self._rota and (hub := self._held.get(match)):
                hub.stale = True
                hub.tend_soon()

    async def _warm_up(self) -> None:
        """So that a server which has stood by takes over at once."""
        for descriptor in self.descriptors:
            try:
                pack = await self._venue.slowly(partial(self._shelf.pack, descriptor.id))
            except PackError as error:
                _log.error("%s", error)
            else:
                await self._venue.thinkers.warm_up(pack)

    async def _sweep(self, rota: Rota) -> None:
        while True:
            self._venue.stirred.clear()
            try:
                await rota.round(set(self._held), self._room_left())
            except JournalError as error:
                if self._healthy:
                    _log.error("Tables wait for the journal: %s", error)
                self._healthy = False
            else:
                if not self._healthy:
                    _log.warning("The journal answers again.")
                self._healthy = True
                self._venue.spawn(_tend([hub for hub in self._held.values() if hub.needs_tending]))
            for match in [hub.match for hub in self._unused() if hub.idle]:
                del self._held[match]
            await wait_for(self._venue.stirred, _SWEEP)


async def _tend(hubs: list[Hub]) -> None:
    """Spread over a sweep. Each may write to the journal, and moves would queue behind them all."""
    for hub in hubs:
        hub.tend_soon()
        await asyncio.sleep(_SWEEP / len(hubs))


def _checked_pace(pace: float) -> float:
    if not 0 <= pace <= MAX_PACE:
        raise RequestError(f"a pace is 0 to {MAX_PACE:g} seconds, not {quote(pace)}")
    return pace
