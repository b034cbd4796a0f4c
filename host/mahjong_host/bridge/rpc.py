"""JSON-RPC 2.0, one message a line. Whatever a line holds, the next one is still served."""

import json
import logging
import math
from collections.abc import Callable, Iterator
from typing import BinaryIO, Final, TypeAlias

from mahjong_host.errors import JournalError, TableError
from mahjong_spi import PackError, RequestError, RulePackError, SnapshotError

Dispatch: TypeAlias = Callable[[str, object], object]

MAX_LINE_BYTES: Final = 2 << 20
MAX_DEPTH: Final = 16
MAX_BATCH: Final = 1000

_PARSE_ERROR: Final = -32700
_INVALID_REQUEST: Final = -32600
_INTERNAL_ERROR: Final = -32603


class UnknownMethodError(RulePackError):
    """The bridge has no method of that name."""


# The first that fits gives the number, and the word for an error that has none of its own.
_ERRORS: Final = (
    (UnknownMethodError, -32601, "unknown_method"),
    (RequestError, -32602, "invalid_params"),
    (SnapshotError, -32002, ""),
    (JournalError, -32003, ""),
    (TableError, -32001, ""),
    (PackError, -32004, "pack"),
    (RulePackError, -32000, "refused"),
)


def serve(dispatch: Dispatch, source: BinaryIO, sink: BinaryIO) -> None:
    """Answer requests in order, until the input ends."""
    for line in _lines(source):
        if reply := answer(dispatch, line):
            sink.write(reply.encode("ascii") + b"\n")
            sink.flush()


def answer(dispatch: Dispatch, line: bytes) -> str | None:
    """The reply to one line. A blank line and a notification get none."""
    if len(line) > MAX_LINE_BYTES:
        return _error(None, _INVALID_REQUEST, "oversize", f"a line is over {MAX_LINE_BYTES} bytes")
    if not line.strip():
        return None
    try:
        message = _parse(line)
    except ValueError as error:
        return _error(None, _PARSE_ERROR, "parse_error", f"not a line of JSON: {error}")
    if type(message) is not list:
        return _reply(dispatch, message)
    if not 0 < len(message) <= MAX_BATCH:
        return _invalid(None, f"a batch has 1 to {MAX_BATCH} requests")
    replies = [reply for request in message if (reply := _reply(dispatch, request))]
    return f"[{','.join(replies)}]" if replies else None


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """An oversized line is given at once, cut short, and its rest is never held in memory."""
    while line := source.readline(MAX_LINE_BYTES + 1):
        yield line.removesuffix(b"\n")
        while line and not line.endswith(b"\n"):
            line = source.readline(MAX_LINE_BYTES)


def _parse(line: bytes) -> object:
    too_deep = ValueError(f"nested more than {MAX_DEPTH} deep")
    try:
        # Not msgspec, which refuses a line with half a surrogate pair. A player can send one to
        # a host in JavaScript, which would then wait for ever for the reply to its id.
        message = json.loads(line.decode("utf-8-sig"), parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise too_deep from None
    level = [message]
    for _ in range(MAX_DEPTH + 1):
        nested = [v.values() if type(v) is dict else v for v in level if type(v) in (dict, list)]
        if not nested:
            return message
        level = [value for values in nested for value in values]
    raise too_deep


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("a number is not finite")
    # Some JSON libraries write every number with a point.
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _reply(dispatch: Dispatch, request: object) -> str | None:
    if type(request) is not dict:
        return _invalid(None, "a request is an object")
    ident, method, params = request.get("id"), request.get("method"), request.get("params")
    if ident is not None and type(ident) not in (str, int, float):
        return _invalid(None, "id is a string or a number")
    if request.get("jsonrpc") != "2.0":
        return _invalid(ident, 'a request needs "jsonrpc": "2.0"')
    if type(method) is not str:
        return _invalid(ident, "a request needs a method's name")
    try:
        result = dispatch(method, {} if params in (None, []) else params)
        reply = _dump({"jsonrpc": "2.0", "id": ident, "result": result})
    except RulePackError as error:
        if isinstance(error, PackError) and error.__cause__:  # the reply leaves out its text
            logging.getLogger(__name__).exception("%r failed", method)
        number, word = next((n, word) for kind, n, word in _ERRORS if isinstance(error, kind))
        reply = _error(ident, number, getattr(error, "code", word), str(error))
    except Exception as error:  # a bug: the other matches must go on
        logging.getLogger(__name__).exception("%r failed", method)
        # Its text might quote a hand, and a host may pass the message on.
        cause = f"{type(error).__name__}; see the standard error stream"
        reply = _error(ident, _INTERNAL_ERROR, "internal", cause)
    return reply if "id" in request else None


def _invalid(ident: object, message: str) -> str:
    return _error(ident, _INVALID_REQUEST, "invalid_request", message)


def _error(ident: object, number: int, word: str, message: str) -> str:
    error = {"code": number, "message": message, "data": {"code": word}}
    return _dump({"jsonrpc": "2.0", "id": ident, "error": error})


def _dump(reply: object) -> str:
    return json.dumps(reply, separators=(",", ":"), allow_nan=False)
