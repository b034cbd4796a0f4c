"""A match in progress, as a platform embeds it."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self, TypeAlias

from mahjong_host.errors import TableError, TableFault
from mahjong_host.keyring import load_keyring
from mahjong_host.match import tokens
from mahjong_host.match.fairness import commitment_to
from mahjong_host.match.history import Entry, from_snapshot, to_snapshot
from mahjong_host.match.referee import Position, Referee, state_hash
from mahjong_host.match.terms import checked_bots, milliseconds, new_terms
from mahjong_host.packs import AnyPack, as_loaded
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.ledger import Ledger
from mahjong_spi import (
    SYSTEM,
    Action,
    Choice,
    Event,
    Keyring,
    MatchSetup,
    PrivateView,
    PublicView,
    RequestError,
    Results,
    RulePack,
    Snapshot,
    new_seed,
)
from mahjong_spi.errors import brief, check_type
from mahjong_spi.snapshot import Migration

Clock: TypeAlias = Callable[[], float]
"""Gives the time in seconds. For a stored match it must carry on across restarts."""


class Offer(NamedTuple):
    """An action that a player may take, by sending back its token."""

    token: str
    action: Action


class NumberedEvent(NamedTuple):
    """An event as one audience gets it. Each audience's numbers run 1, 2, 3 with no gaps."""

    number: int
    event: Event


class View(NamedTuple):
    """All that one player or spectator may know, taken at one moment."""

    public: PublicView
    private: PrivateView | None
    offers: tuple[Offer, ...]
    last_event: int
    """The number of the last event that this view includes."""
    deadline: float | None


