"""What clients send, and how they are told of a refusal. It needs no extra."""

import logging
from typing import Annotated, Any, Final, TypeVar

import msgspec

from mahjong_host.errors import JournalError, JournalFault, TableError
from mahjong_host.live.errors import LiveError
from mahjong_host.live.tables import MAX_PACE
from mahjong_spi import CodedError, OptionValue, RequestError, RulePackError
from mahjong_textio.json_files import JsonError, decode_json

T = TypeVar("T")

MAX_LAST: Final = 200
_LEAST_PACE: Final = 0.2
_log: Final = logging.getLogger(__package__)


class NewTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The body of ``POST /api/tables``. It has no ``seed``, so that is refused as unknown."""

    pack: str
    players: tuple[str, ...]
    match: str | None = None
    profile: str | None = None
    options: dict[str, OptionValue] | None = None
    bots: tuple[str | None, ...] | None = None
    time_limit: float | None = None
    timed: bool = True
    hints: bool = False
    pace: Annotated[float, msgspec.Meta(ge=_LEAST_PACE, le=MAX_PACE)] | None = None


class Ask(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A message on a socket, which asks for one thing."""

    token: str | None = None
    tiles: tuple[int, ...] | None = None
    hint: bool = False
    away: bool | None = None
    start: bool = False

    def __post_init__(self) -> None:
        asked = (self.token is not None, self.hint, self.away is not None, self.start)
        if sum(asked) != 1 or (self.tiles is not None and self.token is None):
            raise ValueError("a message has one of token (with tiles), hint, away and start")


class CatchUp(msgspec.Struct, frozen=True):
    """The query of a socket's URL."""

    after: Annotated[int, msgspec.Meta(ge=0)] = 0
    last: Annotated[int, msgspec.Meta(ge=0, le=MAX_LAST)] | None = None


def read(data: str | bytes, shape: type[T]) -> T:
    try:
        return decode_json(data, shape)
    except JsonError as error:
        raise RequestError(str(error)) from None


def read_query(query: dict[str, str]) -> CatchUp:
    try:
        return msgspec.convert(query, CatchUp, strict=False)
    except msgspec.ValidationError:
        cause = f"after is the number of an event, and last a count up to {MAX_LAST}"
        raise RequestError(cause) from None


def refusal(error: RulePackError) -> dict[str, Any]:
    """For the client. A journal's and a pack's own words name files, and so go only to the log."""
    code = str(error.code) if isinstance(error, CodedError) else "pack_failed"
    if isinstance(error, RequestError):
        code, message = "bad_request", str(error)
    elif isinstance(error, TableError | LiveError):
        message = str(error)
    elif code == JournalFault.MATCH_EXISTS:
        message = "a match of that id exists already"
    else:
        _log.error("%s", error)
        what = "use its journal" if isinstance(error, JournalError) else "play this match"
        message = f"the server cannot {what} at present; its log says why"
    return {"error": {"code": code, "message": message}}
