"""``--batch``: hands in, one a line, and exactly one line of JSON back for each."""

import json
import re
import sys
from collections.abc import Callable, Mapping
from typing import Final

import click

from mahjong_textio.files import read_lines
from mahjong_textio.json_files import JsonError, decode_json
from mcr_rulepack.cli.language import say
from mcr_rulepack.errors import McrError, NotationError
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import quote

MAX_LINE: Final = 1 << 16
"""In characters. It leaves an object room for keys that we ignore."""
_JSON: Final = re.compile(r'\{|"(?![^"]*"[\s,]*")')
"""An object or one string; several strings are tiles in quotes."""


def run_batch(
    path: str, encoding: str | None, answer: Callable[[Hand], Mapping[str, object]]
) -> None:
    """Answer each hand of a file, or of stdin for ``-``; exit with 1 if any was refused."""
    hands = refused = 0
    for number, line in read_lines(path, encoding=encoding, max_length=MAX_LINE, clip=True):
        hands += 1
        try:
            reply = answer(hand_in_line(line, encoding))
        except McrError as error:
            refused += 1
            reply = {"error": {"code": error.code, "message": say(f"line {number}: {error}")}}
        sys.stdout.write(json.dumps(reply) + "\n")
        # A program at the other end of a pipe may wait for this before it sends more.
        sys.stdout.flush()
    if refused:
        click.echo(say(f"{refused} of {hands} lines were refused"), err=True)
        raise click.exceptions.Exit(1)


def hand_in_line(line: str, encoding: str | None) -> Hand:
    """A line of ``read_lines``: a hand as text or as JSON."""
    try:
        return _read_hand(line)
    except NotationError as error:
        if encoding or line.isascii() or error.code == "too_long":
            raise
        # A few characters of GBK or Big5 can be valid in another encoding too.
        hint = "if the file says something else, name its encoding with --encoding"
        raise NotationError(error.code, f"{error}; {hint}") from None


def _read_hand(line: str) -> Hand:
    if line in ("[", "{"):
        message = f"{quote(line)} begins JSON of several lines; a batch has each hand on one line"
        raise NotationError("bad_json", message)
    is_json = _JSON.match(line)
    text = line if is_json else line.partition("#")[0]
    if len(text) > MAX_LINE:
        raise NotationError("too_long", f"longer than {MAX_LINE:,} characters")
    if not is_json:
        return Hand.parse(text.rstrip())
    try:
        value = decode_json(line)
    except JsonError as error:
        raise NotationError("bad_json", f"{quote(line)}: {error}") from None
    # Spreadsheets put quotes round a cell that has a comma, which makes it a JSON string.
    return Hand.parse(value) if isinstance(value, str) else Hand.from_json(value)
