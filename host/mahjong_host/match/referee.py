"""What is due in a match, how entries move it on, and whether a pack agrees with stored ones.

Live play, catch-up and the audit all go through here. Times are milliseconds on the host's clock.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from mahjong_host.errors import TableError, TableFault
from mahjong_host.match import digests
from mahjong_host.match.credit import MovedBy, credit
from mahjong_host.match.digests import Digest
from mahjong_host.match.guard import Guard
from mahjong_host.match.history import Answers, Checkpoint, Edition, Entry
from mahjong_host.match.terms import Terms
from mahjong_host.packs import LoadedPack
from mahjong_spi import (
    END_MATCH,
    SYSTEM,
    Action,
    BytesError,
    Event,
    PackError,
    RequestError,
    RulePack,
    Scheduled,
)


class Position(NamedTuple):
    """A ``Checkpoint`` whose state is live."""

    sequence: int
    state: Any
    counts: tuple[int, ...]
    bots: tuple[str | None, ...]
    opened: int
    edition: Edition
    answers: Answers
    scheduled: Scheduled | None

    @property
    def decision(self) -> int | None:
        """The open one, or ``None`` once the match is over."""
        return self.scheduled.action.decision if self.scheduled else None


class Reached(NamedTuple):
    """What the deal or an entry led to."""

    at: Position
    events: tuple[Event, ...] = ()
    by: Mapping[Any, MovedBy] = {}
    """By an event's player, who made the move that it shows."""


