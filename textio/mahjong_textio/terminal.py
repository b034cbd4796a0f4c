"""Output that a terminal shows as text, whoever wrote it."""

import json
from collections.abc import Iterable

import click


def printable(text: str) -> str:
    """Spell out control and direction characters, which could otherwise drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def echo_lines(lines: Iterable[str], *, err: bool = False) -> None:
    click.echo("\n".join(lines), err=err)


def echo_json(value: object) -> None:
    """Print one line of JSON. It is ASCII, so that it survives any locale."""
    click.echo(json.dumps(value))
