"""Botzone's match logs: JSON arrays in which the judge's entries alternate with the bots'."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, Final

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

_KEYS: Final = tuple(map(str, SEATS))
# The closing quote is optional, so that a broken line is still scanned only once.
_STRING: Final = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_NOT_DUPLICATE: Final = "only the duplicate hand can be checked, and this game has flowers"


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
        value = json.loads(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            cause = "the JSON is cut short"
        else:
            line = lines[error.lineno - 1][0]
            cause = f"not valid JSON at {quote(text[error.pos :][:30])}: {error.msg}"
        yield LogError(cause, file, line)
        return
    except (ValueError, RecursionError):
        yield LogError("the JSON is nested too deeply, or has too long a number", file, line)
        return
    several = isinstance(value, list) and value and all(map(_is_log, value))
    for each in value if several else [value]:
        try:
            yield log_from_json(each)._replace(file=file, line=line)
        except LogError as error:
            yield LogError(error.cause, file, line)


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
    prevalent = steps[0].display.get("quan")
    if type(prevalent) is not int or prevalent not in SEATS:
        raise LogError(f"entry 0: the prevalent wind (quan) is 0 to 3, not {quote(prevalent)}")
    # A bot that fails on its first request ends the hand before the deal.
    has_deal = len(steps) > 1 and steps[1].display["action"] == "DEAL"
    dealt = _dealt(steps[1].display.get("hand")) if has_deal else ((),) * len(SEATS)
    return Log(Wind(prevalent), dealt, steps, match=match if isinstance(match, str) else None)


def _step(entries: list[Any], index: int) -> Step:
    try:
        output = entries[index]["output"]
        display = output["display"]
        content = tuple([output["content"][key] for key in _KEYS])
        action = display["action"]
    except (KeyError, TypeError):
        raise LogError(
            f"entry {index}: expected the judge's output, with four requests and a display"
        ) from None
    if not isinstance(action, str):
        raise LogError(f"entry {index}: {quote(action)} is not an action")
    if action == "BUHUA":
        raise LogError(_NOT_DUPLICATE)
    replies = _replies(entries[index + 1], index + 1) if index + 1 < len(entries) else None
    return Step(f"entry {index}", display, content, replies)


def _replies(entry: Any, index: int) -> tuple[Reply, ...]:
    replies = []
    for key in _KEYS:
        try:
            response, verdict = entry[key].get("response"), entry[key].get("verdict", "OK")
        except (KeyError, TypeError, AttributeError):
            raise LogError(f"entry {index}: expected a reply from player {key}") from None
        if response == "PASS" and verdict == "OK":
            replies.append(PASS)
            continue
        if not isinstance(verdict, str):
            raise LogError(f"entry {index}: {quote(verdict)} is not a verdict")
        # A bot may reply with any JSON; that is its foul, and no fault of the log.
        replies.append(Reply(response if isinstance(response, str) else "", verdict))
    return tuple(replies)


def _dealt(hands: object) -> tuple[tuple[Tile, ...], ...]:
    if not isinstance(hands, list) or len(hands) != len(SEATS):
        raise LogError("entry 2: the deal shows four hands")
    for seat, hand in enumerate(hands):
        for code in hand if isinstance(hand, list) else ():
            if isinstance(code, str) and code.startswith("H"):
                raise LogError(_NOT_DUPLICATE)
            if not isinstance(code, str) or code not in TILES:
                raise LogError(f"entry 2: {quote(code)} is not a tile")
        if not isinstance(hand, list) or len(hand) != DEALT:
            raise LogError(f"entry 2: player {seat} is not dealt {DEALT} tiles")
    return tuple(tuple(TILES[code] for code in hand) for hand in hands)
