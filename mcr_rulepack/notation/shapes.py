"""The shape of a hand's JSON object. It is imported on first use, so that text needs no library."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from mahjong_textio.json_files import ShapeError, convert
from mcr_rulepack.errors import NotationError

Tiles: TypeAlias = str | list[str]
_Wind: TypeAlias = Annotated[int, Meta(ge=0, le=3)] | str | None
_Flag: TypeAlias = bool | Literal[0, 1] | None


class MeldObject(Struct):
    kind: str
    tiles: Tiles


class HandObject(Struct):
    """Unknown keys are ignored, and null counts as absent."""

    hand: Tiles | None = None
    text: Any = None
    """Stands in for ``hand``. Beside that it may be anything, such as a caption."""
    melds: list[MeldObject] | None = None
    win: str | None = None
    seat: _Wind = None
    prevalent: _Wind = None
    self_draw: _Flag = None
    last_of_kind: _Flag = None
    last_of_wall: _Flag = None
    kong: _Flag = None
    flowers: int | None = None


def _whole(value: object) -> object:
    """Spreadsheets and data frames write 2 as 2.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def hand_object(value: object) -> HandObject:
    if isinstance(value, dict):
        value = {key: _whole(each) for key, each in value.items()}
    try:
        found = convert(value, HandObject)
        if found.hand is None:
            found.hand = convert({"hand": found.text}, HandObject).hand
    except ShapeError as error:
        raise NotationError("bad_object", f"not a hand's object: {error}") from None
    return found
