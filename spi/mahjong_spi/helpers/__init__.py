"""Optional helpers for pack authors: what every pack would otherwise write again.

Write one hand as a `HandRules`, and `SimplePack` makes a whole pack of it. `shuffled`, `Tiles` and
`Window` also serve on their own. See docs/writing-a-pack.md.
"""

from mahjong_spi.helpers.hand_rules import HandRules
from mahjong_spi.helpers.shuffle import shuffled
from mahjong_spi.helpers.simple_pack import SimplePack
from mahjong_spi.helpers.tiles import Tiles
from mahjong_spi.helpers.window import PASS, Answer, Window

__all__ = ["PASS", "Answer", "HandRules", "SimplePack", "Tiles", "Window", "shuffled"]
