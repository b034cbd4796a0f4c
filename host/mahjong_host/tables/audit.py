"""Playing a stored match again from its seed, and checking the journal at every step."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mahjong_host.match.fairness import commitment_to
from mahjong_host.match.history import Edition, from_snapshot
from mahjong_host.match.referee import Position, Referee
from mahjong_host.packs import AnyPack, as_loaded
from mahjong_host.storage.chain import Row, entry_of
from mahjong_host.storage.journal import Journal, chain_of
from mahjong_spi import Action, Choice, Event


class Step(NamedTuple):
    """A move and the state after it. The first step is the deal, with no actor or action.

    A step holds every secret: filter what a player is shown of an unfinished match.
    """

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


class Audit:
    """A stored match. Making one checks the hashes and signature; iterating checks the play.

    Without ``pack``, the one that the match names is loaded.
    """

    def __init__(self, journal: Journal, match: str, pack: AnyPack | None = None) -> None:
        self._chain = chain_of(journal, match)
        self._rows = self._chain.rows()
        loaded = as_loaded(pack or journal.pack_of(match))
        origin = self._chain.snapshot(self._rows[0], loaded.descriptor)
        terms, self._origin = from_snapshot(origin)
        self._referee = Referee(loaded, terms)
        self.match = match
        self.pack = loaded.pack
        self.setup = terms.setup
        self.commitment = commitment_to(terms.setup.seed, match)
        self.from_seed = origin.sequence == 0
        """``False`` if the journal begins at a restored snapshot, whose walls it cannot check."""

    def __iter__(self) -> Iterator[Step]:
        referee, origin = self._referee, self._origin
        if self.from_seed:
            at, events = referee.deal(origin.bots, origin.opened)
            at = at._replace(edition=origin.edition)
            self._compare(at, self._rows[0])
        else:
            at, events = referee.resume(origin), ()
        yield Step(at.sequence, at.opened / 1000, at.state, events, at.edition)
        for row in self._rows[1:]:
            entry, before = entry_of(row), at.state
            at, events = referee.replay(at, entry)
            if row.snapshot:
                self._compare(at, row)
            if entry.key is not None:
                offered = self.pack.legal_actions(before, entry.actor)
                action = next(action for action in offered if action.key == entry.key)
                choice = entry.choice(action) if entry.bot else None
                step = Step(at.sequence, entry.at / 1000, at.state, events, at.edition)
                yield step._replace(actor=entry.actor, action=action, bot=entry.bot, choice=choice)

    def _compare(self, at: Position, row: Row) -> None:
        # Through the pack, since it may write a later schema now than it did then.
        stored = self.pack.from_bytes(self._chain.snapshot(row, self.pack.descriptor).payload)
        if self.pack.to_bytes(stored) != self.pack.to_bytes(at.state):
            raise self._referee.disagreement(at, f"reaches another state at entry {at.sequence}")
