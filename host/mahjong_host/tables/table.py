"""A match in progress, as a platform embeds it."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from mahjong_host.errors import TableError, TableFault, check_type
from mahjong_host.keyring import load_keyring, own_key_file
from mahjong_host.match import tokens
from mahjong_host.match.fairness import commitment_to
from mahjong_host.match.history import Edition, Entry, from_snapshot, to_snapshot
from mahjong_host.match.referee import Position, Reached, Referee
from mahjong_host.match.terms import checked_bots, milliseconds, new_terms
from mahjong_host.packs import AnyPack, as_loaded
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.ledger import Ledger
from mahjong_host.tables.moment import Moment, NumberedEvent, Offer, Scene, View, numbered
from mahjong_host.tables.steward import Clock, Steward
from mahjong_spi import (
    Choice,
    Keyring,
    MatchSetup,
    Migration,
    Results,
    RulePack,
    Snapshot,
    SnapshotError,
    SnapshotFault,
    new_seed,
)


class Table:
    """One match. Make it with ``create``, ``open`` or ``restore``; call it from any thread.

    A table starts no thread and sets no timer: the host calls ``tick``.
    """

    __slots__ = ("_keys", "_ledger", "_referee", "_steward", "_terms")

    def __init__(self, ledger: Ledger, keys: Keyring | None, clock: Clock) -> None:
        self._ledger, self._referee, self._terms = ledger, ledger.referee, ledger.referee.terms
        self._keys, self._steward = keys, Steward(ledger, clock)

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
        return cls(Ledger.begin(referee, journal, dealt), keys, clock)

    @classmethod
    def open(
        cls,
        journal: Journal,
        match: str,
        pack: AnyPack | None = None,
        *,
        clock: Clock = time.time,
    ) -> Self:
        """Go on with a stored match. Without ``pack``, the one that it names is loaded.

        A version of the pack that does not reproduce the match so far gets a ``PackError``.
        """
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
        loaded, keys = as_loaded(pack), _keys_of(keys, journal) or _own_keys_to_read()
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
        return cls(Ledger.begin(referee, journal, Reached(at)), keys, clock)

    # What anyone may know

    @property
    def match(self) -> str:
        return self._terms.match

    @property
    def pack(self) -> RulePack[Any]:
        return self._referee.pack

    @property
    def edition(self) -> Edition:
        """The version and release of the pack that this table runs."""
        return self._referee.edition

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
        return self.moment().bots

    @property
    def finished(self) -> bool:
        return self.moment().finished

    @property
    def deadline(self) -> float | None:
        """When the open decision times out, by the host's clock; ``None`` after the match."""
        return self.moment().deadline

    def results(self) -> Results:
        return self.moment().results()

    # What one player may know and do

    def offers(self, player: int) -> tuple[Offer, ...]:
        """What this player may do now. Whether there is anything is that player's secret."""
        return self.moment().offers(player)

    def view(self, player: int | None = None) -> View:
        """The table through one player's eyes, or a spectator's."""
        return self.moment().view(player)

    def scene(self, player: int | None = None) -> Scene:
        """The ``view``, with the viewer's notes and picks of the same moment."""
        return self.moment().scene(player)

    def events(self, player: int | None = None, after: int = 0) -> list[NumberedEvent]:
        """The events that a player, or a spectator, has had since the one numbered ``after``."""
        moment = self.moment()
        if (recent := moment.events(player, after)) is not None:
            return recent
        return numbered(self._ledger.events(player, after, moment.last_event(player)), after)

    def submit(self, player: int, token: str, tiles: Sequence[int] | None = None) -> bool:
        """Make the move that a token stands for, and return once it is stored.

        For an offer that is a pick, ``tiles`` are the ids of the picked tiles, in any order.
        Gives ``False`` if that move had been made already: a retry is harmless.
        """
        action = tokens.redeem(self._terms.secret, self.match, self._terms.seated(player), token)
        if tiles is not None:
            action = action.picking(tokens.checked_tiles(tiles))
        try:
            return bool(self._steward.write(lambda at, now: Entry.move(now, player, action)))
        except TableError:
            if self._ledger.was_played(player, action):
                return False
            raise

    def hint(self, player: int, bot: str | None = None) -> Choice:
        """What a bot would do for this player, and why."""
        return self.moment().hint(player, bot)

    def bot_move(self, player: int, bot: str | None = None) -> Choice:
        """Let a bot make this one move for a player."""
        while True:  # again, if the decision closed while the bot was thinking
            moment = self.moment()
            name = moment.bot_for(player, bot)
            choice = moment.hint(player, name)
            if self._steward.play(player, name, choice, standing_in=False):
                return choice

    def hand_to_bot(self, player: int, bot: str | None = None) -> None:
        """From now on ``tick`` plays for this player, who may still ``submit``."""
        self._set_bot(player, self.moment().bot_for(player, bot))

    def take_back(self, player: int) -> None:
        """The player has returned, and the bot stops."""
        self._set_bot(self._terms.seated(player), None)

    # What the host alone may know and do

    def tick(self, max_moves: int | None = None) -> int:
        """Make the moves that are due, the bots' and the timeouts. Gives how many there were.

        A stand-in that fails is left to time out. That is reported once for each decision, as a
        ``PackError``, after the other moves are made.
        """
        return self._steward.make_moves(max_moves, timeouts=True)

    def play_bots(self, max_moves: int | None = None) -> int:
        """Like ``tick``, but nobody times out."""
        return self._steward.make_moves(max_moves, timeouts=False)

    def expire(self, decision: int | None = None) -> None:
        """Close the open decision now, as its deadline would; with ``decision``, only that one."""
        self._steward.expire(decision)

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
        return self._referee.state_hash(self._ledger.position().state)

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

    # For the bridge and mahjong_host.live, and not public

    def moment(self, *, read: bool = True) -> Moment:
        """The table as it stands, from which all viewers can be served with one read.

        With ``read=False`` it is as this table last wrote or read it, and the journal is spared.
        """
        return self._steward.moment(read=read)

    def play_choice(self, player: int, bot: str, choice: Choice) -> bool:
        """Play a stand-in's answer to a ``Moment.question``, which it thought over elsewhere.

        Gives ``False`` if the player has nothing left to decide in it, or no longer has that bot.
        """
        return self._steward.play(self._terms.seated(player), bot, choice, standing_in=True)

    def _set_bot(self, player: int, bot: str | None) -> None:
        def change(at: Position, now: int) -> Entry | None:
            if at.decision is None or at.bots[player] == bot:
                return None
            return Entry(now, player, at.decision, None, bot)

        self._steward.write(change)


def _keys_of(keys: Keyring | None, journal: Journal | None) -> Keyring | None:
    if journal is not None:
        check_type(journal, Journal)
    if keys is not None:
        check_type(keys, Keyring)
    return keys or (journal.keys if journal else None)


def _own_keys_to_read() -> Keyring:
    if not (file := own_key_file()).exists():
        raise SnapshotError(
            SnapshotFault.UNKNOWN_KEY, f"the snapshot cannot be read: the key {file} is missing"
        )
    return load_keyring(file)
