"""How far some concealed tiles are from a complete hand, and which tiles bring them nearer."""

from mahjong_core.shanten.forms import regular_shanten
from mahjong_core.shanten.riichi import riichi_shanten, riichi_useful
from mahjong_core.shanten.targets import Target, regular_targets

__all__ = ["Target", "regular_shanten", "regular_targets", "riichi_shanten", "riichi_useful"]
