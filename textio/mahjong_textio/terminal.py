"""Printing lines, and JSON."""

import json
from collections.abc import Iterable

import click


def echo_lines(lines: Iterable[str], *, err: bool = False) -> None:
    click.echo("\n".join(lines), err=err)


def echo_json(value: object) -> None:
    """Print one line of JSON. It is ASCII, so that it survives any locale."""
    click.echo(json.dumps(value))
