"""A match's position, kept in step with its stored history.

Events are not stored. The latest are at hand, and older ones come from playing the recorded
moves again from the nearest checkpoint.
"""

import threading
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Final, Self

from mahjong_host.errors import TableError, TableFault
from mahjong_host.match.history import Entry, Store, from_snapshot
from mahjong_host.match.referee import Position, Referee
from mahjong_host.packs import AnyPack, as_loaded
from mahjong_host.storage.journal import Journal, JournalStore, chain_of
from mahjong_host.storage.memory import MemoryStore
from mahjong_spi import Action, Event

_CHECKPOINT_EVERY: Final = 128
_RECENT_EVENTS: Final = 24


class Ledger:
    """Everything about a table that changes, behind one lock."""

    __slots__ = ("_at", "_lock", "_recent", "_store", "referee")

    def __init__(
        self, referee: Referee, store: Store, at: Position, recent: tuple[Event, ...] = ()
    ) -> None:
        self.referee, self._store, self._at, self._recent = referee, store, at, recent
        self._lock = threading.RLock()

    @classmethod
    def begin(
        cls, referee: Referee, journal: Journal | None, at: Position, events: tuple[Event, ...] = ()
    ) -> Self:
        origin = referee.checkpoint(at)
        if journal is None:
            return cls(referee, MemoryStore(origin), at, events)
        store = JournalStore.begin(journal, referee.terms, referee.pack.descriptor, origin)
        return cls(referee, store, at, events)

    @classmethod
    def open(cls, journal: Journal, match: str, pack: AnyPack | None) -> Self:
        chain = chain_of(journal, match)
        rows = chain.rows()
        row = next(row for row in reversed(rows) if row.snapshot)
        loaded = as_loaded(pack or journal.pack_of(match))
        terms, checkpoint = from_snapshot(chain.snapshot(row, loaded.descriptor))
        referee = Referee(loaded, terms)
        store = JournalStore(chain, terms, loaded.descriptor, rows[0].sequence, row)
        ledger = cls(referee, store, referee.resume(checkpoint))
        ledger.position()
        return ledger

    def position(self) -> Position:
        """Where the match stands, with whatever other processes have written."""
        with self._lock:
            for entry in self._store.news(self._at.sequence):
                self._adopt(*self.referee.replay(self._at, entry))
            return self._at

    def write(self, propose: Callable[[Position], Entry | None], now: int) -> bool:
        """Apply and store what is proposed, if anything; but first end a match that is out of time.

        An entry takes effect only once it is stored. If another process got there first, the
        proposal is made again in the position that it left.
        """
        with self._lock:
            while True:
                at = self.position()
                if ending := self.referee.ending(at, now):
                    self._commit(ending)
                elif (entry := propose(at)) is None:
                    return False
                elif self._commit(entry):
                    return True

    def was_played(self, player: int, action: Action) -> bool:
        """Whether the player made this move. Decisions only rise, so it is found by halving."""
        with self._lock:
            sequences, read = range(self._store.first + 1, self._at.sequence + 1), self._store.entry
            start = bisect_left(sequences, action.decision, key=lambda n: read(n).decision)
            for entry in map(read, sequences[start:]):
                if entry.decision != action.decision:
                    break
                if entry.actor == player and entry.key == action.key:
                    return True
            return False

    def events(self, player: int | None, after: int) -> list[Event]:
        """One audience's events, but for its first ``after``."""
        with self._lock:
            audience = -1 if player is None else player
            missed = self.position().counts[audience] - after
            seen = [event for event in self._recent if event.visible_to(player)]
            if missed <= len(seen):
                return seen[len(seen) - missed :]
            count, at, events = self._rewind(audience, after)
            replayed = (event for event in self._play_on(at, events) if event.visible_to(player))
            return list(islice(replayed, after - count, after - count + missed))

    def _rewind(self, audience: int, after: int) -> tuple[int, Position, tuple[Event, ...]]:
        """A position to play on from, its events, and how many this audience had before those."""
        for checkpoint in self._store.checkpoints():
            if (count := checkpoint.counts[audience]) <= after:
                return count, self.referee.resume(checkpoint), ()
        if self._store.first > 0:
            raise TableError(
                TableFault.NO_HISTORY,
                f"this table was restored from a snapshot, and has only the events after {count}",
            )
        return 0, *self.referee.deal(checkpoint.bots, checkpoint.opened)

    def _play_on(self, at: Position, events: tuple[Event, ...]) -> Iterator[Event]:
        yield from events
        for entry in self._store.entries(at.sequence):
            at, events = self.referee.replay(at, entry)
            yield from events

    def _commit(self, entry: Entry) -> bool:
        if self._at.edition != self.referee.edition:
            entry = entry._replace(edition=tuple(self.referee.edition))
        at, events = self.referee.advance(self._at, entry)
        due = at.sequence % _CHECKPOINT_EVERY == 0 or at.scheduled is None
        checkpoint = self.referee.checkpoint(at) if due else None
        if stored := self._store.append(at.sequence, entry, checkpoint):
            self._adopt(at, events)
        return stored

    def _adopt(self, at: Position, events: tuple[Event, ...]) -> None:
        self._at, self._recent = at, (self._recent + events)[-_RECENT_EVENTS:]
