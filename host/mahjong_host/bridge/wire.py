"""The contract's values as JSON, and JSON params checked against a method's signature."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Final, get_args, get_origin

from mahjong_host.table import Numbered, Offer
from mahjong_spi import RequestError
from mahjong_spi.options import brief

_KIND_NAMES: Final = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}


def to_json(value: Any) -> Any:
    """Named tuples and dataclasses become objects, with their fields' names."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Offer):
        return {"token": value.token, **to_json(value.action)}
    if isinstance(value, Numbered):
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


def check_params(name: str, method: Callable[..., object], params: Mapping[str, object]) -> None:
    expected = _parameters(method)
    for key, value in params.items():
        if key not in expected:
            known = ", ".join(expected) or "none"
            raise RequestError(f"{name} has no param {brief(key)}; it has: {known}")
        check_kind(key, value, expected[key].annotation)
    for key, parameter in expected.items():
        if parameter.default is parameter.empty and key not in params:
            raise RequestError(f"{name} needs the param {key}")


def check_kind(name: str, value: object, annotation: Any) -> None:
    """The outer type only: the table checks what a list or an object holds."""
    choices = get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
    kinds = [get_origin(choice) or choice for choice in choices]
    if type(value) not in kinds and not (type(value) is int and float in kinds):
        wanted = " or ".join(_KIND_NAMES[kind] for kind in kinds)
        raise RequestError(f"{name} must be {wanted}, not {brief(value)}")


@cache
def _parameters(method: Callable[..., object]) -> dict[str, inspect.Parameter]:
    return {name: p for name, p in inspect.signature(method).parameters.items() if name != "self"}
