"""Playing a stored match again from its seed, and checking the journal at every step."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from mahjong_host.match.credit import MovedBy
from mahjong_host.match.fairness import commitment_to
from mahjong_host.match.guard import Guard
from mahjong_host.match.history import Edition
from mahjong_host.packs import AnyPack
from mahjong_host.storage.chain import entry_of
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.verified import VerifiedMatch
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


class Audit:
    """A stored match. Making one checks the hashes and signature; iterating checks the play.

    Without ``pack``, the one that the match names is loaded.
    """

    def __init__(self, journal: Journal, match: str, pack: AnyPack | None = None) -> None:
        self._stored = stored = VerifiedMatch(journal, match, pack)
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
