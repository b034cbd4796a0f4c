"""Botzone's match logs: JSON arrays in which the judge's entries alternate with the bots'."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Final, Generic, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import astuple

from mahjong_textio.json_files import JsonError, ShapeError, convert, decode_json
from mahjong_textio.json_values import MAX_LINES, Lines, OversizeError, split_values, text_of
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
# An escaped backslash or a whole surrogate pair, as group 1; or else half of a pair.
_ESCAPE: Final = re.compile(r"\\(?i:(\\|ud[89ab]..\\ud[c-f]..)|ud[89a-f]..)")
_EXCERPT: Final = re.compile(r"(?<=[0-9]), .*:(?=[^:]*$)")
_KEYS: Final = frozenset({"log", "logs"})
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


def scan_json(lines: Iterable[tuple[int, str]], file: str) -> Iterator[tuple[int, Any] | LogError]:
    """Decode values that take one line each, or many. A damaged one spoils only itself."""
    try:
        for value in split_values(lines, MAX_SIZE, is_whole=_is_whole, starts_anew=_starts_anew):
            yield _decode(value, file)
    except OversizeError as error:
        cause = f"a log is at most {MAX_SIZE:,} characters, on {MAX_LINES:,} lines"
        yield LogError(cause, file, error.line)


def _is_whole(line: str) -> bool:
    return '"INIT"' in line and '"DEAL"' in line


def _starts_anew(line: str, pending: Lines) -> bool:
    """Whether a line is a value of its own after a damaged one, rather than part of an array."""
    first = pending[0][1]
    if _is_whole(line):
        in_array = first == "[" and (len(pending) == 1 or '"DEAL"' in pending[1][1])
        return line[0] in "[{" and not in_array
    # In a file with an object on each line, all begin with the same key.
    return len(pending) == 1 and line[0] + line[-1] == "{}" and line[:5] == first[:5]


def _decode(lines: Lines, file: str) -> tuple[int, Any] | LogError:
    text = text_of(lines)
    try:
        return lines[0][0], decode_json(_without_half_characters(text))
    except JsonError as error:
        # A Botzone log is safe to quote. Other sites' hold their players' accounts and addresses.
        cause = str(error) if '"output"' in text else _EXCERPT.sub(":", str(error))
        return LogError(cause, file, lines[(error.line or 1) - 1][0])


def logs_in(
    value: object, file: str, line: int, read: Callable[[object, str, int], _T]
) -> Iterator[_T | LogError]:
    """What ``read`` makes of a decoded log, or of each in an array of them."""
    several = isinstance(value, list) and 2 * sum(map(_is_log, value)) > len(value)
    for each in value if isinstance(value, list) and several else [value]:
        try:
            yield read(each, file, line)
        except LogError as error:
            yield LogError(error.cause, file, line)


def _without_half_characters(text: str) -> str:
    """Debug text that was cut at a length may end in half a character, which msgspec refuses."""
    return _ESCAPE.sub(lambda found: found[0] if found[1] else r"\ufffd", text)


def _is_log(value: object) -> bool:
    return isinstance(value, list) or (isinstance(value, dict) and bool(_KEYS & value.keys()))


def log_from_json(value: object) -> Log:
    """Read one decoded log: the array of entries, or a match with it under ``log`` or ``logs``."""
    match = None
    if isinstance(value, dict) and _is_log(value):
        match, value = value.get("_id"), value.get("log", value.get("logs"))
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
