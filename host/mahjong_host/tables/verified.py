"""A stored match, read whole: going on from its end, or playing it again from its start."""

from collections.abc import Iterator

from mahjong_host.match.history import Checkpoint, Entry, from_snapshot
from mahjong_host.match.referee import Position, Reached, Referee
from mahjong_host.packs import AnyPack, as_loaded
from mahjong_host.storage.backend import Row
from mahjong_host.storage.chain import entry_of
from mahjong_host.storage.journal import Journal, chain_of


class VerifiedMatch:
    """A match's rows, whose hashes and signature hold, and the pack that is to play them."""

    def __init__(self, journal: Journal, match: str, pack: AnyPack | None) -> None:
        self.chain = chain_of(journal, match)
        self.head, self.rows = self.chain.verified()
        loaded = as_loaded(pack or journal.pack_of(match))
        last = next(row for row in reversed(self.rows) if row.snapshot)
        terms, self.last_checkpoint = from_snapshot(self.chain.snapshot(last, loaded.descriptor))
        self.referee = Referee(loaded, terms)

    def resume(self) -> Position:
        """The last position, reached from the last checkpoint."""
        at = self.referee.resume(self.last_checkpoint)
        for row in self.rows[at.sequence - self.rows[0].sequence + 1 :]:
            at = self.referee.replay(at, entry_of(row)).at
        return at

    def retrace(self) -> Iterator[tuple[Position | None, Entry | None, Reached]]:
        """The start, and then each entry, with the position before it and what it led to."""
        referee, origin = self.referee, self.checkpoint(self.rows[0])
        if origin.sequence == 0:
            at, events, _ = referee.deal(origin.bots, origin.opened)
            reached = Reached(at._replace(edition=origin.edition), events)
            referee.compare(reached, origin)
        else:
            reached = Reached(referee.resume(origin))
        yield None, None, reached
        for row in self.rows[1:]:
            before, entry = reached.at, entry_of(row)
            reached = referee.replay(before, entry)
            if row.snapshot:
                referee.compare(reached, self.checkpoint(row))
            yield before, entry, reached

    def checkpoint(self, row: Row) -> Checkpoint:
        return from_snapshot(self.chain.snapshot(row, self.referee.pack.descriptor))[1]
