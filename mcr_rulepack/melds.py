"""Sets that a player has declared."""

from mahjong_core.melds import Meld, MeldKind

__all__ = ["Meld", "MeldKind"]
