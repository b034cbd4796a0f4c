"""Playing a stored match again from its seed, and checking the journal at every step."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from mahjong_host.match.credit import MovedBy
from mahjong_host.match.fairness import commitment_to
from mahjong_host.match.guard import Guard
from mahjong_host.match.history import Checkpoint, Edition, Entry, from_snapshot
from mahjong_host.match.referee import Outcome, Position, Referee
from mahjong_host.packs import AnyPack, as_loaded
from mahjong_host.storage.backend import Row
from mahjong_host.storage.chain import entry_of
from mahjong_host.storage.journal import Journal, chain_of
from mahjong_spi import Action, Choice, Event, RulePack


class _StepFields(NamedTuple):
    sequence: int
    time: float
    state: Any
    events: tuple[Event, ...]
    edition: Edition
    """The version and release of the pack that played it."""
    actor: int | None = None
    action: Action | None = None
    bot: str | None = None
    choice: Choice | None = None
    """The bot's reasons and estimates, which are the actor's secret until the match is over."""


class Step(_StepFields):
    """A move and the state after it. The first step is the deal, with no actor or action.

    A step holds every secret: filter what a player is shown of an unfinished match.
    """

    by: Mapping[int, MovedBy] = MappingProxyType({})
    """By an event's player, who made the move that it shows. It is public, and not in the tuple."""


class Stored:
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

    def retrace(self) -> Iterator[tuple[Position | None, Entry | None, Outcome]]:
        """The start, and then each entry, with the position before it and what it led to."""
        referee, origin = self.referee, self.checkpoint(self.rows[0])
        if origin.sequence == 0:
            at, events, _ = referee.deal(origin.bots, origin.opened)
            outcome = Outcome(at._replace(edition=origin.edition), events)
            referee.compare(outcome, origin)
        else:
            outcome = Outcome(referee.resume(origin))
        yield None, None, outcome
        for row in self.rows[1:]:
            before, entry = outcome.at, entry_of(row)
            outcome = referee.replay(before, entry)
            if row.snapshot:
                referee.compare(outcome, self.checkpoint(row))
            yield before, entry, outcome

    def checkpoint(self, row: Row) -> Checkpoint:
        return from_snapshot(self.chain.snapshot(row, self.referee.pack.descriptor))[1]


class Audit:
    """A stored match. Making one checks the hashes and signature; iterating checks the play.

    Without ``pack``, the one that the match names is loaded.
    """

    def __init__(self, journal: Journal, match: str, pack: AnyPack | None = None) -> None:
        self._stored = stored = Stored(journal, match, pack)
        self.match = match
        self.pack = stored.referee.pack
        self.edition = stored.referee.edition
        """The version and release that replays it."""
        self.setup = stored.referee.terms.setup
        self.commitment = commitment_to(self.setup.seed, match)
        self.from_seed = stored.rows[0].sequence == 0
        """``False`` if the journal begins at a restored snapshot, whose walls it cannot check."""

    @property
    def unconfirmed(self) -> int:
        """How many moves another version stored in format 1, with no digest of what they led to.

        Their results are worked out anew, and may not be the ones that the players saw.
        """
        rows, count = self._stored.rows, 0
        version = self._stored.checkpoint(rows[0]).edition.version
        for entry in map(entry_of, rows[1:]):
            version = entry.edition[0] if entry.edition else version
            count += entry.key is not None and not entry.digest and version != self.edition.version
        return count

    def __iter__(self) -> Iterator[Step]:
        for before, entry, (at, events, by) in self._stored.retrace():
            if before is None or entry is None:
                yield Step(at.sequence, at.opened / 1000, at.state, events, at.edition)
            elif entry.key is not None:
                bare = Action(entry.decision, entry.key)
                with Guard(self.pack, "listing actions"):
                    action = RulePack.offered(self.pack, before.state, entry.actor, bare) or bare
                choice = entry.choice(action) if entry.bot else None
                move = entry.actor, action, entry.bot, choice
                step = Step(at.sequence, entry.at / 1000, at.state, events, at.edition, *move)
                step.by = by
                yield step
