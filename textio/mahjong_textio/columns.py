"""Text that lines up in a terminal, where a Chinese character takes two cells.

rich would do this, but takes longer to import than the calculator's commands take to run.
"""

from collections.abc import Sequence
from unicodedata import category, east_asian_width


def cells(text: str) -> int:
    """How wide text without colours is."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Me"))


def chopped(text: str, width: int) -> list[str]:
    """Text in pieces of at most ``width`` cells."""
    pieces = [""]
    for character in text:
        if cells(pieces[-1] + character) > width:
            pieces.append("")
        pieces[-1] += character
    return pieces


def columns(rows: Sequence[Sequence[object]], alignments: str, indent: int = 0) -> list[str]:
    """A line for each row, with each column to the left (``<``) or the right (``>``)."""
    texts = [[str(item) for item in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*texts, strict=True)]
    lines = []
    for row in texts:
        padded = [
            format(text, f"{side}{width - cells(text) + len(text)}")
            for text, side, width in zip(row, alignments, widths, strict=True)
        ]
        lines.append((" " * indent + "  ".join(padded)).rstrip())
    return lines
