"""One live table on the loop: its latest look, the queue of its changes, and who is watching."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, TypeVar

from mahjong_host.errors import JournalError, TableError
from mahjong_host.live.errors import LiveError, LiveFault
from mahjong_host.live.limits import Allowance
from mahjong_host.live.room import Look, Room
from mahjong_host.live.venue import Venue
from mahjong_host.tables.moment import NumberedEvent
from mahjong_spi import Choice, RulePackError

T = TypeVar("T")

_log: Final = logging.getLogger(__package__)


class Hub:
    """Made off the loop, since it takes the first look."""

    def __init__(self, venue: Venue, room: Room, hold: Callable[["Hub"], None]) -> None:
        self.venue, self.room, self.match = venue, room, room.table.match
        self.look: Look = room.look()
        self.changed = asyncio.Event()
        """Set, and replaced, when there is a new look."""
        self.stale = False
        """Whether the journal may hold more than the look shows."""
        self.used = venue.clock()
        self.people_here: frozenset[int] = frozenset()
        """Those who are connected to this server."""
        self._hold = hold
        self._turn = asyncio.Lock()
        self._viewers: Counter[int | None] = Counter()
        self._catch_ups: dict[int | None, Allowance] = {}
        self._thoughts: dict[int, tuple[object, asyncio.Task[Choice]]] = {}
        self._tending = False

    @property
    def watched(self) -> bool:
        return self._viewers.total() > 0

    @property
    def idle(self) -> bool:
        return not self.watched and self.venue.clock() >= self.used + self.venue.limits.idle

    @property
    def needs_tending(self) -> bool:
        return self.stale or self._roll_is_due(self.people_here) or self._must_wake()

    def touch(self) -> None:
        """Somebody has a use for the table, so the server keeps it, or takes it up again."""
        self.used = self.venue.clock()
        self._hold(self)

    async def change(self, act: Callable[[], T]) -> T:
        """Call the room, in turn. A caller who gives up does not keep the others from the news."""
        return await asyncio.shield(self.venue.spawn(self._change(act)))

    async def refresh(self) -> None:
        self.stale = True
        await self.change(lambda: None)

    @contextmanager
    def viewer(self, player: int | None) -> Iterator[None]:
        limits = self.venue.limits
        most = limits.spectators if player is None else limits.per_seat
        if self._viewers[player] >= most:
            what = "spectators" if player is None else "connections to this seat"
            raise LiveError(LiveFault.BUSY, f"there are {most} {what} already")
        self._count(player, +1)
        try:
            self.touch()
            yield
        finally:
            self._count(player, -1)
            self.touch()
            self.tend_soon()

    async def tend(self) -> None:
        """Bring the look up to date with the journal, and the memos with who is here."""
        await self.change(lambda: self._tend(self.people_here))

    def tend_soon(self) -> None:
        """``tend`` in the background, if there is need. Whatever fails is tried at a later call."""
        if not self._tending and self.needs_tending:
            self._tending = True
            self.venue.spawn(self._tend_quietly())

    async def events(self, look: Look, player: int | None, after: int) -> list[NumberedEvent]:
        """A viewer's events after that one, up to this look."""
        if (recent := look.moment.events(player, after)) is not None:
            return recent
        limits = self.venue.limits
        allowance = self._catch_ups.setdefault(
            player, Allowance(limits.catch_ups, limits.catch_ups_per_second)
        )
        while wait := allowance.take(self.venue.clock()):
            await asyncio.sleep(wait)
        events = await self.venue.slowly(lambda: self.room.table.events(player, after))
        return events[: look.sights[player].view.last_event - after]

    def thought(self, look: Look, player: int) -> asyncio.Task[Choice]:
        """What the player's bot, or else the pack's first, would do. It is asked only once."""
        key = look.sights[player].view.offers, look.moment.bots[player]
        if player not in self._thoughts or self._thoughts[player][0] != key:
            asking = self.venue.thinkers.choose(self.room.pack, look.moment.question(player))
            task = self.venue.spawn(asking)
            task.add_done_callback(self._report_failure)
            self._thoughts[player] = key, task
        return self._thoughts[player][1]

    def report(self, error: BaseException) -> None:
        """A fault of the pack's, for the operator."""
        _log.error("Table %r: %s", self.match, error, exc_info=error)

    async def _change(self, act: Callable[[], T]) -> T:
        def work() -> tuple[T, Look]:
            if reread:
                self.room.read_memos()
            return act(), self.room.look(read=reread)

        async with self._turn:
            # While it waits, another server may start the table, and its clock with it.
            reread, self.stale = self.stale or not self.look.started, False
            was_running = self.look.memos.running
            try:
                result, self.look = await self.venue.quickly(work)
            except TableError:
                self.stale |= reread
                raise
            except BaseException:
                self.stale = True  # a write may have been stored although its reply was lost
                raise
            if self.look.memos.running and not was_running:
                self.venue.stirred.set()
            self.changed.set()
            self.changed = asyncio.Event()
            return result

    def _count(self, viewer: int | None, change: int) -> None:
        self._viewers[viewer] += change
        self.people_here = frozenset(p for p in self.look.memos.settings.people if self._viewers[p])

    def _roll_is_due(self, here: frozenset[int]) -> bool:
        """When someone has come or gone, and often enough for others to know that we live."""
        roll = self.room.memos.rolls.get(self.venue.name)
        if roll is None or roll.connected != here:
            return bool(roll or here)
        overdue = self.venue.clock() - self.venue.limits.away / 2
        return any(roll.seen[player] <= overdue for player in here)

    def _must_wake(self) -> bool:
        """Whether the table was let fall asleep, and is in use again."""
        look = self.look
        return look.started and not (self.room.memos.running or look.moment.finished or self.idle)

    def _tend(self, here: frozenset[int]) -> None:
        if self._roll_is_due(here):
            self.room.call_roll(here)
        if self._must_wake():
            self.room.set_running(True)

    async def _tend_quietly(self) -> None:
        try:
            await self.tend()
        except JournalError as error:
            _log.debug("Table %r: %s", self.match, error)  # the sweep reports an outage, once
            return
        except RulePackError as error:
            self.report(error)
            self.stale = False  # another look would fail alike
            return
        finally:
            self._tending = False
        self.tend_soon()

    def _report_failure(self, thought: asyncio.Task[Choice]) -> None:
        if not thought.cancelled() and (error := thought.exception()):
            self.report(error)
