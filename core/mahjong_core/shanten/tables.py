"""The shanten tables, read from the package on first use. `generate` writes them.

Patterns of a suit that lack the same number of tiles for every share of a hand form a *class*.
There are fewer than 256 classes, even of several suits together, so each is a byte.

The file is zlib around: the header; ``VECTORS``; ``MERGED``; ``DISTANCES``; the distinct rows; and
the row number (two bytes, little-endian) for each entry of ``SUITED``, then of ``HONORS``.
"""

import struct
import zlib
from typing import Final

FILE: Final = "classes.bin"
VERSION: Final = 1
HEADER: Final = struct.Struct("<3H")
"""The version, the number of classes and the number of rows."""
LOW_RANKS: Final = 4

SUITED: Final[list[bytes]] = []
"""``SUITED[suit >> 12][suit & 0o7777]`` is the class of a suit's packed counts."""
HONORS: Final[list[bytes]] = []
"""The same for the honors."""
VECTORS: Final[list[bytes]] = []
"""What each class lacks, by share: see `Vector`."""
MERGED: Final[list[bytes]] = []
"""``MERGED[a][b]`` is the class of two groups together."""
DISTANCES: Final[list[list[bytes]]] = []
"""``DISTANCES[sets][a][b]`` is what two groups lack for that many sets and a pair."""


def load() -> None:
    """Fill the tables. ``DISTANCES`` comes last, so a reader that sees it has them all."""
    if DISTANCES:
        return
    from importlib.resources import files  # slow to import

    data = zlib.decompress(files("mahjong_core.shanten").joinpath(FILE).read_bytes())
    version, classes, rows = HEADER.unpack_from(data)
    if version != VERSION:
        raise RuntimeError(f"{FILE} has version {version}, not {VERSION}: reinstall mcr-rulepack")
    width = 8**LOW_RANKS
    squares_at = HEADER.size + 10 * classes
    rows_at = squares_at + 6 * classes * classes
    index_at = rows_at + rows * width
    squares = [data[at : at + classes] for at in range(squares_at, rows_at, classes)]
    distinct = [data[at : at + width] for at in range(rows_at, index_at, width)]
    index = struct.unpack_from(f"<{(len(data) - index_at) // 2}H", data, index_at)
    suited = 8 ** (9 - LOW_RANKS)
    SUITED[:] = [distinct[row] for row in index[:suited]]
    HONORS[:] = [distinct[row] for row in index[suited:]]
    VECTORS[:] = [data[at : at + 10] for at in range(HEADER.size, squares_at, 10)]
    MERGED[:] = squares[:classes]
    DISTANCES[:] = [squares[at : at + classes] for at in range(classes, len(squares), classes)]
