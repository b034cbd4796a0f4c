"""What stands before every route: who may ask, what a browser may do, and what a log may hold."""

import ipaddress
import logging
import re
from collections.abc import Collection
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from mahjong_host.live.errors import LiveError, LiveFault
from mahjong_host.web.messages import refusal
from mahjong_textio.quoting import quote

FRAMING: Final = "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"

_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        f"img-src 'self' data:; {FRAMING}"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LINK_IN_PATH: Final = re.compile(r"(?<=/table/)[^/?\s\"']+")


class Gate:
    """ASGI middleware. Starlette's own check of ``Host`` cannot admit every IP address."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, {"localhost", *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (cause := self._objection(Headers(scope=scope))):
            body = refusal(LiveError(LiveFault.FORBIDDEN, cause))
            app = JSONResponse(body, 403) if scope["type"] == "http" else WebSocketClose(1008)
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return f"this server does not answer to the name {quote(host)}; see --allow-host"
        # A browser names the site whose page is asking. A program names none.
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return "another site's page may not use this server"
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this server, but it cannot pose as an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._hosts or ipaddress.ip_address(name) is not None
        except ValueError:
            return False


def keep_links_out_of_logs() -> None:
    """Uvicorn logs the path of each request and socket, and a seat's path is its password."""
    for name in ("uvicorn.access", "uvicorn.error"):
        logging.getLogger(name).addFilter(_hide_links)


def _hide_links(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(
            _LINK_IN_PATH.sub("...", value) if isinstance(value, str) else value
            for value in record.args
        )
    return True
