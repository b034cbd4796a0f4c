"""How a hand was won: all that scoring needs besides the tiles."""

from typing import NamedTuple

from mahjong_core.tiles import Wind


class Context(NamedTuple):
    seat: Wind = Wind.EAST
    prevalent: Wind = Wind.EAST
    self_draw: bool = False
    last_of_kind: bool = False
    """The other three copies of the winning tile are on view."""
    last_of_wall: bool = False
    kong: bool = False
    """With ``self_draw``, a kong's replacement tile; without, a robbed kong."""
    flowers: int = 0
