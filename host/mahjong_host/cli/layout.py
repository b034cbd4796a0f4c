"""Lines that fit 80 columns, measured in cells, of which a Chinese character takes two."""

from collections.abc import Iterable, Iterator
from typing import Final

import click

from mahjong_textio.columns import cells, chopped
from mahjong_textio.quoting import printable

WIDTH: Final = 79
_LONGEST_WORD: Final = 64


def width_of(text: str) -> int:
    return cells(click.unstyle(text))


def clipped(text: str, width: int) -> str:
    return text if cells(text) <= width else chopped(text, width - 3)[0] + "..."


def wrapped(start: str, words: Iterable[str], indent: int = 8) -> Iterator[str]:
    """Words after ``start``, going on underneath. They may be coloured."""
    line = start
    for word in words:
        if width_of(line) + 1 + width_of(word) > WIDTH:
            yield line
            line = " " * (indent - 1)
        line += f" {word}"
    yield line.rstrip()


def paragraph(text: str, indent: int = 0) -> Iterator[str]:
    """Anyone's text, made printable and wrapped."""
    words = [part for word in printable(text).split() for part in chopped(word, _LONGEST_WORD)]
    return wrapped(" " * indent + "".join(words[:1]), words[1:], indent + 2)
