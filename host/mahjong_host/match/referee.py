"""What is due in a match, and how entries move it on.

Live play, catch-up and the audit all go through here. Times are milliseconds on the host's clock.
"""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from mahjong_host.errors import TableError, TableFault
from mahjong_host.match.fairness import bot_seed
from mahjong_host.match.history import Checkpoint, Edition, Entry
from mahjong_host.match.terms import Terms
from mahjong_host.packs import LoadedPack
from mahjong_spi import END_MATCH, SYSTEM, Action, Choice, Event, PackError, RulePack, Scheduled


class Position(NamedTuple):
    """A ``Checkpoint`` whose state is live."""

    sequence: int
    state: Any
    counts: tuple[int, ...]
    bots: tuple[str | None, ...]
    opened: int
    edition: Edition
    scheduled: Scheduled | None


class Referee:
    """A pack's rules and one match's terms. Its methods are pure functions of a position."""

    __slots__ = ("edition", "pack", "terms")

    def __init__(self, loaded: LoadedPack, terms: Terms) -> None:
        self.pack, self.terms = loaded.pack, terms
        self.edition = Edition(self.pack.descriptor.version, loaded.release)

    def deal(self, bots: tuple[str | None, ...], now: int) -> tuple[Position, tuple[Event, ...]]:
        state, events, _ = self.pack.create(self.terms.setup)
        counts = _counted([0] * (len(bots) + 1), events)
        scheduled = self.pack.scheduled(state)
        return Position(0, state, counts, bots, now, self.edition, scheduled), events

    def advance(self, at: Position, entry: Entry) -> tuple[Position, tuple[Event, ...]]:
        sequence, state, counts, bots, opened, edition, scheduled = at
        events: tuple[Event, ...] = ()
        if entry.key is None:
            bots = (*bots[: entry.actor], entry.bot, *bots[entry.actor + 1 :])
        else:
            action = Action(entry.decision, entry.key)
            state, events, violation = self.pack.apply(state, entry.actor, action)
            if violation:
                raise TableError(TableFault(violation.code), violation.message)
            counts = _counted(counts, events)
            scheduled = self.pack.scheduled(state)
            # A decision has one deadline: an answer that leaves it open does not move that.
            if scheduled is None or scheduled.action.decision != entry.decision:
                opened = entry.at
        if entry.edition:
            edition = Edition(*entry.edition)
        return Position(sequence + 1, state, counts, bots, opened, edition, scheduled), events

    def replay(self, at: Position, entry: Entry) -> tuple[Position, tuple[Event, ...]]:
        """``advance``, for an entry that was accepted once: a refusal now is the pack's fault."""
        try:
            return self.advance(at, entry)
        except TableError as error:
            raise self.disagreement(at, f"refuses entry {at.sequence + 1} ({error})") from error

    def disagreement(self, at: Position, how: str) -> PackError:
        return PackError(
            f"pack {self.pack.descriptor.id} {self.edition.version} {how} of match "
            f"{self.terms.match!r}, which version {at.edition.version} played"
        )

    def checkpoint(self, at: Position) -> Checkpoint:
        sequence, state, counts, bots, opened, edition, _ = at
        return Checkpoint(sequence, self.pack.to_bytes(state), counts, bots, opened, edition)

    def resume(self, checkpoint: Checkpoint) -> Position:
        sequence, payload, counts, bots, opened, edition = checkpoint
        state = self.pack.from_bytes(payload)
        return Position(sequence, state, counts, bots, opened, edition, self.pack.scheduled(state))

    def bot_for(self, at: Position, player: int, named: str | None) -> str:
        bot = (at.bots[player] or self.pack.descriptor.bots[0]) if named is None else named
        self.pack.descriptor.check_bot(bot)
        return bot

    def choose(self, at: Position, player: int, bot: str) -> Choice:
        if at.scheduled is None:
            raise TableError(TableFault.MATCH_OVER, "the match is over")
        if not (actions := self.pack.legal_actions(at.state, player)):
            raise TableError(TableFault.NOT_YOUR_TURN, "you have nothing to decide now")
        return self._ask(at, player, bot, actions)

    def stand_in(self, at: Position, now: int) -> Entry | None:
        """The move of the first bot that has one to make."""
        for player, bot in enumerate(at.bots):
            if bot and (actions := self.pack.legal_actions(at.state, player)):
                return Entry.chosen(now, player, bot, self._ask(at, player, bot, actions))
        return None

    def ending(self, at: Position, now: int) -> Entry | None:
        """The end of a timed match, if the time is up and the rules allow it here."""
        if self.terms.ends is not None and now >= self.terms.ends:
            for action in self.pack.legal_actions(at.state, SYSTEM):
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

    def _ask(self, at: Position, player: int, bot: str, actions: tuple[Action, ...]) -> Choice:
        pack = self.pack
        seed = bot_seed(self.terms.setup.seed, player, actions[0].decision)
        views = pack.public_view(at.state), pack.private_view(at.state, player)
        choice = pack.choose(bot, *views, actions, seed)
        if not any(choice.action[:2] == action[:2] for action in actions):
            raise PackError(f"bot {bot} of pack {pack.descriptor.id} chose what was not offered")
        return choice


def state_hash(pack: RulePack[Any], state: Any) -> str:
    return hashlib.sha256(pack.to_bytes(state)).hexdigest()


def _counted(counts: Sequence[int], events: Sequence[Event]) -> tuple[int, ...]:
    totals, public = list(counts), 0
    for event in events:
        if event.audience is None:
            public += 1
        else:
            for player in set(event.audience):
                totals[player] += 1
    return tuple([total + public for total in totals])
