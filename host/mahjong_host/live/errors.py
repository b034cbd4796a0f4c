"""What a server of live tables refuses, beyond what a table and its journal do."""

from enum import StrEnum
from typing import Final

from mahjong_host.errors import JournalFault
from mahjong_spi import CodedError

PASSING_FAULTS: Final = (JournalFault.UNAVAILABLE, JournalFault.LOCKED, JournalFault.DISK_FULL)
"""Those after which it is worth trying again."""


class LiveFault(StrEnum):
    BAD_LINK = "bad_link"
    """The link was not issued for any table of this journal."""
    BUSY = "busy"
    """The server holds as many tables or connections as its limits allow."""
    NO_HINTS = "no_hints"
    SPECTATOR = "spectator"
    """Only a player may do that."""
    LOGIN = "login"
    """The visitor is not logged in, or not as the player of that seat."""
    FORBIDDEN = "forbidden"
    """The request names another host, or comes from another site's page."""
    TOO_BIG = "too_big"
    TOO_FAST = "too_fast"


class LiveError(CodedError):
    """The server refused a request, and nothing changed. The message is safe to show."""

    code: LiveFault
