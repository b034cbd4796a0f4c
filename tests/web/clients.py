"""Clients of the app in this process, which speak ASGI and so can run in simulated time."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx

from mahjong_host.web import create_app
from tests.live.tables import BOT, PLAYERS, live
from tests.live.virtual import elapsed

TABLE = {"pack": "bamboo", "players": PLAYERS, "bots": [None, None, BOT], "options": {"hands": 1}}


class Socket:
    """Records all that it is sent. `closed` is the close code, once the server has given one."""

    def __init__(self):
        self.messages, self.times = [], []
        self.accepted, self.closed = False, None
        self.incoming, self.reading = asyncio.Queue(), asyncio.Event()
        self.reading.set()

    @property
    def latest(self):
        return self.messages[-1]

    @property
    def error(self):
        return self.latest["error"]["code"]

    async def send(self, message):
        """Send JSON, or text as it is, and give the server a moment."""
        text = message if isinstance(message, str) else json.dumps(message)
        self.incoming.put_nowait({"type": "websocket.receive", "text": text})
        await asyncio.sleep(0.002)

    async def until(self, condition):
        while not condition(self.latest):
            await asyncio.sleep(0.25)

    async def deliver(self, message):
        await self.reading.wait()
        if message["type"] == "websocket.accept":
            self.accepted = True
        elif message["type"] == "websocket.close":
            self.closed = message["code"]
        else:
            self.messages.append(json.loads(message["text"]))
            self.times.append(elapsed())


class Client:
    def __init__(self, app, tables):
        self.app, self.tables = app, tables
        self.http = httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://localhost", trust_env=False
        )

    async def post(self, **params):
        return await self.http.post("/api/tables", json={**TABLE, **params})

    async def create(self, **params):
        """The socket paths of each seat, and lastly of a spectator."""
        links = (await self.post(**params)).raise_for_status().json()
        return [seat and seat["socket"] for seat in links["seats"]] + [f"{links['watch']}/socket"]

    @asynccontextmanager
    async def connect(self, path, **headers):
        path, _, query = path.partition("?")
        scope = {
            "type": "websocket",
            "path": path,
            "query_string": query.encode(),
            "headers": [
                (name.encode(), value.encode())
                for name, value in {"host": "localhost", **headers}.items()
            ],
        }
        socket = Socket()
        socket.incoming.put_nowait({"type": "websocket.connect"})
        socket.served = asyncio.create_task(self.app(scope, socket.incoming.get, socket.deliver))
        await asyncio.sleep(0.002)
        try:
            yield socket
        finally:
            socket.incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})
            await socket.served


@asynccontextmanager
async def serving(journal, *arguments, hosts=(), login=None, **keywords):
    async with live(journal, *arguments, **keywords) as tables:
        yield Client(create_app(tables, hosts=hosts, login=login), tables)
