"""Running the app under Uvicorn, set up as a server of live tables needs."""

import gc
import logging
import socket
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Final

import uvicorn

from mahjong_host.live import LiveTables
from mahjong_host.web.app import create_app

_BACKLOG: Final = 2048
_SPARE_CONNECTIONS: Final = 500
"""For pages and requests, beside the sockets."""
_PING: Final = 10.0
_GOODBYE: Final = 3
_THREAD_SLICE: Final = 0.001
_COLLECT_AFTER: Final = (300_000, 1, 1)
"""The garbage collector's thresholds. The first is a growth in objects, of some 50 MB."""


def listen(host: str, port: int) -> socket.socket:
    """Raises ``OSError``, where Uvicorn would log a traceback and exit."""
    family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    return socket.create_server(address, family=family, backlog=_BACKLOG)


def serve(
    tables: LiveTables, listener: socket.socket, hosts: Collection[str], ready: Callable[[], None]
) -> None:
    """Until the process is told to stop. It tunes the whole process, so it is for a command."""
    limits = tables.limits
    _allow_many_files()
    # A thread that replays a match would otherwise keep the loop waiting for 5 ms at every call.
    sys.setswitchinterval(_THREAD_SLICE)
    # Every move renews its table's objects, so even a young collection looks at most of them, and
    # stalls all tables for a tenth of a second. Moves leave no cycles, so it can be rare.
    gc.set_threshold(*_COLLECT_AFTER)
    # Accepted sockets inherit both. Without the second, closing one waits for ever to be read.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(limits.stall * 2000))
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    config = uvicorn.Config(
        create_app(tables, hosts=hosts),
        ws="websockets-sansio",
        ws_max_size=limits.message_bytes,
        ws_ping_interval=_PING,
        ws_ping_timeout=_PING,
        # Compression would cost memory for every socket, and time for every move.
        ws_per_message_deflate=False,
        limit_concurrency=limits.sockets + _SPARE_CONNECTIONS,
        timeout_graceful_shutdown=_GOODBYE,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
    )

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                ready()

    server = Server(config)
    with suppress(KeyboardInterrupt):
        server.run([listener])
    if not server.started:
        raise SystemExit(1)


def _allow_many_files() -> None:
    """The usual soft limit of 1,024 would be reached at 250 tables."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
