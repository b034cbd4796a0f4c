"""What a host keeps of a match: one entry for each change, and checkpoints."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple, Protocol, TypeAlias

from mahjong_host.match.digests import Digest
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

_NOTES_FORMAT: Final = 2

Answers: TypeAlias = tuple[tuple[int, bool], ...]
"""Who has answered the open decision, and whether through a bot."""


class Edition(NamedTuple):
    """Which copy of a pack is playing."""

    version: str
    release: str | None
    """The verified release, or ``None`` for an unsigned pack."""


class Entry(NamedTuple):
    """A move; or, with no ``key``, a seat handed to ``bot`` or taken back.

    An entry of ``SYSTEM`` with no key opens the decision anew, after the clock was set back.
    """

    at: int
    actor: int
    decision: int
    key: str | None
    bot: str | None = None
    reasons: Sequence[str] = ()
    estimates: Sequence[Sequence[Any]] = ()
    edition: Sequence[Any] | None = None
    """Set when the pack is not the one that made the entry before."""
    digest: Sequence[Any] | None = None
    """The ``Digest`` of what it led to. Format 1 has none, nor does a table in memory."""
    by: Sequence[tuple[int, str]] | None = None
    """The players whose move it shows and who did not make it themselves. Format 1 has none."""

    @classmethod
    def move(cls, at: int, actor: int, action: Action) -> "Entry":
        return cls(at, actor, action.decision, action.key)

    @classmethod
    def chosen(cls, at: int, player: int, bot: str, choice: Choice) -> "Entry":
        action, estimates = choice.action, [_written(estimate) for estimate in choice.estimates]
        return cls(at, player, action.decision, action.key, bot, choice.reasons, estimates)

    def choice(self, action: Action) -> Choice:
        estimates = tuple(
            Estimate(label, dict(figures), *more) for label, figures, *more in self.estimates
        )
        return Choice(action, tuple(self.reasons), estimates)


def _written(estimate: Estimate) -> tuple[Any, ...]:
    # Pairs keep the bot's order, where the codec would sort a map.
    figures = [(name, float(x)) for name, x in estimate.figures.items() if math.isfinite(x)]
    return estimate.label, figures, estimate.key, estimate.faces, estimate.goal, estimate.needs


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
    answers: Answers
    digest: Digest | None
    """Format 1 has none."""
    finished: bool = False
    """For the journal's list of matches. A snapshot does not say it."""


class Store(Protocol):
    """The history of one match, in memory or in a journal. Any thread may call it."""

    first: int
    """The sequence at which it begins: 0, unless the table was restored from a snapshot."""
    durable: bool
    """Whether it outlives the process, so that another version of the pack may come to read it."""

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
        "answers": checkpoint.answers,
        "digest": checkpoint.digest and tuple(checkpoint.digest),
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
    if notes["table"] not in (1, _NOTES_FORMAT):
        raise SnapshotError(SnapshotFault.NEWER_FORMAT, "the snapshot is from a newer host")
    setup = MatchSetup(snapshot.players, notes["seed"], notes["profile"], notes["options"])
    return Terms(snapshot.match, setup, notes["ends"], notes["secret"]), Checkpoint(
        snapshot.sequence,
        snapshot.payload,
        notes["counts"],
        notes["bots"],
        notes["opened"],
        Edition(snapshot.version, notes["release"]),
        notes.get("answers", ()),
        Digest(*notes["digest"]) if notes.get("digest") else None,
    )
