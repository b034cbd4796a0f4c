"""The messages that a client gets: those of a game, and the two about the connection."""

from typing import Any, TypeAlias

from mahjong_textio.json_files import JsonError, convert, decode_json
from mjai_bot.errors import MjaiError
from riichi_rulepack.mjai import AnyMessage, Message

Json: TypeAlias = dict[str, Any]
"""A message or a reply as it is on the wire."""


class Hello(Message, tag="hello"):
    pass


class ServerError(Message, tag="error"):
    message: object = None


_RECEIVED = Hello | ServerError | AnyMessage


def decode(line: str) -> Json | list[Json]:
    """A line, which holds one message or an array of them."""
    try:
        value: Json | list[Json] = decode_json(line, Json | list[Json])
    except JsonError as error:
        raise MjaiError(str(error)) from None
    return value


def read(value: object) -> Message:
    try:
        message: Message = convert(value, _RECEIVED)
    except JsonError as error:
        raise MjaiError(str(error)) from None
    return message


def type_of(message: Message) -> str:
    return str(message.__struct_config__.tag)