class Table:
    """One match. Make it with ``create``, ``open`` or ``restore``; call it from any thread.

    A table starts no thread and sets no timer: the host calls ``tick``.
    """

    __slots__ = ("_clock", "_keys", "_ledger", "_referee", "_terms")

    def __init__(self, ledger: Ledger, keys: Keyring | None, clock: Clock) -> None:
        self._ledger, self._referee, self._terms = ledger, ledger.referee, ledger.referee.terms
        self._keys, self._clock = keys, clock

    @classmethod
    def create(
        cls,
        pack: AnyPack,
        setup: MatchSetup,
        *,
        match: str | None = None,
        bots: Sequence[str | None] | None = None,
        time_limit: float | None = None,
        journal: Journal | None = None,
        keys: Keyring | None = None,
        clock: Clock = time.time,
    ) -> Self:
        """Deal a new match. ``bots`` has a name, or ``None``, for each player.

        After ``time_limit`` seconds the match ends at the first moment that the rules allow.
        """
        loaded, now = as_loaded(pack), milliseconds(clock())
        check_type(setup, MatchSetup)
        setup = loaded.descriptor.resolve(
            replace(setup, seed=new_seed()) if setup.seed == b"" else setup
        )
        match = secrets.token_hex(8) if match is None else match
        referee = Referee(loaded, new_terms(match, setup, time_limit, now))
        dealt = referee.deal(checked_bots(bots, setup, loaded.descriptor), now)
        keys = _keys_of(keys, journal)
        return cls(Ledger.begin(referee, journal, *dealt), keys, clock)

    @classmethod
    def open(
        cls,
        journal: Journal,
        match: str,
        pack: AnyPack | None = None,
        *,
        clock: Clock = time.time,
    ) -> Self:
        """Go on with a stored match. Without ``pack``, the one that it names is loaded."""
        return cls(Ledger.open(journal, match, pack), journal.keys, clock)

    @classmethod
    def restore(
        cls,
        pack: AnyPack,
        snapshot: bytes,
        *,
        match: str,
        min_sequence: int = 0,
        migrate: Migration | None = None,
        journal: Journal | None = None,
        keys: Keyring | None = None,
        clock: Clock = time.time,
    ) -> Self:
        """Go on from what ``snapshot()`` gave. The new table's history begins there.

        A journal that has the match already is never overwritten: it must stand at the snapshot.
        """
        loaded, keys = as_loaded(pack), _keys_of(keys, journal) or load_keyring()
        stored = Ledger.open(journal, match, loaded) if journal and match in journal else None
        verified = Snapshot.verify(
            snapshot,
            keys,
            match=match,
            pack=loaded.descriptor,
            min_sequence=max(min_sequence, stored.position().sequence if stored else 0),
            migrate=migrate,
        )
        terms, checkpoint = from_snapshot(verified)
        referee = Referee(loaded, terms)
        at = referee.resume(checkpoint)
        if (
            stored
            and stored.referee.terms == terms
            and referee.checkpoint(stored.position()) == referee.checkpoint(at)
        ):
            return cls(stored, keys, clock)
        return cls(Ledger.begin(referee, journal, at), keys, clock)

    # What anyone may know

    @property
    def match(self) -> str:
        return self._terms.match

    @property
    def pack(self) -> RulePack[Any]:
        return self._referee.pack

    @property
    def players(self) -> tuple[str, ...]:
        return self._terms.setup.players

    @property
    def commitment(self) -> str:
        """A hash of the seed, to publish before play begins."""
        return commitment_to(self._terms.setup.seed, self.match)

    @property
    def bots(self) -> tuple[str | None, ...]:
        """The bot that plays for each player, or ``None``."""
        return self._ledger.position().bots

    @property
    def finished(self) -> bool:
        return self._ledger.position().scheduled is None

    @property
    def deadline(self) -> float | None:
        """When the open decision times out, by the host's clock; ``None`` after the match."""
        return self._deadline(self._ledger.position())

    def results(self) -> Results:
        return self.pack.results(self._ledger.position().state)

    # What one player may know and do

    def offers(self, player: int) -> tuple[Offer, ...]:
        """What this player may do now. Whether there is anything is that player's secret."""
        return self._offers(self._ledger.position(), self._seated(player))

    def view(self, player: int | None = None) -> View:
        """The table through one player's eyes, or a spectator's."""
        at = self._ledger.position()
        public, deadline = self.pack.public_view(at.state), self._deadline(at)
        if player is None:
            return View(public, None, (), at.counts[-1], deadline)
        private = self.pack.private_view(at.state, self._seated(player))
        return View(public, private, self._offers(at, player), at.counts[player], deadline)

    def events(self, player: int | None = None, after: int = 0) -> list[NumberedEvent]:
        """The events that a player, or a spectator, has had since the one numbered ``after``."""
        if type(after) is not int or after < 0:
            raise RequestError(f"after is the number of an event, or 0, not {brief(after)}")
        events = self._ledger.events(None if player is None else self._seated(player), after)
        return [NumberedEvent(number, event) for number, event in enumerate(events, after + 1)]

    def submit(self, player: int, token: str) -> bool:
        """Make the move that a token stands for, and return once it is stored.

        Gives ``False`` if that move had been made already: a retry is harmless.
        """
        action = tokens.redeem(self._terms.secret, self.match, self._seated(player), token)
        try:
            return self._write(lambda at, now: Entry.move(now, player, action))
        except TableError:
            if self._ledger.was_played(player, action):
                return False
            raise

    def hint(self, player: int, bot: str | None = None) -> Choice:
        """What a bot would do for this player, and why."""
        at = self._ledger.position()
        bot = self._referee.bot_for(at, self._seated(player), bot)
        return self._referee.choose(at, player, bot)

    def bot_move(self, player: int, bot: str | None = None) -> Choice:
        """Let a bot make this one move for a player."""
        name = self._referee.bot_for(self._ledger.position(), self._seated(player), bot)
        choices = []

        def move(at: Position, now: int) -> Entry:
            choices.append(self._referee.choose(at, player, name))
            return Entry.chosen(now, player, name, choices[-1])

        self._write(move)
        return choices[-1]

    def hand_to_bot(self, player: int, bot: str | None = None) -> None:
        """From now on ``tick`` plays for this player, who may still ``submit``."""
        at = self._ledger.position()
        self._set_bot(player, self._referee.bot_for(at, self._seated(player), bot))

    def take_back(self, player: int) -> None:
        """The player has returned, and the bot stops."""
        self._set_bot(self._seated(player), None)

    # What the host alone may know and do

    def tick(self) -> int:
        """Make every move that is due, the bots' and the timeouts. Gives how many there were."""

        def due(at: Position, now: int) -> Entry | None:
            late = at.scheduled and now >= at.opened + at.scheduled.delay_ms
            return self._referee.stand_in(at, now) or (_timeout(at, now) if late else None)

        return self._write_all(due)

    def play_bots(self) -> int:
        """Like ``tick``, but nobody times out."""
        return self._write_all(self._referee.stand_in)

    def expire(self) -> None:
        """Close the open decision now, as its deadline would, if there is one."""
        self._write(_timeout)

    @property
    def setup(self) -> MatchSetup:
        """With every option filled in. It holds the seed."""
        return self._terms.setup

    @property
    def sequence(self) -> int:
        """How often the table has changed. It counts secret answers too, so show it to nobody."""
        return self._ledger.position().sequence

    @property
    def state_hash(self) -> str:
        """SHA-256 of the pack's state bytes. It too changes with a secret answer."""
        return state_hash(self.pack, self._ledger.position().state)

    def snapshot(self, *, seal: bool = True) -> bytes:
        """The table as signed bytes, for ``restore``. Unless sealed, they show every secret."""
        checkpoint = self._referee.checkpoint(self._ledger.position())
        snapshot = to_snapshot(self._terms, checkpoint, self.pack.descriptor)
        return snapshot.sign(self._keys or load_keyring(), seal=seal)

    def reveal_seed(self) -> bytes:
        """The seed behind the commitment. It shows every hand, so the match must be over."""
        if not self.finished:
            raise TableError(
                TableFault.MATCH_RUNNING, "the seed stays secret until the match is over"
            )
        return self._terms.setup.seed

    def __repr__(self) -> str:
        return f"<Table {self.match!r} of {self.pack.descriptor.id}>"

    def _write(self, propose: Callable[[Position, int], Entry | None]) -> bool:
        now = milliseconds(self._clock())
        return self._ledger.write(lambda at: propose(at, now), now)

    def _write_all(self, propose: Callable[[Position, int], Entry | None]) -> int:
        start = self.sequence
        while self._write(propose):
            pass
        return self.sequence - start

    def _set_bot(self, player: int, bot: str | None) -> None:
        def change(at: Position, now: int) -> Entry | None:
            if at.scheduled is None or at.bots[player] == bot:
                return None
            return Entry(now, player, at.scheduled.action.decision, None, bot)

        self._write(change)

    def _deadline(self, at: Position) -> float | None:
        due = self._referee.deadline(at)
        return None if due is None else due / 1000

    def _offers(self, at: Position, player: int) -> tuple[Offer, ...]:
        return tuple(
            Offer(tokens.issue(self._terms.secret, self.match, player, action), action)
            for action in self.pack.legal_actions(at.state, player)
        )

    def _seated(self, player: int) -> int:
        if type(player) is not int or not 0 <= player < len(self.players):
            raise TableError(
                TableFault.UNKNOWN_PLAYER,
                f"the players are 0 to {len(self.players) - 1}, not {brief(player)}",
            )
        return player


def _timeout(at: Position, now: int) -> Entry | None:
    return Entry.move(now, SYSTEM, at.scheduled.action) if at.scheduled else None


def _keys_of(keys: Keyring | None, journal: Journal | None) -> Keyring | None:
    if journal is not None:
        check_type(journal, Journal)
    if keys is not None:
        check_type(keys, Keyring)
    return keys or (journal.keys if journal else None)