class Referee:
    """A pack's rules and one match's terms. Its methods are pure functions of a position."""

    __slots__ = ("edition", "pack", "terms")

    def __init__(self, loaded: LoadedPack, terms: Terms) -> None:
        self.pack, self.terms = loaded.pack, terms
        self.edition = Edition(self.pack.descriptor.version, loaded.release)

    # Playing

    def deal(self, bots: tuple[str | None, ...], now: int) -> Reached:
        try:
            with Guard(self.pack, "dealing"):
                state, events, _ = self.pack.create(self.terms.setup)
                counts = _counted([0] * (len(bots) + 1), events)
                scheduled = self.pack.scheduled(state)
        except PackError as error:
            if isinstance(error.__cause__, RequestError):  # the contract's way to refuse a setup
                raise error.__cause__ from None
            raise
        return Reached(Position(0, state, counts, bots, now, self.edition, (), scheduled), events)

    def actions(self, at: Position, actor: int) -> tuple[Action, ...]:
        with Guard(self.pack, "listing actions"):
            return self.pack.legal_actions(at.state, actor)

    def advance(self, at: Position, entry: Entry) -> Reached:
        """Apply an entry, or raise the ``TableError`` that its player is due."""
        sequence = at.sequence + 1
        edition = Edition(*entry.edition) if entry.edition else at.edition
        if entry.key is None:
            return Reached(_without_move(at, entry)._replace(sequence=sequence, edition=edition))
        with Guard(self.pack, "applying a move"):
            action = Action(entry.decision, entry.key)
            state, events, violation = self.pack.apply(at.state, entry.actor, action)
            if violation is None:
                counts, scheduled = _counted(at.counts, events), self.pack.scheduled(state)
                answers = at.answers
                if entry.actor != SYSTEM:
                    answers += ((entry.actor, entry.bot is not None),)
                by = self._credit(at, entry, state, events, answers)
        if violation:
            raise TableError(TableFault(violation.code), violation.message)
        # A decision has one deadline: an answer that leaves it open does not move that.
        opened = at.opened
        if scheduled is None or scheduled.action.decision != entry.decision:
            opened, answers = entry.at, ()
        after = Position(sequence, state, counts, at.bots, opened, edition, answers, scheduled)
        return Reached(after, events, by)

    def ending(self, at: Position, now: int) -> Entry | None:
        """The end of a timed match, if the time is up and the rules allow it here."""
        if self.terms.ends is not None and now >= self.terms.ends:
            for action in self.actions(at, SYSTEM):
                if action.key == END_MATCH:
                    return Entry.move(now, SYSTEM, action)
        return None

    def deadline(self, at: Position) -> int | None:
        if at.scheduled is None:
            return None
        due = at.opened + at.scheduled.delay_ms
        if self.terms.ends is not None and self.ending(at, due):
            return max(self.terms.ends, at.opened)
        return due

    # Storing

    def digest(self, reached: Reached) -> Digest:
        with Guard(self.pack, "recording a move"):
            return digests.of_move(self.pack, reached.at.state, reached.events)

    def checkpoint(self, at: Position, dealt: Sequence[Event] = ()) -> Checkpoint:
        """The deal has no entry, so its checkpoint also records the events that were ``dealt``."""
        with Guard(self.pack, "writing its state"):
            payload = self.pack.to_bytes(at.state)
            digest = digests.of_state(self.pack, at.state, payload, dealt)
        sequence, _, counts, bots, opened, edition, answers, scheduled = at
        finished = scheduled is None
        return Checkpoint(
            sequence, payload, counts, bots, opened, edition, answers, digest, finished
        )

    # Reading back what was stored, which another version may have played

    def replay(self, at: Position, entry: Entry, *, events_only: bool = False) -> Reached:
        """``advance``, for an entry that was accepted once, and must lead where it led then."""
        try:
            reached = self.advance(at, entry)
        except TableError as error:
            raise self._differing_move(at, entry, "refuses") from error
        if entry.digest:
            digest = Digest(*entry.digest)
            if events_only:  # which cost next to nothing
                digest = digest._replace(state=b"", results=b"")
            if other := self._differences(digest, reached.at.state, reached.events):
                raise self._differing_move(at, entry, f"reaches {other} at")
        return reached

    def resume(self, stored: Checkpoint) -> Position:
        sequence, _, counts, bots, opened, edition, answers, digest, _ = stored
        state = self._state_of(stored)
        if digest and (other := self._differences(digest, state, None)):
            raise self._disagreement(edition, f"reaches {other} by entry {sequence}")
        with Guard(self.pack, "reading its state"):
            scheduled = self.pack.scheduled(state)
        return Position(sequence, state, counts, bots, opened, edition, answers, scheduled)

    def compare(self, reached: Reached, stored: Checkpoint) -> None:
        """Require that playing has led to a checkpoint. It is all that format 1 has to go by."""
        at = reached.at
        other = stored.digest and self._differences(stored.digest, at.state, reached.events)
        # Through the pack, since it may write a later schema now than it did then.
        if not other and self.state_hash(self._state_of(stored)) != self.state_hash(at.state):
            other = "another state"
        if not other and at.counts != stored.counts:
            other = "another number of events"
        if other:
            raise self._disagreement(stored.edition, f"reaches {other} at entry {at.sequence}")

    def state_hash(self, state: object) -> str:
        with Guard(self.pack, "writing its state"):
            return state_hash(self.pack, state)

    def _state_of(self, stored: Checkpoint) -> Any:
        try:
            with Guard(self.pack, "reading its state"):
                return self.pack.from_bytes(stored.payload)
        except PackError as error:
            if not isinstance(cause := error.__cause__, BytesError):
                raise
        how = f"refuses the state at entry {stored.sequence}"
        if stored.edition == self.edition:
            raise BytesError(f"pack {self.pack.descriptor.id} {how}") from cause
        raise self._disagreement(stored.edition, how) from cause

    def _differences(self, digest: Digest, state: object, events: Sequence[Event] | None) -> str:
        with Guard(self.pack, "checking a stored move"):
            return " and ".join(digests.differences(digest, self.pack, state, events))

    def _differing_move(self, at: Position, entry: Entry, how: str) -> PackError:
        played = Edition(*entry.edition) if entry.edition else at.edition
        where = f"entry {at.sequence + 1}, the first move that differs"
        return self._disagreement(played, f"{how} {where}")

    def _disagreement(self, played: Edition, how: str) -> PackError:
        return PackError(
            f"pack {self.pack.descriptor.id} {self.edition.version} does not reproduce match "
            f"{self.terms.match!r}, which version {played.version} played: it {how}"
        )

    def _credit(
        self, at: Position, entry: Entry, after: object, events: Sequence[Event], answers: Answers
    ) -> dict[int, MovedBy]:
        if entry.by is not None:
            return {player: MovedBy(by) for player, by in entry.by}
        silent = []
        if entry.actor == SYSTEM and entry.key != END_MATCH:
            silent = [p for p in range(len(at.bots)) if self.pack.legal_actions(at.state, p)]
        return credit(self.pack, at.state, after, events, answers, silent)


def state_hash(pack: RulePack[Any], state: Any) -> str:
    return hashlib.sha256(pack.to_bytes(state)).hexdigest()


def _without_move(at: Position, entry: Entry) -> Position:
    if entry.actor == SYSTEM:
        return at._replace(opened=entry.at)
    return at._replace(bots=(*at.bots[: entry.actor], entry.bot, *at.bots[entry.actor + 1 :]))


def _counted(counts: Sequence[int], events: Sequence[Event]) -> tuple[int, ...]:
    totals, public = list(counts), 0
    for event in events:
        if event.audience is None:
            public += 1
        else:
            for player in set(event.audience):
                totals[player] += 1
    return tuple([total + public for total in totals])
