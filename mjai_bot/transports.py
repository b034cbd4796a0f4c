"""Lines in and out: standard input and output, or a TCP connection to an Mjai server."""

import json
import re
import socket
from collections.abc import Callable, Iterable, Iterator
from typing import Final, NamedTuple
from urllib.parse import unquote, urlsplit

from mahjong_textio.files import split_lines
from mjai_bot.bot import Bot
from mjai_bot.errors import MjaiError
from mjai_bot.protocol import Message, as_message, decode

CHUNK: Final = 1 << 16
_CONNECT_SECONDS: Final = 30
_PASS: Final = {"type": "none"}
_ENDS_BLANK: Final = re.compile(rb"\n[ \t\r]*\n\Z")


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


def serve_stdio(bot: Bot, chunks: Iterable[bytes], send: Callable[[str], object]) -> None:
    """Answer an object only when there is a decision, and an array always, until the input ends."""
    for where, value in _values(chunks, "standard input"):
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
            for where, value in _values(iter(lambda: link.recv(CHUNK), b""), name):
                reply = _react(bot, value, where)
                if isinstance(value, dict) and value["type"] == "end_game":
                    return
                link.sendall(json.dumps(reply or _PASS).encode() + b"\n")
    except (OSError, UnicodeError) as error:  # the latter for a host name that cannot be one
        raise MjaiError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def _react(bot: Bot, value: object, where: str) -> Message | None:
    try:
        return bot.react(value if isinstance(value, list) else as_message(value))
    except MjaiError as error:
        raise MjaiError(f"{where}: {error}") from error


def _values(chunks: Iterable[bytes], name: str) -> Iterator[tuple[str, object]]:
    """Each line's place and JSON. The protocol has no blank lines, which `split_lines` skips."""
    tail = b"\n"

    def watched() -> Iterator[bytes]:
        nonlocal tail
        for chunk in chunks:
            tail = (tail + chunk)[-256:]
            yield chunk

    done = 0
    for number, line in split_lines(watched(), name):
        if number > done + 1:
            break
        done = number
        where = f"{name}, line {number}"
        try:
            value = decode(line)
        except MjaiError as error:
            raise MjaiError(f"{where}: {error}") from error
        yield where, value
    else:
        if not _ENDS_BLANK.search(tail):
            return
    raise MjaiError(f"{name}, line {done + 1}: blank or a comment, where Mjai has a JSON message")
