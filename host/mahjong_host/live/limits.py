"""How much a server takes on. docs/web.md says what happens at each limit."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """Each is for one process. Times are in seconds."""

    tables: int = 1000
    """Tables in memory."""
    sockets: int = 5000
    per_seat: int = 8
    """Subscriptions to one seat."""
    spectators: int = 200
    """Spectators' subscriptions to one table."""
    message_bytes: int = 4096
    """A message on a socket, or the body of a request."""
    messages: int = 40
    """Messages that make no move, which a socket may send at once."""
    messages_per_second: float = 5.0
    catch_ups: int = 10
    """Catch-ups that replay moves, which one seat or one table's spectators may have at once."""
    catch_ups_per_second: float = 0.5
    stall: float = 10.0
    """How long a client may leave a message unread, or a request unfinished."""
    away: float = 30.0
    """How long a person may be without a connection before a bot stands in."""
    idle: float = 300.0
    """How long a table that nobody uses stays in memory."""


class Allowance:
    """A token bucket: so many uses at once, and so many more each second."""

    __slots__ = ("_burst", "_interval", "_refilled")

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._interval = burst, 1 / per_second
        self._refilled = 0.0

    def take(self, now: float) -> float:
        """Use one and give 0; or, if none is left, give the seconds until one is."""
        refilled = max(self._refilled, now) + self._interval
        wait = refilled - now - self._burst * self._interval
        if wait > 0.001:
            return wait
        self._refilled = refilled
        return 0.0
