"""Where version 1.0 had these, and where its pickled hands look for them."""

from mahjong_core.melds import Meld, MeldKind

__all__ = ["Meld", "MeldKind"]
