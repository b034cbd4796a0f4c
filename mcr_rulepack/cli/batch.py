"""``--batch``: hands in, one a line, and exactly one line of JSON back for each."""

import json
import sys
from collections.abc import Callable, Mapping
from typing import Final

import click

from mahjong_textio.files import read_lines
from mcr_rulepack.errors import McrError, NotationError
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import quote

MAX_LINE: Final = 1 << 16
"""In bytes. It leaves an object room for keys that we ignore."""


def run_batch(path: str, answer: Callable[[Hand], Mapping[str, object]]) -> None:
    """Answer each hand of a file, or of stdin for ``-``; exit with 1 if any was refused."""
    hands = refused = 0
    for number, line in read_lines(path, max_length=MAX_LINE, clip=True):
        hands += 1
        try:
            reply = answer(_read_hand(line))
        except McrError as error:
            refused += 1
            reply = {"error": {"code": error.code, "message": f"line {number}: {error}"}}
        sys.stdout.write(json.dumps(reply) + "\n")
        # A program at the other end of a pipe may wait for this before it sends more.
        sys.stdout.flush()
    if refused:
        click.echo(f"{refused} of {hands} lines were refused", err=True)
        raise click.exceptions.Exit(1)


def _read_hand(line: str) -> Hand:
    if line in ("[", "{"):
        message = f"{quote(line)} begins JSON of several lines; a batch has each hand on one line"
        raise NotationError("bad_json", message)
    if line[0] not in '{"':
        return Hand.parse(line.partition("#")[0].rstrip())
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        if len(line.encode()) >= MAX_LINE:
            raise NotationError("too_long", f"longer than {MAX_LINE:,} bytes") from None
        cause = (
            f"at character {error.pos + 1}: {error.msg}"
            if isinstance(error, json.JSONDecodeError)
            else "nested too deeply, or with too long a number"
        )
        raise NotationError("bad_json", f"{quote(line)} is not valid JSON, {cause}") from None
    # Spreadsheets put quotes round a cell that has a comma, which makes it a JSON string.
    return Hand.parse(value) if isinstance(value, str) else Hand.from_json(value)
