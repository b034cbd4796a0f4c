"""A match's position, kept in step with its stored history.

Nothing here waits while it holds a lock. A writer works out its entry from the position that it
knows, and the store takes the entry only if nobody else has written since.

Events are not stored. The latest are at hand, and older ones come from playing the recorded
moves again from the nearest checkpoint.
"""

import threading
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Final, NamedTuple, Self

from mahjong_host.errors import TableError, TableFault
from mahjong_host.match.history import Entry, Store
from mahjong_host.match.referee import Position, Reached, Referee
from mahjong_host.packs import AnyPack
from mahjong_host.storage.journal import Journal, chain_of
from mahjong_host.storage.journal_store import JournalStore
from mahjong_host.storage.memory import MemoryStore
from mahjong_host.tables.moment import Told
from mahjong_host.tables.verified import VerifiedMatch
from mahjong_spi import Action, PackError

_CHECKPOINT_EVERY: Final = 128
_RECENT_EVENTS: Final = 24


class Latest(NamedTuple):
    at: Position
    recent: tuple[Told, ...]

    def after(self, reached: Reached) -> "Latest":
        return Latest(reached.at, (*self.recent, *_told(reached))[-_RECENT_EVENTS:])


class Ledger:
    """Everything about a table that changes. Any thread may call it."""

    __slots__ = ("_latest", "_lock", "_store", "referee")

    def __init__(self, referee: Referee, store: Store, start: Reached) -> None:
        self.referee, self._store = referee, store
        self._latest = Latest(start.at, tuple(_told(start)))
        self._lock = threading.Lock()

    @classmethod
    def begin(cls, referee: Referee, journal: Journal | None, start: Reached) -> Self:
        origin = referee.checkpoint(start.at, start.events)
        if journal is None:
            return cls(referee, MemoryStore(origin), start)
        chain = chain_of(journal, referee.terms.match)
        store = JournalStore.begin(chain, referee.terms, referee.pack.descriptor, origin)
        return cls(referee, store, start)

    @classmethod
    def open(cls, journal: Journal, match: str, pack: AnyPack | None) -> Self:
        stored = VerifiedMatch(journal, match, pack)
        at, referee = _standing(stored), stored.referee
        chain, first, last = stored.chain, stored.rows[0], stored.rows[-1]
        if at.scheduled is None and not stored.head.finished:
            chain.list_as_finished()
        store = JournalStore(chain, referee.terms, referee.pack.descriptor, first.sequence, last)
        return cls(referee, store, Reached(at))

    @property
    def durable(self) -> bool:
        return self._store.durable

    def latest(self, *, read: bool = True) -> Latest:
        """Where the match stands; if it may ``read``, with what other processes have written."""
        latest = self._latest
        if not read:
            return latest
        for entry in self._store.news(latest.at.sequence):
            latest = latest.after(self.referee.replay(latest.at, entry))
        return self._adopt(latest)

    def position(self) -> Position:
        return self.latest().at

    def write(self, propose: Callable[[Position], Entry | None], now: int) -> Entry | None:
        """Apply and store what is proposed, if anything; but first end a match that is out of time.

        Gives the last entry that it stored. An entry takes effect only once it is stored. If
        another writer got there first, the proposal is made again in the position that it left.
        """
        # The store is read only if the first try comes to nothing, which spares a move a query.
        latest, fresh, ended = self._latest, False, None
        while True:
            ending = self.referee.ending(latest.at, now)
            try:
                entry = ending or propose(latest.at)
                stored = entry is not None and self._commit(latest, entry)
            except TableError:
                if fresh:
                    raise
            else:
                if stored and ending:
                    ended = ending
                elif stored:
                    return entry
                elif entry is None and fresh:
                    return ended
            latest, fresh = self.latest(), True

    def was_played(self, player: int, action: Action) -> bool:
        """Whether the player made this move. Decisions only rise, so it is found by halving."""
        sequences = range(self._store.first + 1, self._latest.at.sequence + 1)
        read = self._store.entry
        start = bisect_left(sequences, action.decision, key=lambda n: read(n).decision)
        for entry in map(read, sequences[start:]):
            if entry.decision != action.decision:
                break
            if entry.actor == player and entry.key == action.key:
                return True
        return False

    def events(self, player: int | None, after: int, last: int) -> Iterator[Told]:
        """One audience's events from number ``after + 1`` to ``last``, made again."""
        count, start = self._rewind(-1 if player is None else player, after)
        seen = (
            (event, by.get(event.player))
            for _, events, by in self._play_on(start)
            for event in events
            if event.visible_to(player)
        )
        return islice(seen, after - count, last - count)

    def _rewind(self, audience: int, after: int) -> tuple[int, Reached]:
        """Where to play on from, and how many events this audience had before its own."""
        for checkpoint in self._store.checkpoints():
            if (count := checkpoint.counts[audience]) <= after:
                return count, Reached(self.referee.resume(checkpoint))
        if self._store.first > 0:
            raise TableError(
                TableFault.NO_HISTORY,
                f"this table was restored from a snapshot, and has only the events after {count}",
            )
        return 0, self.referee.deal(checkpoint.bots, checkpoint.opened)

    def _play_on(self, reached: Reached) -> Iterator[Reached]:
        yield reached
        for entry in self._store.entries(reached.at.sequence):
            reached = self.referee.replay(reached.at, entry, events_only=True)
            yield reached

    def _commit(self, latest: Latest, entry: Entry) -> bool:
        referee = self.referee
        if latest.at.edition != referee.edition:
            entry = entry._replace(edition=tuple(referee.edition))
        at, _, by = reached = referee.advance(latest.at, entry)
        if entry.key is not None:
            digest = tuple(referee.digest(reached)) if self.durable else None
            entry = entry._replace(digest=digest, by=[(p, how.value) for p, how in by.items()])
        due = at.sequence % _CHECKPOINT_EVERY == 0 or at.scheduled is None
        checkpoint = referee.checkpoint(at) if due else None
        if stored := self._store.append(at.sequence, entry, checkpoint):
            self._adopt(latest.after(reached))
        return stored

    def _adopt(self, latest: Latest) -> Latest:
        with self._lock:
            if latest.at.sequence > self._latest.at.sequence:
                self._latest = latest
            return self._latest


def _standing(stored: VerifiedMatch) -> Position:
    """The edition that wrote the last checkpoint goes on from it. Any other proves every move."""
    if stored.last_checkpoint.edition == stored.referee.edition:
        with suppress(PackError):  # playing from the start will name the first move that differs
            return stored.resume()
    ((_, _, reached),) = deque(stored.retrace(), maxlen=1)
    return reached.at


def _told(reached: Reached) -> list[Told]:
    _, events, by = reached
    return [(event, by.get(event.player)) for event in events]
