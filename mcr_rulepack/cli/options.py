"""Arguments and options that several commands take."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Final, TypeVar

import click

from mahjong_core.tiles import FLOWERS, Tile
from mcr_rulepack.errors import McrError
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import parse_tiles, parse_wind, quote

_Command = TypeVar("_Command", bound=Callable[..., Any])


def wind_option(name: str, text: str) -> Callable[[Any], Any]:
    # click turns the ValueError of a plain function into a usage error.
    return click.option(name, type=parse_wind, metavar="E|S|W|N", help=text)


hand_argument: Final = click.argument("words", metavar="HAND", nargs=-1)
"""Gives ``words``, for ``read_hand``: a hand with spaces needs no quotes."""

json_option: Final = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

batch_option: Final = click.option(
    "--batch",
    metavar="FILE",
    help="Read hands from FILE (- for stdin), as text or JSON objects, one a line; implies --json.",
)

rules_option: Final = click.option(
    "--rules",
    type=click.Choice(["green-book", "botzone"], case_sensitive=False),
    default="green-book",
    show_default=True,
    help="The scoring profile.",
)

seen_option: Final = click.option(
    "--seen",
    metavar="TILES",
    multiple=True,
    help="Tiles on view outside the hand: discards and others' melds. May be repeated.",
)

_FLAGS: Final = {
    "self_draw": "The winning tile was drawn, not claimed.",
    "last_of_kind": "The other three copies of the winning tile are on view.",
    "last_of_wall": "The winning tile is the last of the wall, or the discard after it.",
    "kong": "Won on a kong's replacement (with --self-draw), or by robbing a kong.",
}
_CONTEXT_OPTIONS: Final = {
    "seat": wind_option("--seat", "The seat wind.  [default: E]"),
    "prevalent": wind_option("--prevalent", "The prevalent wind.  [default: E]"),
    "flowers": click.option(
        "--flowers", type=click.IntRange(0, FLOWERS), metavar="N", help="Flowers set aside."
    ),
    **{
        field: click.option(f"--{field.replace('_', '-')}", is_flag=True, default=None, help=text)
        for field, text in _FLAGS.items()
    },
}


def context_options(*fields: str) -> Callable[[_Command], _Command]:
    """Options for these fields of ``Context``, or for all. Take them as ``**context``."""

    def decorate(command: _Command) -> _Command:
        for field in reversed(fields or tuple(_CONTEXT_OPTIONS)):
            command = _CONTEXT_OPTIONS[field](command)
        return command

    return decorate


def apply_context(hand: Hand, context: Mapping[str, object]) -> Hand:
    """Options that were given override what the hand's own text says."""
    changes = {field: value for field, value in context.items() if value is not None}
    return hand.with_context(**changes) if changes else hand


def read_hand(words: Sequence[str], context: Mapping[str, object] | None = None) -> Hand:
    if not words:
        raise click.UsageError("Missing argument 'HAND'.")
    return apply_context(Hand.parse(" ".join(words)), context or {})


def read_seen(texts: Sequence[str]) -> list[Tile]:
    return [tile for text in texts if text.strip() for tile in parse_tiles(text)]


def refuse_hand_with_batch(words: Sequence[str]) -> None:
    if words:
        raise click.UsageError("Give a HAND or --batch, not both.")


@contextmanager
def naming(words: Sequence[str], wrong_count_hint: str = "") -> Iterator[None]:
    """Say which input was refused, when the refusal comes after reading it."""
    try:
        yield
    except McrError as error:
        hint = f"; {wrong_count_hint}" if wrong_count_hint and error.code == "tile_count" else ""
        raise McrError(error.code, f"{quote(' '.join(words))}: {error}{hint}") from error
