"""What a host keeps of a match: one entry for each change, and checkpoints."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple, Protocol

from mahjong_host.match.terms import Terms
from mahjong_spi import (
    Action,
    Choice,
    Descriptor,
    Estimate,
    MatchSetup,
    Snapshot,
    SnapshotError,
    SnapshotFault,
)

_NOTES_FORMAT: Final = 1


class Edition(NamedTuple):
    """Which copy of a pack is playing."""

    version: str
    release: str | None
    """The verified release, or ``None`` for an unsigned pack."""


class Entry(NamedTuple):
    """A move; or, with no ``key``, a seat handed to ``bot`` or taken back."""

    at: int
    actor: int
    decision: int
    key: str | None
    bot: str | None = None
    reasons: Sequence[str] = ()
    estimates: Sequence[tuple[str, Sequence[tuple[str, float]]]] = ()
    edition: Sequence[Any] | None = None
    """Set when the pack is not the one that made the entry before."""

    @classmethod
    def move(cls, at: int, actor: int, action: Action) -> "Entry":
        return cls(at, actor, action.decision, action.key)

    @classmethod
    def chosen(cls, at: int, player: int, bot: str, choice: Choice) -> "Entry":
        estimates = [
            # Pairs keep the bot's order, where the codec would sort a map.
            (e.label, [(name, float(x)) for name, x in e.figures.items() if math.isfinite(x)])
            for e in choice.estimates
        ]
        action = choice.action
        return cls(at, player, action.decision, action.key, bot, choice.reasons, estimates)

    def choice(self, action: Action) -> Choice:
        estimates = tuple(Estimate(label, dict(figures)) for label, figures in self.estimates)
        return Choice(action, tuple(self.reasons), estimates)


class Checkpoint(NamedTuple):
    """All that a table needs, besides the terms, to go on from one sequence number."""

    sequence: int
    payload: bytes
    counts: tuple[int, ...]
    """How many events each player has had, and lastly the spectators."""
    bots: tuple[str | None, ...]
    opened: int
    """When the open decision began."""
    edition: Edition


class Store(Protocol):
    """The history of one match: in memory, or in a journal."""

    first: int
    """The sequence at which it begins: 0, unless the table was restored from a snapshot."""

    def append(self, sequence: int, entry: Entry, checkpoint: Checkpoint | None) -> bool:
        """Keep an entry; or nothing, giving ``False``, if another writer took that sequence."""

    def news(self, after: int) -> Sequence[Entry]:
        """What other writers have added."""

    def entry(self, sequence: int) -> Entry: ...

    def entries(self, after: int) -> Iterator[Entry]: ...

    def checkpoints(self) -> Iterator[Checkpoint]:
        """Newest first. The last is at ``first``."""


def to_snapshot(terms: Terms, checkpoint: Checkpoint, pack: Descriptor) -> Snapshot:
    setup = terms.setup
    notes = {
        "table": _NOTES_FORMAT,
        "seed": setup.seed,
        "profile": setup.profile,
        "options": setup.options,
        "ends": terms.ends,
        "secret": terms.secret,
        "counts": checkpoint.counts,
        "bots": checkpoint.bots,
        "opened": checkpoint.opened,
        "release": checkpoint.edition.release,
    }
    return Snapshot(
        terms.match,
        setup.players,
        pack.id,
        checkpoint.edition.version,
        pack.state_schema,
        checkpoint.sequence,
        checkpoint.payload,
        notes,
    )


def from_snapshot(snapshot: Snapshot) -> tuple[Terms, Checkpoint]:
    notes = snapshot.notes
    if "table" not in notes:
        raise SnapshotError(SnapshotFault.MALFORMED, "the snapshot was not written by a table")
    if notes["table"] != _NOTES_FORMAT:
        raise SnapshotError(SnapshotFault.NEWER_FORMAT, "the snapshot is from a newer host")
    setup = MatchSetup(snapshot.players, notes["seed"], notes["profile"], notes["options"])
    return Terms(snapshot.match, setup, notes["ends"], notes["secret"]), Checkpoint(
        snapshot.sequence,
        snapshot.payload,
        notes["counts"],
        notes["bots"],
        notes["opened"],
        Edition(snapshot.version, notes["release"]),
    )
