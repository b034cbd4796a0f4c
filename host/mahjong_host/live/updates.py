"""What a subscriber is given: all that one viewer may know, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import msgspec

from mahjong_host.tables.moment import NumberedEvent, Offer
from mahjong_host.tables.wire import to_json
from mahjong_host.watch.scene import BrowserScene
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

    view: BrowserScene
    offers: tuple[Offer, ...]
    picks: Mapping[str, int]
    """How many tiles to pick, by the key of each offered action that is a pick."""
    last_event: int
    seats: tuple[Seat, ...]
    started: bool
    """False while the table waits for people."""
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
        plain: dict[str, Any] = msgspec.to_builtins(message_of(self, results=results))
        return plain


def message_of(update: Update, *, results: bool) -> dict[str, Any]:
    """``Update.to_json`` for msgspec's encoder, which needs no plain copy of the view."""
    offers = [
        {"token": token, **action._asdict(), "pick": update.picks.get(action.key)}
        for token, action in update.offers
    ]
    message = {
        "events": update.events,
        "offers": offers,
        "finished": update.finished,
        "last_event": update.last_event,
        "view": update.view,
        "seats": update.seats,
        "started": update.started,
        "deadline": update.deadline,
        "allowed": update.allowed,
    }
    return {**message, "results": to_json(update.results)} if results else message


def without_hidden_ids(event: NumberedEvent) -> dict[str, Any]:
    """With ids, a client could follow a tile from draw to discard and see how long it was held."""
    shown: dict[str, Any] = to_json(event)
    for tile in shown["tiles"]:
        if tile["face"] is None:
            tile["id"] = None
    return shown
