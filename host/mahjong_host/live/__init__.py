"""Tables on an event loop: their clocks and bots run by themselves, and viewers subscribe."""

from mahjong_host.live.errors import LiveError, LiveFault
from mahjong_host.live.limits import Limits
from mahjong_host.live.table import LiveTable
from mahjong_host.live.tables import LiveTables
from mahjong_host.live.updates import Presence, Seat, Update

__all__ = [
    "Limits",
    "LiveError",
    "LiveFault",
    "LiveTable",
    "LiveTables",
    "Presence",
    "Seat",
    "Update",
]
