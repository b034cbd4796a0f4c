"""Sets that a player has declared."""

from mahjong_core.melds import Meld
from mahjong_core.melds import MeldKind

__all__ = ['Meld', 'MeldKind']
