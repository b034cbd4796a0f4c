"""What a table gives, in the form in which it is sent to clients."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from mahjong_host.tables.table import NumberedEvent, Offer


def to_json(value: Any) -> Any:
    """Views, offers, events, results and choices for ``json.dumps``, as the bridge sends them."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Offer):
        return {"token": value.token, **to_json(value.action)}
    if isinstance(value, NumberedEvent):
        kind, text, player, tiles, data, _ = value.event
        shown = [{"id": tile, "face": face} for tile, face in tiles]
        event = {"kind": kind, "text": text, "player": player, "tiles": shown, "data": data}
        return {"number": value.number, **to_json(event)}
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(to_json, value), strict=True))
    if dataclasses.is_dataclass(value):
        return {f.name: to_json(getattr(value, f.name)) for f in dataclasses.fields(value)}
    return [to_json(item) for item in value]
