"""What a subscriber is given: all that one viewer may know, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import msgspec

from mahjong_host.tables.moment import NumberedEvent, Offer
from mahjong_host.tables.wire import to_json
from mahjong_host.watch.scene import Scene
from mahjong_spi import Results


class Presence(StrEnum):
    BOT = "bot"
    """The seat is a bot's."""
    EXPECTED = "expected"
    """The person has not come yet."""
    HERE = "here"
    OFFLINE = "offline"
    AWAY = "away"
    """A bot stands in for the person."""


@dataclass(frozen=True, slots=True)
class Seat:
    presence: Presence
    bot: str | None


@dataclass(frozen=True, slots=True)
class Update:
    """The table for one viewer. All of it may be sent to them: no hidden tile has an id here."""

    view: Scene
    offers: tuple[Offer, ...]
    picks: Mapping[str, int]
    """How many tiles to pick, by the key of each offered action that is a pick."""
    last_event: int
    seats: tuple[Seat, ...]
    waiting: bool
    """Whether the table still waits for people."""
    deadline: float | None
    allowed: float | None
    """All the seconds that the open decision may take, if it has a deadline."""
    results: Results
    events: tuple[Mapping[str, Any], ...] = field(default=(), compare=False)
    """Those since the last update, in the bridge's form."""

    @property
    def finished(self) -> bool:
        return self.results.finished

    def to_json(self, *, results: bool = True) -> dict[str, Any]:
        """For ``json.dumps``. The results grow long, so a sender may leave them out."""
        message = {
            "events": self.events,
            "offers": [self._offer(offer) for offer in self.offers],
            "finished": self.finished,
            "last_event": self.last_event,
            "view": msgspec.to_builtins(self.view),
            "seats": msgspec.to_builtins(self.seats),
            "waiting": self.waiting,
            "deadline": self.deadline,
            "allowed": self.allowed,
        }
        return {**message, "results": to_json(self.results)} if results else message

    def _offer(self, offer: Offer) -> dict[str, Any]:
        action = offer.action
        return {"token": offer.token, **action._asdict(), "pick": self.picks.get(action.key)}


def without_hidden_ids(event: NumberedEvent) -> dict[str, Any]:
    """With ids, a client could follow a tile from draw to discard and see how long it was held."""
    shown: dict[str, Any] = to_json(event)
    for tile in shown["tiles"]:
        if tile["face"] is None:
            tile["id"] = None
    return shown
