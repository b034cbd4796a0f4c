"""The routes. docs/web.md describes each."""

import asyncio
import html
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from string import Template
from typing import Any, Final, TypeAlias

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from mahjong_host.errors import JournalError, JournalFault, TableFault
from mahjong_host.live import LiveError, LiveFault, LiveTable, LiveTables
from mahjong_host.live.errors import PASSING_FAULTS
from mahjong_host.live.links import Link, bad_link
from mahjong_host.tables.wire import to_json
from mahjong_host.watch.bundle import static_text
from mahjong_host.web.gate import FRAMING, Gate, keep_links_out_of_logs
from mahjong_host.web.messages import NewTable, read, refusal
from mahjong_host.web.paths import root_of, table_path
from mahjong_host.web.replays import Replays
from mahjong_host.web.sockets import Client, Visit
from mahjong_spi import MatchSetup, RequestError, RulePackError

Login: TypeAlias = Callable[[HTTPConnection], Awaitable[str | None]]
"""Gives the name of whoever is logged in on a request or a socket, or ``None``."""

_BROWSER_FILES: Final = ("mahjong_host.watch", "static")
_OWN_POLICY: Final = {"Content-Security-Policy": FRAMING}
"""A replay page carries the rest of its policy itself, which admits only its own script."""
_STATUSES: Final[dict[str, int]] = {
    "bad_request": 400,
    LiveFault.LOGIN: 403,
    LiveFault.SPECTATOR: 403,
    LiveFault.BAD_LINK: 404,
    JournalFault.MATCH_EXISTS: 409,
    TableFault.MATCH_RUNNING: 409,
    LiveFault.TOO_BIG: 413,
    **dict.fromkeys((LiveFault.BUSY, *PASSING_FAULTS), 503),
}


def create_app(
    tables: LiveTables, *, hosts: Collection[str] = (), login: Login | None = None
) -> Starlette:
    """The lobby and the tables. It answers to ``localhost``, any IP address, and ``hosts``.

    With ``login``, a seat is for whoever is logged in under its player's name, and not for whoever
    has its link. The app's lifespan enters ``tables``; an app that mounts this one must do that.
    """
    if isinstance(hosts, str):
        raise TypeError("hosts is a list of names, not one name")

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with tables:
            yield

    keep_links_out_of_logs()
    site = _Site(tables, login)
    return Starlette(
        routes=[
            Route("/", site.lobby),
            Route("/healthz", site.health),
            Route("/api/packs", site.packs),
            Route("/api/tables", site.create, methods=["POST"]),
            Route("/table/{link}", site.table),
            Route("/table/{link}/replay", site.replay),
            Route("/table/{link}/review", site.review),
            WebSocketRoute("/table/{link}/socket", site.socket),
            Mount("/static", StaticFiles(packages=[_BROWSER_FILES])),
        ],
        middleware=[Middleware(Gate, hosts)],
        exception_handlers={RulePackError: _refused},
        lifespan=lifespan,
    )


class _Site:
    def __init__(self, tables: LiveTables, login: Login | None) -> None:
        self._tables, self._login = tables, login
        self._sockets = 0
        # Apart, so that no replay waits for a review, which takes far longer.
        self._replays, self._reviews = Replays(), Replays()

    async def lobby(self, request: Request) -> Response:
        member = await self._login(request) if self._login else None
        return await asyncio.to_thread(_page, "lobby.html", request, member or "")

    async def health(self, _: Request) -> Response:
        if self._tables.healthy:
            return PlainTextResponse("ok")
        return PlainTextResponse("the journal does not answer", 503)

    def packs(self, _: Request) -> Response:
        return JSONResponse({"packs": to_json(self._tables.descriptors)})

    async def create(self, request: Request) -> Response:
        await self._visitor(request)
        new = read(await self._body(request), NewTable)
        table = await self._tables.create(
            new.pack,
            MatchSetup(new.players, profile=new.profile, options=new.options or {}),
            match=new.match,
            bots=new.bots,
            time_limit=new.time_limit,
            timed=new.timed,
            hints=new.hints,
            pace=new.pace,
        )
        seats = [self._seat(request, table, player) for player in range(len(table.players))]
        watch = table_path(request, table.link())
        return JSONResponse({"match": table.match, "watch": watch, "seats": seats})

    async def table(self, request: Request) -> Response:
        await self._admit(request)
        return await asyncio.to_thread(_page, "table.html", request)

    async def replay(self, request: Request) -> Response:
        table, _ = await self._admit(request)
        return HTMLResponse(await self._replays.page(table), headers=_OWN_POLICY)

    async def review(self, request: Request) -> Response:
        table, player = await self._admit(request)
        if player is None:
            raise LiveError(LiveFault.SPECTATOR, "a spectator has no play to review")
        return HTMLResponse(await self._reviews.page(table, player), headers=_OWN_POLICY)

    async def socket(self, socket: WebSocket) -> None:
        limits = self._tables.limits
        client = Client(socket, limits.stall)
        self._sockets += 1
        try:
            # First, since a browser cannot tell its page why a handshake was refused.
            await socket.accept()
            if self._sockets > limits.sockets:
                raise LiveError(LiveFault.BUSY, "the server has all the connections it can take")
            await Visit(client, self._tables, *await self._admit(socket)).run()
        except RulePackError as error:
            await client.refuse(error)
        except WebSocketDisconnect:
            pass
        finally:
            self._sockets -= 1

    def _seat(self, request: Request, table: LiveTable, player: int) -> dict[str, str] | None:
        if player not in table.people:
            return None
        link = str(Link(table.match, player)) if self._login else table.link(player)
        page = table_path(request, link)
        return {"page": page, "socket": f"{page}/socket"}

    async def _admit(self, connection: HTTPConnection) -> tuple[LiveTable, int | None]:
        text = connection.path_params["link"]
        link = Link.parse(text)
        if self._login is None or link.player is None:
            return await self._tables.admit(text)
        visitor = await self._visitor(connection)
        try:
            table = await self._tables.open(link.match)
        except JournalError as error:
            raise bad_link() if error.code is JournalFault.UNKNOWN_MATCH else error from None
        if link.player not in table.people or table.players[link.player] != visitor:
            raise LiveError(LiveFault.LOGIN, "this seat is another player's")
        return table, link.player

    async def _visitor(self, connection: HTTPConnection) -> str | None:
        if self._login is None:
            return None
        if (name := await self._login(connection)) is None:
            raise LiveError(LiveFault.LOGIN, "please log in first")
        return name

    async def _body(self, request: Request) -> bytes:
        limits, body = self._tables.limits, b""
        with suppress(TimeoutError, ClientDisconnect):
            async with asyncio.timeout(limits.stall):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limits.message_bytes:
                        cause = f"a request is at most {limits.message_bytes} bytes"
                        raise LiveError(LiveFault.TOO_BIG, cause)
                return body
        raise RequestError("the request was never finished")


def _page(name: str, request: Request, member: str = "") -> Response:
    text = static_text(f"live/{name}")
    root = html.escape(root_of(request))
    return HTMLResponse(Template(text).substitute(root=root, member=html.escape(member)))


async def _refused(request: Request, error: Any) -> Response:
    body = refusal(error)
    status = _STATUSES.get(body["error"]["code"], 500)
    if "text/html" in request.headers.get("accept", ""):  # a person has followed a link
        return PlainTextResponse(f"Sorry: {body['error']['message']}", status)
    return JSONResponse(body, status)
