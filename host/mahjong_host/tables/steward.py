"""The moves that a table makes by itself: its stand-ins', and timeouts by the host's clock."""

from collections.abc import Callable
from itertools import count
from typing import Final, TypeAlias

from mahjong_host.match.guard import Guard
from mahjong_host.match.history import Entry
from mahjong_host.match.referee import Position
from mahjong_host.match.terms import milliseconds
from mahjong_host.tables.ledger import Ledger
from mahjong_host.tables.moment import Moment, trusted
from mahjong_spi import SYSTEM, Choice, PackError, RequestError, encode
from mahjong_textio.quoting import quote

Clock: TypeAlias = Callable[[], float]
"""Gives the time in seconds. For a stored match it must carry on across restarts."""

_MAX_THOUGHT_BYTES: Final = 1_000_000
"""A bot's reasons and estimates, with room left for the rest of an entry."""
_SKEW_MS: Final = 1000
"""Servers' clocks may differ by this much before it is worth an entry."""


class Steward:
    """Bots think here with no lock held, and a move counts only if its decision is still open."""

    __slots__ = ("_clock", "_failed", "_ledger", "_set_back")

    def __init__(self, ledger: Ledger, clock: Clock) -> None:
        self._ledger, self._clock = ledger, clock
        self._failed: tuple[tuple[int | None, int, str], ...] = ()
        """The decision, player and name of each bot that has failed in the latest such decision."""
        self._set_back: tuple[int, int] | None = None
        """A decision's stored opening, and the earliest time at which the clock was before it."""

    def moment(self, *, read: bool = True) -> Moment:
        at, recent = self._ledger.latest(read=read)
        return Moment(self._ledger.referee, self._by_clock(at, self._now()), recent)

    def write(self, propose: Callable[[Position, int], Entry | None]) -> Entry | None:
        now = self._now()
        return self._ledger.write(lambda at: propose(at, now), now)

    def expire(self, decision: int | None) -> None:
        self.write(lambda at, now: _timeout(at, now) if decision in (None, at.decision) else None)

    def play(self, player: int, bot: str, choice: Choice, *, standing_in: bool) -> bool:
        referee = self._ledger.referee

        def move(at: Position, now: int) -> Entry | None:
            if at.decision != choice.action.decision or not referee.actions(at, player):
                return None
            if standing_in and at.bots[player] != bot:
                return None
            checked = trusted(referee, at, player, bot, choice)
            with Guard(referee.pack, f"its bot {bot} gave its reasons"):
                entry = Entry.chosen(now, player, bot, checked)
                if self._ledger.durable and len(encode(tuple(entry))) > _MAX_THOUGHT_BYTES:
                    raise OverflowError("they are too long to store")
            return entry

        written = self.write(move)
        return written is not None and written.actor == player

    def make_moves(self, max_moves: int | None, *, timeouts: bool) -> int:
        if max_moves is not None and (type(max_moves) is not int or max_moves < 0):
            raise RequestError(f"max_moves is a whole number from 0, not {quote(max_moves)}")
        failures: list[PackError] = []
        for moves in count():
            if moves == max_moves or not (self._stand_in(failures) or self._keep_time(timeouts)):
                break
        if failures:
            raise failures[0]
        return moves

    def _stand_in(self, failures: list[PackError]) -> bool:
        """Make the move of the first bot that has one to make and does not fail."""
        moment = self.moment()
        for player in moment.waiting if any(moment.bots) else ():
            bot = moment.bots[player]
            if bot is None or (moment.decision, player, bot) in self._failed:
                continue
            try:
                if self.play(player, bot, moment.hint(player), standing_in=True):
                    return True
            except (PackError, RequestError) as error:  # the latter, if the bot is no more
                same = (each for each in self._failed if each[0] == moment.decision)
                self._failed = (*same, (moment.decision, player, bot))
                failures.append(error if isinstance(error, PackError) else PackError(str(error)))
            else:
                return self._stand_in(failures)  # the table has moved on meanwhile
        return False

    def _keep_time(self, timeouts: bool) -> bool:
        """End a match that is out of time, or time out an overdue decision."""

        def due(at: Position, now: int) -> Entry | None:
            if not timeouts or at.scheduled is None:
                return None
            opened = self._by_clock(at, now).opened
            if now >= opened + at.scheduled.delay_ms:
                return _timeout(at, now)
            if at.opened > now + _SKEW_MS:  # stored, so that reopening does not begin the wait anew
                return Entry(opened, SYSTEM, at.scheduled.action.decision, None)
            return None

        written = self.write(due)
        return written is not None and written.key is not None

    def _by_clock(self, at: Position, now: int) -> Position:
        """A decision that opened in the clock's future counts from when that was first seen."""
        if now >= at.opened or at.scheduled is None:
            return at
        opened, seen = self._set_back or (at.opened, now)
        seen = min(seen, now) if opened == at.opened else now
        self._set_back = at.opened, seen
        return at._replace(opened=seen)

    def _now(self) -> int:
        return milliseconds(self._clock())


def _timeout(at: Position, now: int) -> Entry | None:
    return Entry.move(now, SYSTEM, at.scheduled.action) if at.scheduled else None
