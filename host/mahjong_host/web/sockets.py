"""One client's WebSocket: updates go out, and moves come in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, Final, NoReturn

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from mahjong_host.live import LiveError, LiveFault, LiveTable, LiveTables, Update
from mahjong_host.live.errors import PASSING_FAULTS
from mahjong_host.live.limits import Allowance
from mahjong_host.live.updates import message_of
from mahjong_host.watch.scene import rules_of
from mahjong_host.web.messages import Ask, read, read_query, refusal
from mahjong_host.web.paths import table_path
from mahjong_spi import RulePackError

EVENTS_PER_MESSAGE: Final = 2000

_STOP: Final = 1008
_TOO_BIG: Final = 1009
_TRY_AGAIN: Final = 1013
_CLOSE_CODES: Final[dict[str, int]] = {
    LiveFault.TOO_BIG: _TOO_BIG,
    **dict.fromkeys((LiveFault.TOO_FAST, LiveFault.BUSY, *PASSING_FAULTS), _TRY_AGAIN),
}


class Client:
    """An accepted socket. A client that goes, or stalls, raises ``WebSocketDisconnect``."""

    def __init__(self, socket: WebSocket, stall: float) -> None:
        self.socket, self._stall = socket, stall
        self._clock = asyncio.get_running_loop().time
        self._unread: list[float] = []
        """When each message that is still on its way was sent."""

    async def send(self, message: dict[str, Any]) -> None:
        """It waits for as long as the client does not read, so run ``watch`` beside it."""
        self._unread.append(sent := self._clock())
        try:
            await self.socket.send_text(msgspec.json.encode(message).decode())
        except RuntimeError:  # it has gone meanwhile
            raise WebSocketDisconnect from None
        finally:
            self._unread.remove(sent)

    async def watch(self) -> NoReturn:
        """Until the client stalls. A timer for each message would cost as much as sending it."""
        while (waited := self._clock() - self._unread[0] if self._unread else 0) < self._stall:
            await asyncio.sleep(self._stall - waited)
        raise WebSocketDisconnect

    async def receive(self) -> bytes:
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data: bytes = message.get("bytes") or (message.get("text") or "").encode()
        return data

    async def refuse(self, error: RulePackError) -> None:
        """Say why, and close."""
        message = refusal(error)
        with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
            async with asyncio.timeout(self._stall):
                await self.send(message)
                await self.socket.close(_CLOSE_CODES.get(message["error"]["code"], _STOP))


class Visit:
    """A player, or with ``None`` a spectator, at a table for as long as their socket lasts."""

    def __init__(
        self, client: Client, tables: LiveTables, table: LiveTable, player: int | None
    ) -> None:
        self._client, self._table, self._player = client, table, player
        self._limits, self._clock = tables.limits, tables.clock
        self._page = table_path(client.socket, client.socket.path_params["link"])
        self._shown: Update | None = None
        self._allowance = Allowance(self._limits.messages, self._limits.messages_per_second)

    async def run(self) -> None:
        wanted = read_query(dict(self._client.socket.query_params))
        async with self._table.subscribe(self._player, wanted.after, last=wanted.last) as updates:
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen())
                    # A task of its own, or each update would wake every layer of the app.
                    tasks.create_task(self._tell(updates))
                    await self._client.watch()
            except* (RulePackError, WebSocketDisconnect) as endings:
                raise endings.exceptions[0] from None

    async def _tell(self, updates: AsyncIterator[Update]) -> None:
        async for update in updates:
            events, shown = update.events, self._shown
            while len(events) > EVENTS_PER_MESSAGE:
                part, events = events[:EVENTS_PER_MESSAGE], events[EVENTS_PER_MESSAGE:]
                await self._client.send(
                    {"events": part, "offers": [], "finished": False, "more": True}
                )
            message = self._message(update, results=not shown or shown.results != update.results)
            if shown is None:
                message["about"] = self._about()
            await self._client.send({**message, "events": events})
            self._shown = update

    async def _listen(self) -> None:
        while True:
            data = await self._client.receive()
            if len(data) > (most := self._limits.message_bytes):
                raise LiveError(LiveFault.TOO_BIG, f"a message is at most {most} bytes")
            try:
                # The rules bound how many moves there are, so only the rest needs a limit.
                if await self._answer(read(data, Ask)):
                    continue
            except RulePackError as error:
                await self._client.send(refusal(error))
            if self._allowance.take(self._clock()):
                raise LiveError(LiveFault.TOO_FAST, "too many messages have come too quickly")

    async def _answer(self, ask: Ask) -> bool:
        """Gives whether it was a move."""
        table, player = self._table, self._player
        if player is None:
            raise LiveError(LiveFault.SPECTATOR, "a spectator can only watch")
        if ask.token is not None:
            return await table.submit(player, ask.token, ask.tiles)
        if ask.hint:
            hint = await table.hint(player)
            # Unless the table has moved on while the bot thought.
            if self._shown and any(hint["token"] == offer.token for offer in self._shown.offers):
                message = self._message(self._shown, results=False)
                await self._client.send({**message, "events": [], "hint": hint})
        elif ask.start:
            await table.start()
        else:
            await (table.hand_to_bot if ask.away else table.take_back)(player)
        return False

    def _message(self, update: Update, *, results: bool) -> dict[str, Any]:
        page = self._page
        return {
            **message_of(update, results=results),
            "now": round(self._clock(), 3),
            "replay": f"{page}/replay" if update.finished else None,
            "review": f"{page}/review" if update.finished and self._player is not None else None,
        }

    def _about(self) -> dict[str, Any]:
        table = self._table
        return {
            "match": table.match,
            "you": self._player,
            "pack": table.descriptor.id,
            "rules": rules_of(table.descriptor),
            **table.settings,
            "watch": table_path(self._client.socket, table.link()),
        }
