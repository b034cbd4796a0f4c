"""The half of a live table that waits for the journal, and so runs off the loop.

Every change ends in a new ``Look``, which the loop can then read without waiting for anything.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import msgspec

from mahjong_host.live.memos import GRACE, ROLL, RUNNING, SETTINGS, STARTED, Grace, Memos, Roll
from mahjong_host.live.sights import Sight, Sights, sights_of
from mahjong_host.live.updates import Presence, Seat, Update, without_hidden_ids
from mahjong_host.live.venue import Venue
from mahjong_host.packs import LoadedPack
from mahjong_host.tables.moment import Moment, NumberedEvent
from mahjong_host.tables.table import Table
from mahjong_spi import PublicView, Results


@dataclass(frozen=True)
class Look:
    """A live table at one moment, secrets and all. Its times are on the server's clock."""

    moment: Moment
    memos: Memos
    sights: Sights
    results: Results
    connected: frozenset[int]
    """The people who have a connection to any server."""
    seats: tuple[Seat, ...]

    @property
    def public(self) -> PublicView:
        return self.sights[None].view.public

    @property
    def started(self) -> bool:
        return self.memos.started is not None

    @property
    def opened(self) -> float:
        return self.moment.opened + self.memos.waited

    @cached_property
    def asked(self) -> list[int]:
        """The players who have something to decide, which is a secret."""
        return [p for p, sight in self.sights.items() if p is not None and sight.view.offers]

    @cached_property
    def deadline(self) -> float | None:
        """When the rules close the open decision, whether or not the table is timed."""
        if self.moment.deadline is None or not self.started:
            return None
        grace = self.memos.grace
        if grace and grace.decision == self.moment.decision:
            return grace.deadline
        return self.moment.deadline + self.memos.waited

    @property
    def allowed(self) -> float:
        """The seconds that the rules give to the open decision."""
        return round((self.moment.deadline or self.moment.opened) - self.moment.opened, 3)

    def update(self, viewer: int | None, events: Iterable[NumberedEvent]) -> Update:
        sight = self.sights[viewer]
        # Within a hand, an untimed table must not show by a deadline that only bots are asked.
        shown = self.memos.settings.timed or (self.public.result and not self.asked)
        deadline = self.deadline if shown else None
        return Update(
            view=sight.scene,
            offers=sight.view.offers,
            picks=sight.picks,
            last_event=sight.view.last_event,
            seats=self.seats,
            started=self.started,
            deadline=deadline,
            allowed=None if deadline is None else self.allowed,
            results=self.results,
            events=tuple(map(without_hidden_ids, events)),
        )


class Room:
    """One match and its memos. Callers take turns, though any thread may use ``table``."""

    def __init__(
        self, venue: Venue, pack: LoadedPack, memos: Memos, make_table: Callable[..., Table]
    ) -> None:
        self._venue, self.pack, self.memos = venue, pack, memos
        self.table = make_table(clock=self._match_time)
        self._look: Look | None = None

    def look(self, *, read: bool = False) -> Look:
        moment, last = self.table.moment(read=read), self._look
        if last and last.moment.sequence == moment.sequence:
            sights, results = last.sights, last.results
        else:
            sights = sights_of(moment, last.sights if last else {})
            # Working out the results costs more with every hand, and few moves change them.
            same = last and _standing(last.sights[None]) == _standing(sights[None])
            results = last.results if last and same and not moment.finished else moment.results()
        memos, bots = self.memos, moment.bots
        connected = frozenset(memos.connected(since=self._venue.clock() - self._venue.limits.away))
        if last and last.memos is memos and (last.connected, last.moment.bots) == (connected, bots):
            seats = last.seats
        else:
            seats = tuple(
                Seat(_presence(p, bot, memos, connected), bot) for p, bot in enumerate(bots)
            )
        self._look = Look(moment, memos, sights, results, connected, seats)
        return self._look

    def read_memos(self) -> None:
        self.memos = Memos.read(self.table.match, self._venue.journal.memos(self.table.match))

    def store_settings(self) -> None:
        self._write(SETTINGS, self.memos.settings)

    def call_roll(self, connected: frozenset[int]) -> None:
        """Record who is connected to this server, and start once every person has come."""
        name, now = self._venue.name, self._venue.clock()
        before = self.memos.rolls.get(name, Roll(frozenset(), {}))
        seen = before.seen | dict.fromkeys(connected | before.connected, now)
        self._write(ROLL + name, Roll(connected, seen))
        if self.memos.started is None:
            self.read_memos()  # another server may have seated the others just now
            if not self._expected():
                self.start()

    def start(self) -> None:
        """Stop waiting. Bots stand in for those who have not come."""
        if self.memos.started is None:
            for player in self._expected():
                self.table.hand_to_bot(player)
            # First, since a table that runs unstarted is harmless, and the reverse would be stuck.
            self.set_running(True)
            self._write(STARTED, self._venue.clock())

    def set_running(self, running: bool) -> None:
        self._write(RUNNING, True if running else None)

    def extend(self, grace: Grace) -> None:
        self._write(GRACE, grace)

    def _expected(self) -> list[int]:
        return [p for p in self.memos.settings.people if self.memos.last_seen(p) is None]

    def _write(self, name: str, value: object) -> None:
        data = None if value is None else msgspec.json.encode(value)
        self._venue.journal.set_memo(self.table.match, name, data)
        stored = {**self.memos.stored, name: data}
        self.memos = Memos.read(self.table.match, {k: v for k, v in stored.items() if v})

    def _match_time(self) -> float:
        """The clock that the match is played by. It stands still until the people are seated."""
        if self.memos.started is None:
            return self.memos.settings.created
        return self._venue.clock() - self.memos.waited


def _presence(player: int, bot: str | None, memos: Memos, connected: frozenset[int]) -> Presence:
    if player not in memos.settings.people:
        return Presence.BOT
    if bot:
        return Presence.AWAY
    if player in connected:
        return Presence.HERE
    return Presence.EXPECTED if memos.last_seen(player) is None else Presence.OFFLINE


def _standing(sight: Sight) -> object:
    public = sight.view.public
    return public.hand, public.result, public.players
