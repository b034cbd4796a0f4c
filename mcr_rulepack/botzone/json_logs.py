"""Botzone's match logs: JSON arrays in which the judge's entries alternate with the bots'."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Final, Generic, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import astuple

from mahjong_textio.json_files import JsonError, ShapeError, convert, decode_json
from mcr_rulepack.botzone.log import (
    DEALT,
    MAX_STEPS,
    PASS,
    SEATS,
    TILES,
    Log,
    LogError,
    Reply,
    Step,
)
from mcr_rulepack.notation import quote
from mcr_rulepack.tiles import Tile, Wind

MAX_SIZE: Final = 16 << 20
"""Of one log, in characters. Bots may add a kilobyte of debug text to each reply."""

_T = TypeVar("_T")
# The closing quote is optional, so that a broken line is still scanned only once.
_STRING: Final = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
# An escaped backslash or a whole surrogate pair, as group 1; or else half of a pair.
_ESCAPE: Final = re.compile(r"\\(?i:(\\|ud[89ab]..\\ud[c-f]..)|ud[89a-f]..)")
_NOT_DUPLICATE: Final = "only the duplicate hand can be checked, and this game has flowers"


class _BySeat(Struct, Generic[_T], rename={"east": "0", "south": "1", "west": "2", "north": "3"}):
    east: _T
    south: _T
    west: _T
    north: _T


class _Output(Struct):
    display: dict[str, object]
    content: _BySeat[object]


class _Judged(Struct):
    output: _Output


class _Display(Struct):
    action: str


class _Start(Struct):
    quan: Annotated[int, Meta(ge=0, le=3)]


class _Deal(Struct):
    hand: tuple[list[str], list[str], list[str], list[str]]


class _Answer(Struct):
    response: object = None
    """A bot may reply with any JSON; that is its foul, and no fault of the log."""
    verdict: str = "OK"

    def reply(self) -> Reply:
        return Reply(self.response if isinstance(self.response, str) else "", self.verdict)


class _Answers(_BySeat[_Answer]):
    """A class, whose layout msgspec keeps, where it would work an alias out at every call."""


_PASSED: Final = _Answer("PASS")


def scan_json(lines: Iterable[tuple[int, str]], file: str) -> Iterator[Log | LogError]:
    """Read logs that take one line each, or many. A damaged one spoils only itself."""
    pending: list[tuple[int, str]] = []
    depth = size = 0
    for number, line in lines:
        whole = '"INIT"' in line and '"DEAL"' in line
        if whole and pending and line[0] in "[{" and not _is_next_item(pending):
            yield from _decode(pending, file)
            pending = []
        if not pending:
            depth = size = 0
        pending.append((number, line))
        size += len(line)
        if size > MAX_SIZE:
            yield LogError(f"a log is at most {MAX_SIZE:,} characters", file, pending[0][0])
            return
        if not whole or len(pending) > 1:
            depth += opened(line)
        if depth <= 0:
            yield from _decode(pending, file)
            pending = []
    if pending:
        yield from _decode(pending, file)


def _is_next_item(pending: list[tuple[int, str]]) -> bool:
    """Whether a log on one line goes on with an array of such, rather than follows damage."""
    return pending[0][1] == "[" and (len(pending) == 1 or '"DEAL"' in pending[1][1])


def opened(line: str) -> int:
    bare = _STRING.sub("", line)
    return bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")


def _decode(lines: list[tuple[int, str]], file: str) -> Iterator[Log | LogError]:
    line = lines[0][0]
    text = "\n".join([each for _, each in lines])
    try:
        value = decode_json(_without_half_characters(text))
    except JsonError as error:
        yield LogError(str(error), file, lines[error.line - 1][0] if error.line else line)
        return
    several = isinstance(value, list) and value and all(map(_is_log, value))
    for each in value if several else [value]:
        try:
            yield log_from_json(each)._replace(file=file, line=line)
        except LogError as error:
            yield LogError(error.cause, file, line)


def _without_half_characters(text: str) -> str:
    """Debug text that was cut at a length may end in half a character, which msgspec refuses."""
    return _ESCAPE.sub(lambda found: found[0] if found[1] else r"\ufffd", text)


def _is_log(value: object) -> bool:
    return isinstance(value, list) or (isinstance(value, dict) and "log" in value)


def log_from_json(value: object) -> Log:
    """Read one decoded log: the array of entries, or a match object that has it under ``log``."""
    match = None
    if isinstance(value, dict) and "log" in value:
        match, value = value.get("_id"), value["log"]
    if not isinstance(value, list):
        raise LogError(f"a match log is an array of entries, not {quote(value)}")
    if len(value) > 2 * MAX_STEPS:
        raise LogError(f"{len(value)} entries are more than any hand has")
    steps = tuple(_step(value, index) for index in range(0, len(value), 2))
    if not steps or steps[0].display["action"] != "INIT":
        raise LogError("a match log begins with the judge's INIT entry")
    prevalent = _shaped(steps[0].display, _Start, 0, "the prevalent wind").quan
    # A bot that fails on its first request ends the hand before the deal.
    has_deal = len(steps) > 1 and steps[1].display["action"] == "DEAL"
    dealt = _dealt(steps[1].display) if has_deal else ((),) * len(SEATS)
    return Log(Wind(prevalent), dealt, steps, match=match if isinstance(match, str) else None)


def _shaped(value: object, shape: type[_T], index: int, what: str) -> _T:
    try:
        return convert(value, shape)
    except ShapeError as error:
        raise LogError(f"entry {index}: expected {what} ({error})") from None


def _step(entries: list[Any], index: int) -> Step:
    output = _shaped(entries[index], _Judged, index, "the judge's output").output
    if _shaped(output.display, _Display, index, "an action").action == "BUHUA":
        raise LogError(_NOT_DUPLICATE)
    replies = _replies(entries[index + 1], index + 1) if index + 1 < len(entries) else None
    return Step(f"entry {index}", output.display, astuple(output.content), replies)


def _replies(entry: object, index: int) -> tuple[Reply, ...]:
    answers = astuple(_shaped(entry, _Answers, index, "a reply from each player"))
    return tuple([PASS if answer == _PASSED else answer.reply() for answer in answers])


def _dealt(display: object) -> tuple[tuple[Tile, ...], ...]:
    hands = _shaped(display, _Deal, 2, "four hands").hand
    for seat, hand in enumerate(hands):
        for code in hand:
            if code.startswith("H"):
                raise LogError(_NOT_DUPLICATE)
            if code not in TILES:
                raise LogError(f"entry 2: {quote(code)} is not a tile")
        if len(hand) != DEALT:
            raise LogError(f"entry 2: player {seat} is not dealt {DEALT} tiles")
    return tuple(tuple(TILES[code] for code in hand) for hand in hands)
