"""JSON params, checked against a method's signature."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from mahjong_spi import RequestError
from mahjong_textio.json_files import ShapeError, convert


def checked_params(name: str, method: Callable[..., object], params: object) -> dict[str, Any]:
    """The method's arguments, with the defaults filled in, and ``now``, which all methods take."""
    shape = _shape(method)
    try:
        return msgspec.structs.asdict(convert(params, shape))
    except ShapeError as error:
        known = ", ".join(shape.__struct_fields__)
        raise RequestError(f"params of {name}: {error}; it takes: {known}") from None


@cache
def _shape(method: Callable[..., object]) -> type[msgspec.Struct]:
    _self, *parameters = inspect.signature(method).parameters.values()
    fields = [
        (
            each.name,
            each.annotation,
            msgspec.NODEFAULT if each.default is each.empty else each.default,
        )
        for each in parameters
    ]
    fields.append(("now", float | None, None))
    return msgspec.defstruct("Params", fields, forbid_unknown_fields=True)
