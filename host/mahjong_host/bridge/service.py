"""The bridge's methods. Each one's signature is also the check of its params."""

import base64
import re
import time
from collections.abc import Callable, Sequence
from typing import Any, Final, TypeVar

from mahjong_host.bridge.params import checked_params
from mahjong_host.bridge.rpc import UnknownMethodError
from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.packs import LoadedPack, list_packs, load_pack, split_version
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.table import Table
from mahjong_host.tables.wire import offers_json, to_json
from mahjong_spi import (
    CONTRACT_VERSION,
    Keyring,
    MatchSetup,
    RequestError,
    SnapshotError,
    SnapshotFault,
    new_seed,
    seed_from,
)
from mahjong_textio.quoting import quote

Method = TypeVar("Method", bound=Callable[..., object])

PROTOCOL: Final = 1
METHODS: Final[dict[str, Callable[..., object]]] = {}


def _method(method: Method) -> Method:
    METHODS[method.__name__.rstrip("_")] = method
    return method


class Service:
    """Any number of tables, by match id. It serves one request at a time."""

    def __init__(
        self, journal: Journal | None = None, keys: Keyring | None = None, packs: Sequence[str] = ()
    ) -> None:
        self._journal, self._keys = journal, keys
        self._tables: dict[str, Table] = {}
        self._packs: dict[str, LoadedPack] = {}
        self._now: float | None = None
        self._told: dict[str, float] = {}
        """For each open match, the latest ``now`` that came with a request."""
        for wanted in packs:
            self._pack(wanted)

    def dispatch(self, name: str, params: object) -> object:
        if name not in METHODS:
            raise UnknownMethodError(f"no method {quote(name)}; there are: {', '.join(METHODS)}")
        arguments = checked_params(name, METHODS[name], params)
        self._now = arguments.pop("now")
        if self._now is None and name in ("status", "views"):  # whose deadline goes by the clock
            self._now = self._told.get(arguments["match"])
        return to_json(METHODS[name](self, **arguments))

    @_method
    def list_(self) -> object:
        packs = [
            {
                "id": listed.plugin.name,
                "trust": listed.trust,
                "release": listed.release,
                "problem": listed.plugin.problem,
                "descriptor": listed.plugin.descriptor,
            }
            for listed in list_packs()
        ]
        return {"protocol": PROTOCOL, "contract": CONTRACT_VERSION, "packs": packs}

    @_method
    def matches(self) -> object:
        stored = self._journal.matches() if self._journal else []
        return {"open": list(self._tables), "stored": stored}

    @_method
    def page(self, finished: bool | None = None, after: int = 0, limit: int = 100) -> object:
        journal = self._journal
        return journal.page(finished=finished, after=after, limit=limit) if journal else []

    @_method
    def create(
        self,
        pack: str,
        players: list[str],
        match: str | None = None,
        profile: str | None = None,
        options: dict[str, Any] | None = None,
        seed: int | str | None = None,
        bots: list[str | None] | None = None,
        time_limit: float | None = None,
    ) -> object:
        if match in self._tables:
            raise JournalError(JournalFault.MATCH_EXISTS, f"match {quote(match)} exists already")
        table = Table.create(
            self._pack(pack),
            MatchSetup(tuple(players), _seed(seed), profile, options or {}),
            match=match,
            bots=bots,
            time_limit=time_limit,
            journal=self._journal,
            keys=self._keys,
            clock=self._clock,
        )
        self._tables[table.match] = table
        return self.status(table.match)

    @_method
    def status(self, match: str) -> object:
        table = self._table(match)
        return {
            "match": match,
            "pack": table.pack.descriptor.id,
            "version": table.edition.version,
            "profile": table.setup.profile,
            "options": table.setup.options,
            "players": table.players,
            "bots": table.bots,
            "commitment": table.commitment,
            "sequence": table.sequence,
            "state_hash": table.state_hash,
            **_progress(table),
        }

    @_method
    def offers(self, match: str, player: int) -> object:
        moment = self._table(match).moment()
        return offers_json(moment.offers(player), moment.picks(player))

    @_method
    def submit(self, match: str, player: int, token: str, tiles: list[int] | None = None) -> object:
        return {"applied": self._table(match).submit(player, token, tiles)}

    @_method
    def views(self, match: str, player: int | None = None) -> object:
        return self._table(match).scene(player)

    @_method
    def events(self, match: str, player: int | None = None, after: int = 0) -> object:
        return self._table(match).events(player, after)

    @_method
    def results(self, match: str) -> object:
        return self._table(match).results()

    @_method
    def tick(self, match: str, max_moves: int | None = None) -> object:
        table = self._table(match)
        return {"moves": table.tick(max_moves), **_progress(table)}

    @_method
    def expire(self, match: str, decision: int | None = None) -> object:
        table = self._table(match)
        table.expire(decision)
        return _progress(table)

    @_method
    def hint(self, match: str, player: int, bot: str | None = None) -> object:
        return self._table(match).hint(player, bot)

    @_method
    def bot_move(self, match: str, player: int, bot: str | None = None) -> object:
        return self._table(match).bot_move(player, bot)

    @_method
    def hand_to_bot(self, match: str, player: int, bot: str | None = None) -> object:
        table = self._table(match)
        table.hand_to_bot(player, bot)
        return {"bots": table.bots}

    @_method
    def take_back(self, match: str, player: int) -> object:
        table = self._table(match)
        table.take_back(player)
        return {"bots": table.bots}

    @_method
    def snapshot(self, match: str, seal: bool = True) -> object:
        table = self._table(match)
        # Read first: should another process move meanwhile, it is still a safe min_sequence.
        sequence = table.sequence
        data = base64.b64encode(table.snapshot(seal=seal)).decode()
        return {"snapshot": data, "sequence": sequence}

    @_method
    def restore(self, pack: str, match: str, snapshot: str, min_sequence: int = 0) -> object:
        try:
            data = base64.b64decode("".join(snapshot.split()), validate=True)
        except ValueError:
            raise SnapshotError(SnapshotFault.MALFORMED, "not a snapshot: not base64") from None
        live = self._tables.get(match)
        table = Table.restore(
            self._pack(pack),
            data,
            match=match,
            min_sequence=max(min_sequence, live.sequence if live else 0),
            journal=self._journal,
            keys=self._keys,
            clock=self._clock,
        )
        if live and not _continues(table, live):
            raise JournalError(
                JournalFault.MATCH_EXISTS, f"another match is open under the id {quote(match)}"
            )
        if not live or table.sequence > live.sequence:  # or else keep the one with a history
            self._tables[match] = table
        return self.status(match)

    @_method
    def reveal_seed(self, match: str) -> object:
        table = self._table(match)
        return {"seed": table.reveal_seed().hex(), "commitment": table.commitment}

    @_method
    def close(self, match: str) -> object:
        self._told.pop(match, None)
        return {"closed": self._tables.pop(match, None) is not None}

    def _clock(self) -> float:
        return time.time() if self._now is None else self._now

    def _pack(self, wanted: str) -> LoadedPack:
        """A process holds one version of a pack, so a bare name means the one that is loaded."""
        if wanted not in self._packs:
            self._packs[wanted] = load_pack(wanted)
            self._packs.setdefault(split_version(wanted)[0], self._packs[wanted])
        return self._packs[wanted]

    def _table(self, match: str) -> Table:
        if match not in self._tables:
            if self._journal is None:
                raise JournalError(JournalFault.UNKNOWN_MATCH, f"no match {quote(match)} is open")
            pack = self._pack(self._journal.pack_of(match))
            self._tables[match] = Table.open(self._journal, match, pack, clock=self._clock)
        if self._now is not None:
            self._told[match] = self._now
        return self._tables[match]


def _progress(table: Table) -> dict[str, object]:
    moment = table.moment()
    return {"finished": moment.finished, "deadline": moment.deadline, "waiting": moment.waiting}


def _continues(table: Table, live: Table) -> bool:
    """Whether it may be the open match. A copy that made other moves would undo answered ones."""
    return table.commitment == live.commitment and (
        table.sequence > live.sequence or table.state_hash == live.state_hash
    )


def _seed(seed: int | str | None) -> bytes:
    if seed is None:
        return new_seed()
    if isinstance(seed, int):
        return seed_from(seed)
    if not re.fullmatch("[0-9a-fA-F]{64}", seed):
        raise RequestError("seed must be a whole number, or 64 hexadecimal digits")
    return bytes.fromhex(seed)
