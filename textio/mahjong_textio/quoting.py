"""Showing input in a message. The contract and the packs use it, so it imports no library."""

import reprlib
from typing import Final

MAX_QUOTE: Final = 100


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 3
        self.maxother = MAX_QUOTE

    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() <= 128 else "a huge number"

    def repr_str(self, x: str, level: int) -> str:
        return repr(x[:MAX_QUOTE]) + ("..." if len(x) > MAX_QUOTE else "")


_BRIEF: Final = _Brief()


def quote(value: object) -> str:
    """Any value on one line, without control characters, and cut if it is long or deep."""
    text = _BRIEF.repr(value)
    if type(value) is not str and len(text) > MAX_QUOTE:
        text = f"{text[:MAX_QUOTE]}..."
    return printable(text)


def printable(text: str) -> str:
    """Spell out control and direction characters, which could otherwise drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
