"""What a table and its journal refuse, and why."""

from enum import StrEnum

from mahjong_spi import CodedError
from mahjong_textio.quoting import quote


class TableFault(StrEnum):
    """The contract's violation codes, and the table's own."""

    UNKNOWN_PLAYER = "unknown_player"
    MATCH_OVER = "match_over"
    STALE = "stale"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_OFFERED = "not_offered"
    BAD_TOKEN = "bad_token"
    """It was not issued to this player in this match."""
    MATCH_RUNNING = "match_running"
    NO_HISTORY = "no_history"
    """The events asked for are older than the snapshot that the table was restored from."""


class JournalFault(StrEnum):
    UNKNOWN_MATCH = "unknown_match"
    MATCH_EXISTS = "match_exists"
    LOCKED = "locked"
    DISK_FULL = "disk_full"
    NOT_A_JOURNAL = "not_a_journal"
    NEWER_JOURNAL = "newer_journal"
    ALTERED = "altered"
    """Its hashes, signatures or moves do not check out."""
    WRONG_KEY = "wrong_key"
    """The user's own key is missing, or the journal's other servers sign with another."""
    MATCH_RUNNING = "match_running"
    UNAVAILABLE = "unavailable"
    """Any other failure to open, read or write it."""


class TableError(CodedError):
    """The table refused a request, and nothing changed. The message is safe to show the player."""

    code: TableFault


class JournalError(CodedError):
    """The journal could not be used. Every acknowledged move is still in it, unless ``ALTERED``."""

    code: JournalFault


def check_type(value: object, kind: type) -> None:
    """For arguments that are easily confused with a path or a name, and would fail much later."""
    if not isinstance(value, kind):
        # A string here may be a database's URL, with its password.
        given = "a string" if isinstance(value, str) else quote(value)
        raise TypeError(f"expected a {kind.__name__}, not {given}")
