"""JSON params, checked against a method's signature."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

from mahjong_spi import RequestError
from mahjong_spi.errors import KIND_NAMES, brief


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
        wanted = " or ".join(KIND_NAMES[kind] for kind in kinds)
        raise RequestError(f"{name} must be {wanted}, not {brief(value)}")


@cache
def _parameters(method: Callable[..., object]) -> dict[str, inspect.Parameter]:
    return {name: p for name, p in inspect.signature(method).parameters.items() if name != "self"}
