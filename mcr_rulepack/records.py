"""Building named tuples on hot paths."""

from mahjong_core.tuples import make

__all__ = ["make"]
