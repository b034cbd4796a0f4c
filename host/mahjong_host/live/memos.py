"""What the journal keeps beside a live match, so that any server can go on with it.

Memos lie outside the hash chain, since they change and decide no result. See docs/formats.md.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Self, TypeVar

import msgspec

from mahjong_host.errors import JournalError, JournalFault
from mahjong_textio.json_files import JsonError, decode_json
from mahjong_textio.quoting import quote

T = TypeVar("T")

FORMAT: Final = 1

SETTINGS: Final = "live"
STARTED: Final = "live.started"
GRACE: Final = "live.grace"
RUNNING: Final = "live.running"
"""While a match has this memo, some server must run its clock and bots."""
ROLL: Final = "live.roll."
"""Followed by a server's name. Each server writes only its own, so none overwrites another's."""


class Settings(msgspec.Struct, frozen=True):
    """What is settled when a live table is made, besides the match's own terms."""

    format: int
    created: float
    secret: bytes
    """The key of the links' MAC."""
    people: tuple[int, ...]
    """The players whose seats are not a bot's."""
    timed: bool
    hints: bool
    pace: float


class Grace(msgspec.Struct, frozen=True):
    """A later deadline, for a decision whose time ran out while no server ran the table."""

    decision: int
    deadline: float


class Roll(msgspec.Struct, frozen=True):
    """The people whom one server has seen at a table."""

    connected: frozenset[int]
    seen: dict[int, float]
    """When each was last known to be connected."""


class _Version(msgspec.Struct):
    format: int


@dataclass(frozen=True, slots=True)
class Memos:
    settings: Settings
    started: float | None = None
    """When the table stopped waiting for people."""
    grace: Grace | None = None
    running: bool = False
    rolls: Mapping[str, Roll] = field(default_factory=dict)
    """By server."""
    stored: Mapping[str, bytes] = field(default_factory=dict)

    @classmethod
    def read(cls, match: str, stored: Mapping[str, bytes]) -> Self:
        def memo(name: str, kind: type[T]) -> T:
            try:
                return decode_json(stored[name], kind)
            except JsonError as error:
                cause = f"memo {quote(name)} of match {quote(match)} is damaged: {error}"
                raise JournalError(JournalFault.ALTERED, cause) from error

        if SETTINGS not in stored:
            raise JournalError(JournalFault.UNKNOWN_MATCH, f"no live table {quote(match)} exists")
        if memo(SETTINGS, _Version).format > FORMAT:
            raise JournalError(
                JournalFault.NEWER_JOURNAL, f"a newer server made table {quote(match)}"
            )
        return cls(
            memo(SETTINGS, Settings),
            memo(STARTED, float) if STARTED in stored else None,
            memo(GRACE, Grace) if GRACE in stored else None,
            RUNNING in stored,
            {name.removeprefix(ROLL): memo(name, Roll) for name in stored if name.startswith(ROLL)},
            stored,
        )

    @property
    def waited(self) -> float:
        """How long the table waited for people, by which the match's clock runs behind."""
        return 0.0 if self.started is None else self.started - self.settings.created

    def last_seen(self, player: int) -> float | None:
        """``None`` if the player has never come."""
        times = [roll.seen[player] for roll in self.rolls.values() if player in roll.seen]
        return max(times, default=None)

    def connected(self, since: float) -> set[int]:
        """Who has a connection to any server. One that has said nothing ``since`` has died."""
        return {
            player
            for roll in self.rolls.values()
            for player, seen in roll.seen.items()
            if player in roll.connected and seen > since
        }
