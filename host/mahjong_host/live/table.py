"""A live table as a server author uses it."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from typing import Any, Final, TypeVar

import msgspec

from mahjong_host.errors import TableError, TableFault
from mahjong_host.live.errors import LiveError, LiveFault
from mahjong_host.live.hub import Hub
from mahjong_host.live.links import Link
from mahjong_host.live.updates import Update
from mahjong_host.tables.audit import Audit
from mahjong_host.watch.scene import thought
from mahjong_spi import Descriptor, PackError, RequestError
from mahjong_textio.quoting import quote

T = TypeVar("T")

_LONGEST_HOLD: Final = 1.0


class LiveTable:
    """One match, from ``LiveTables``. The player whom you name must come from your own login."""

    def __init__(self, hub: Hub) -> None:
        self._hub, self._table = hub, hub.room.table
        self._settings = hub.look.memos.settings

    @property
    def match(self) -> str:
        return self._table.match

    @property
    def players(self) -> tuple[str, ...]:
        return self._table.players

    @property
    def people(self) -> tuple[int, ...]:
        """The players whose seats are not a bot's."""
        return self._settings.people

    @property
    def descriptor(self) -> Descriptor:
        return self._hub.room.pack.descriptor

    @property
    def settings(self) -> dict[str, Any]:
        """The ``profile``, ``options``, ``timed``, ``hints`` and ``pace``, for anyone to see."""
        setup, settings = self._table.setup, self._settings
        return {
            "profile": setup.profile,
            "options": dict(setup.options),
            "timed": settings.timed,
            "hints": settings.hints,
            "pace": settings.pace,
        }

    def link(self, player: int | None = None) -> str:
        """An unguessable word that admits to a seat, or to watch: see ``LiveTables.admit``."""
        return str(Link(self.match, self._viewer(player)).signed(self._settings.secret))

    @asynccontextmanager
    async def subscribe(
        self, player: int | None = None, after: int = 0, *, last: int | None = None
    ) -> AsyncIterator[AsyncIterator[Update]]:
        """A player's or a spectator's updates: one at once, then one whenever theirs changes.

        The first has the events after the one numbered ``after``, or at most the ``last`` few.
        A slow reader skips views but no events. Meanwhile the player counts as present.
        """
        hub = self._hub
        with hub.viewer(self._viewer(player)):
            hub.stale = True  # the viewer may have come from a server that is further on
            await hub.tend()
            latest = hub.look.sights[player].view.last_event
            if type(after) is not int or not 0 <= after <= latest:
                raise RequestError(f"after is an event's number, 0 to {latest}, not {quote(after)}")
            if player in self.people and hub.look.moment.bots[player]:
                await self.take_back(player)
            first = after if last is None else max(after, latest - max(last, 0))
            async with aclosing(self._updates(player, first)) as updates:
                yield updates

    async def submit(self, player: int, token: str, tiles: Sequence[int] | None = None) -> bool:
        """As ``Table.submit``. A person who moves has come back, so their stand-in stops."""
        applied = await self._change(lambda: self._table.submit(player, token, tiles=tiles))
        if applied and player in self.people and self._hub.look.moment.bots[player]:
            await self.take_back(player)
        return applied

    async def hint(self, player: int) -> dict[str, Any]:
        """What a bot would do and why, with the ``token`` and ``tiles`` that would do it."""
        hub = self._hub
        hub.touch()
        if hub.stale:
            await hub.refresh()
        look = hub.look
        view = look.sights[self._viewer(player)].view
        if not self._settings.hints:
            raise LiveError(LiveFault.NO_HINTS, "this table does not allow hints")
        if not (view.offers and view.private):
            raise TableError(TableFault.NOT_YOUR_TURN, "you have nothing to decide now")
        choice = await asyncio.shield(hub.thought(look, player))
        # It may have queued behind the bots, and would tell how long they thought.
        beat = look.opened + min(self._settings.pace, _LONGEST_HOLD)
        await asyncio.sleep(beat - hub.venue.clock())
        for token, action in view.offers:
            if choice.action.key in (action.key, action.picking(choice.action.tiles).key):
                told = msgspec.to_builtins(thought(choice, view.public, view.private.faces))
                count = look.sights[player].picks.get(action.key)
                return {**told, "token": token, "tiles": choice.action.tiles[:count]}
        raise PackError(f"a bot of pack {self.descriptor.id} chose what was not offered")

    async def hand_to_bot(self, player: int) -> None:
        await self._change(lambda: self._table.hand_to_bot(player))

    async def take_back(self, player: int) -> None:
        if self._viewer(player) not in self.people:
            raise RequestError(f"the seat of player {player} is a bot's")
        await self._change(lambda: self._table.take_back(player))

    async def start(self) -> None:
        """Wait no longer. Bots stand in for the people who have not come, until they do."""
        await self._change(self._hub.room.start)

    async def study(self, work: Callable[[Audit], T]) -> T:
        """Do something with the finished match, such as ``replay_page``, off the loop.

        The bots of the audit's pack think in the workers, as they do at a table.
        """
        hub = self._hub
        if not hub.look.moment.finished:
            await hub.refresh()
        if not hub.look.moment.finished:
            raise TableError(TableFault.MATCH_RUNNING, "the match is not over yet")
        venue, pack = hub.venue, hub.room.pack
        remote = replace(pack, pack=venue.thinkers.remote(pack))
        return await venue.slowly(lambda: work(Audit(venue.journal, self.match, remote)))

    def __repr__(self) -> str:
        return f"<LiveTable {self.match!r} of {self.descriptor.id}>"

    async def _updates(self, viewer: int | None, after: int) -> AsyncGenerator[Update, None]:
        hub, given = self._hub, None
        while True:
            look, changed = hub.look, hub.changed
            update = look.update(viewer, await hub.events(look, viewer, after))
            # One that was no different would tell that somebody has answered in secret.
            if update != given:
                given, after = update, update.last_event
                yield update
            await changed.wait()

    async def _change(self, act: Callable[[], T]) -> T:
        self._hub.touch()
        return await self._hub.change(act)

    def _viewer(self, player: int | None) -> int | None:
        if player is not None and (type(player) is not int or player not in self._hub.look.sights):
            cause = f"the players are 0 to {len(self.players) - 1}, not {quote(player)}"
            raise TableError(TableFault.UNKNOWN_PLAYER, cause)
        return player
