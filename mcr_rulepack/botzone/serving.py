"""Botzone's three ways of framing requests: JSON, simple text, and keep-running with either."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import Annotated, Final, TextIO

from msgspec import Meta, Struct

from mahjong_textio.files import read_lines
from mahjong_textio.json_files import JsonError, decode_json
from mahjong_textio.json_values import OversizeError, split_values
from mcr_rulepack.bots import Bot
from mcr_rulepack.botzone.log import MAX_STEPS
from mcr_rulepack.botzone.replies import KEEP_RUNNING
from mcr_rulepack.botzone.responder import Responder
from mcr_rulepack.botzone.tracker import ProtocolError
from mcr_rulepack.notation import quote

MAX_INPUT: Final = 4 << 20
"""Of one turn. ``data`` and ``globaldata`` may each be 100 KB, before JSON's escapes."""
_MAX_DEBUG: Final = 1000


class _Turn(Struct):
    requests: Annotated[list[str], Meta(min_length=1, max_length=MAX_STEPS)]
    responses: object = None


def serve(
    bot: Bot,
    *,
    seed: int = 0,
    keep_running: bool = False,
    debug: bool = False,
    lines: Iterable[str] | None = None,
    output: TextIO | None = None,
    encoding: str | None = None,
) -> None:
    """Be a Botzone program: answer one turn, or with ``keep_running`` all until the input ends.

    ``debug`` sends the bot's reasons along. ``lines`` and ``output`` replace stdin and stdout.
    """
    if lines is None:
        lines = (text for _, text in read_lines("-", encoding=encoding, max_length=MAX_INPUT))
    rest = filter(None, map(str.strip, lines))
    line = next(rest, None)
    if line is None:
        raise ProtocolError("the input is empty: expected Botzone's JSON, or a turn number")
    as_json = line[0] in '{["'
    responder = Responder(bot, seed)
    while line is not None:
        requests, replies = _turn(line, rest)
        for request, reply in zip_longest(
            requests[:-1], replies[: len(requests) - 1], fillvalue=""
        ):
            responder.recall(request, reply)
        reply = responder.reply(requests[-1])
        reasons = " ".join(" ".join(responder.reasons).split())[:_MAX_DEBUG] if debug else ""
        if as_json:
            answer = [json.dumps({"response": reply} | ({"debug": reasons} if reasons else {}))]
        else:
            answer = [reply, reasons] if reasons else [reply]
        print(
            *answer, *[KEEP_RUNNING] * keep_running, sep="\n", file=output or sys.stdout, flush=True
        )
        if not keep_running:
            return
        whole_text = line.isdecimal()
        line = next(rest, None)
        for _ in range(2 * whole_text):  # data and globaldata, which were not waited for
            if (
                line is not None
                and line[:2] not in ("0 ", "1 ", "2 ", "3 ")
                and not line.isdecimal()
            ):
                line = next(rest, None)


def _turn(line: str, rest: Iterator[str]) -> tuple[list[str], list[str]]:
    """The requests that begin at this line, and the replies to all but the last."""
    if line[0] in '{["':
        return _json_turn(line, rest)
    if not line.isdecimal():
        return [line], []
    if len(line) > 3 or not 1 <= int(line) <= MAX_STEPS:
        raise ProtocolError(f"a turn number is 1 to {MAX_STEPS}, not {quote(line)}")
    due = 2 * int(line) - 1
    transcript = list(islice(rest, due))
    if len(transcript) < due:
        raise ProtocolError(
            f"turn {line} has {due} lines, but the input ends after {len(transcript)}"
        )
    return transcript[::2], transcript[1::2]


def _json_turn(line: str, rest: Iterator[str]) -> tuple[list[str], list[str]]:
    text = _indented(rest) if line == "{" else line
    try:
        turn = decode_json(text, str | _Turn)
    except JsonError as error:
        raise ProtocolError(f"{quote(text)}: {error}") from None
    if isinstance(turn, str):
        return [turn], []
    return turn.requests, list(map(str, turn.responses)) if isinstance(turn.responses, list) else []


def _indented(rest: Iterator[str]) -> str:
    """An object that a person has spread over many lines, read no further than its end."""
    try:
        lines = next(split_values(enumerate(chain(["{"], rest)), MAX_INPUT))
    except OversizeError:
        raise ProtocolError(f"a turn's input is at most {MAX_INPUT:,} characters") from None
    return " ".join([line for _, line in lines])
