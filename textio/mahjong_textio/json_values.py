"""Telling where each JSON value ends, in a stream of lines that may hold any number of them."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Final, TypeAlias

Lines: TypeAlias = list[tuple[int, str]]
"""Those of one value, each with its number."""

MAX_LINES: Final = 2_000_000
"""Of one value. A short line takes far more memory than its characters."""

# The closing quote is optional, so that a broken line is still scanned only once.
_STRING: Final = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


class OversizeError(ValueError):
    """The value that begins at ``line`` is too long. Where it ends is not known."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def split_values(
    lines: Iterable[tuple[int, str]],
    max_size: int,
    *,
    is_whole: Callable[[str], bool] = lambda line: False,
    starts_anew: Callable[[str, Lines], bool] = lambda line, pending: False,
) -> Iterator[Lines]:
    """The lines of each value, as soon as its brackets close. Nothing is decoded.

    A format may know better than the brackets: that a first line ``is_whole``, or that a line
    ``starts_anew`` after a damaged value.
    """
    pending: Lines = []
    depth = size = 0
    for number, line in lines:
        if pending and starts_anew(line, pending):
            yield pending
            pending = []
        if not pending:
            depth = size = 0
        pending.append((number, line))
        size += len(line)
        if size > max_size or len(pending) > MAX_LINES:
            raise OversizeError(pending[0][0])
        if len(pending) > 1 or not is_whole(line):
            depth += _opened(line)
        if depth <= 0:
            yield pending
            pending = []
    if pending:
        yield pending


def text_of(value: Lines) -> str:
    return "\n".join([line for _, line in value])


def _opened(line: str) -> int:
    """The brackets that a line opens, less those that it closes."""
    bare = _STRING.sub("", line) if '"' in line else line
    return bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")
