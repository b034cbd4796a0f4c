"""What a table gives, in the form in which it is sent to clients."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

from mahjong_host.tables.moment import NumberedEvent, Offer, Scene


def to_json(value: Any) -> Any:
    """Scenes, offers, events, results and choices for ``json.dumps``, as the bridge sends them."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Offer):
        return {"token": value.token, **to_json(value.action)}
    if isinstance(value, NumberedEvent):
        kind, text, player, tiles, data, _ = value.event
        shown = [{"id": tile, "face": face} for tile, face in tiles]
        event = {"kind": kind, "text": text, "player": player, "tiles": shown}
        facts = to_json(data) if data else {}  # most have none
        return {"number": value.number, **event, "data": facts, "by": value.by}
    if isinstance(value, Scene):
        offers = offers_json(value.view.offers, value.picks)
        view = to_json(value.view._replace(offers=()))
        return {**view, "offers": offers, "notes": to_json(value.notes)}
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(to_json, value), strict=True))
    if dataclasses.is_dataclass(value):
        return {f.name: to_json(getattr(value, f.name)) for f in dataclasses.fields(value)}
    return [to_json(item) for item in value]


def offers_json(offers: tuple[Offer, ...], picks: Mapping[str, int]) -> list[dict[str, Any]]:
    return [{**to_json(offer), "pick": picks.get(offer.action.key)} for offer in offers]
