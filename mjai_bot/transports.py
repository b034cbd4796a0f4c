"""Lines in and out: standard input and output, or a TCP connection to an Mjai server."""

import json
import socket
from collections.abc import Callable, Iterable, Iterator
from typing import Final, NamedTuple
from urllib.parse import unquote, urlsplit

from mahjong_textio.files import split_lines
from mjai_bot.bot import Bot
from mjai_bot.errors import MjaiError, located
from mjai_bot.protocol import Json, decode

CHUNK: Final = 1 << 16
_CONNECT_SECONDS: Final = 30
_PASS: Final = {"type": "none"}


class Address(NamedTuple):
    host: str
    port: int
    room: str

    @staticmethod
    def parse(url: str) -> "Address":
        """Read ``mjsonp://host:port/room``. Raises `ValueError`, saying what is wrong."""
        parts = urlsplit(url)
        room = parts.path.removeprefix("/")
        if parts.scheme != "mjsonp":
            raise ValueError("it does not begin with mjsonp://")
        if not parts.hostname:
            raise ValueError("it has no host")
        if not parts.port:
            raise ValueError("it has no port")
        if not room or "/" in room:
            raise ValueError("it needs one room after the port")
        return Address(parts.hostname, parts.port, unquote(room))


def serve_stdio(
    bot: Bot, chunks: Iterable[bytes], send: Callable[[str], object], encoding: str | None = None
) -> None:
    """Answer an object only when there is a decision, and an array always, until the input ends."""
    for where, value in _values(chunks, "standard input", encoding):
        if isinstance(value, list):
            send(json.dumps(_react(bot, value, where) or _PASS))
        elif reply := _react(bot, value, where):
            send(json.dumps(reply))


def serve_tcp(bot: Bot, address: Address) -> None:
    """Answer every message with one line, and leave at end_game without answering it."""
    name = f"{address.host}:{address.port}"
    try:
        with socket.create_connection((address.host, address.port), _CONNECT_SECONDS) as link:
            link.settimeout(None)  # the other seats may take any time to fill
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for where, value in _values(iter(lambda: link.recv(CHUNK), b""), name, "utf-8"):
                reply = _react(bot, value, where)
                if isinstance(value, dict) and value["type"] == "end_game":
                    return
                link.sendall(json.dumps(reply or _PASS).encode() + b"\n")
    except (OSError, UnicodeError) as error:  # the latter for a host name that cannot be one
        raise MjaiError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def _react(bot: Bot, value: Json | list[Json], where: str) -> Json | None:
    with located(where):
        return bot.react(value)


def _values(
    chunks: Iterable[bytes], name: str, encoding: str | None
) -> Iterator[tuple[str, Json | list[Json]]]:
    """Each line's place and JSON. Blank lines may end the input, but the protocol has no others."""
    for due, (number, line) in enumerate(split_lines(chunks, name, encoding=encoding), 1):
        where = f"{name}, line {due}"
        with located(where):
            if number > due:
                raise MjaiError("blank or a comment, where Mjai has a JSON message")
            value = decode(line)
        yield where, value
