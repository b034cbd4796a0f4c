"""The shanten tables, read from the package on first use. `generate` writes them.

Patterns of a suit that have the same `Vector` form a *class*. There are fewer than 256 classes,
even of several suits together, so each is a byte. A suit's counts are cut in two to look it up: its
five upper ranks choose a row, and its four lower ranks a byte of that row. Most rows are alike and
are stored once, which is what keeps the table small.

>>> load()
>>> suit = 0o000_110_111  # 12356 of one suit
>>> one = SUITED[suit >> LOWER_BITS][suit & LOWER_MASK]
>>> VECTORS[one][4], VECTORS[MERGED[one][one]][4]  # two sets: from that suit, from two like it
(1, 0)

The file is zlib around: the header; ``VECTORS``; ``MERGED``; ``DISTANCES``; the distinct rows; and
the row number (two bytes, little-endian) for each entry of ``SUITED``, then of ``HONORS``.
"""

import struct
import zlib
from typing import Final

from mahjong_core.shanten.vectors import SHARES

FILE: Final = "classes.bin"
VERSION: Final = 1
HEADER: Final = struct.Struct("<3H")
"""The version, the number of classes and the number of rows."""

LOWER_RANKS: Final = 4
LOWER_BITS: Final = 3 * LOWER_RANKS
LOWER_MASK: Final = (1 << LOWER_BITS) - 1

SUITED: Final[list[bytes]] = []
"""The class of a suit, by its upper ranks and then by its lower ranks."""
HONORS: Final[list[bytes]] = []
"""The same for the honors."""
VECTORS: Final[list[bytes]] = []
"""What each class lacks, by share: see `Vector`."""
MERGED: Final[list[bytes]] = []
"""``MERGED[a][b]`` is the class of two classes together."""
DISTANCES: Final[list[list[bytes]]] = []
"""``DISTANCES[sets][a][b]`` is what two classes lack for that many sets and a pair."""


def load() -> None:
    """Fill the tables. ``DISTANCES`` comes last, so a reader that sees it has them all."""
    if DISTANCES:
        return
    from importlib.resources import files  # slow to import

    data = zlib.decompress(files("mahjong_core.shanten").joinpath(FILE).read_bytes())
    version, classes, rows = HEADER.unpack_from(data)
    if version != VERSION:
        raise RuntimeError(f"{FILE} has version {version}, not {VERSION}: reinstall mcr-rulepack")
    width = 8**LOWER_RANKS
    squares_at = HEADER.size + SHARES * classes
    rows_at = squares_at + 6 * classes * classes  # MERGED, and DISTANCES for 0 to 4 sets
    index_at = rows_at + rows * width
    squares = [data[at : at + classes] for at in range(squares_at, rows_at, classes)]
    distinct = [data[at : at + width] for at in range(rows_at, index_at, width)]
    index = struct.unpack_from(f"<{(len(data) - index_at) // 2}H", data, index_at)
    suited = 8 ** (9 - LOWER_RANKS)
    SUITED[:] = [distinct[row] for row in index[:suited]]
    HONORS[:] = [distinct[row] for row in index[suited:]]
    VECTORS[:] = [data[at : at + SHARES] for at in range(HEADER.size, squares_at, SHARES)]
    MERGED[:] = squares[:classes]
    DISTANCES[:] = [squares[at : at + classes] for at in range(classes, len(squares), classes)]
