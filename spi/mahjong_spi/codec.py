"""Canonical msgpack: one value has one encoding, and no other encoding is read.

msgpack alone accepts duplicate keys, padded integers and timestamps, and allocates whatever an
array's header claims. So decoding first walks the bytes without building anything, and
afterwards encodes the value again and compares.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import call
from types import UnionType
from typing import (
    Any,
    Final,
    Literal,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import msgpack

from mahjong_spi.errors import BytesError

Plain: TypeAlias = "bool | int | float | str | bytes | Sequence[Plain] | Mapping[str, Plain] | None"

_Check: TypeAlias = Callable[[Any], bool]
R = TypeVar("R", bound=tuple[Any, ...])

MAX_BYTES: Final = 1 << 20
MAX_DEPTH: Final = 32

_ATOMS: Final = frozenset({type(None), bool, int, str, bytes})


def encode(value: Plain) -> bytes:
    """Write plain data. Enums and named tuples are refused, since they would not read back."""
    try:
        data: bytes = msgpack.packb(_normal(value, MAX_DEPTH))
    except (OverflowError, UnicodeEncodeError) as error:
        raise BytesError(f"cannot encode a value: {error}") from error
    return data


def decode(data: bytes, max_bytes: int = MAX_BYTES) -> Any:
    """Read what ``encode`` wrote. Sequences come back as tuples."""
    if not isinstance(data, bytes):
        raise BytesError(f"expected bytes, not {type(data).__name__}")
    if len(data) > max_bytes:
        raise BytesError(f"{len(data)} bytes is over the limit of {max_bytes}")
    try:
        walker = msgpack.Unpacker(max_buffer_size=len(data) + 1)
        walker.feed(data)
        walker.skip()
        value = msgpack.unpackb(data, use_list=False)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        raise BytesError(f"truncated or damaged bytes ({type(error).__name__})") from error
    if encode(value) != data:
        raise BytesError("the bytes are not in canonical form")
    return value


def decode_record(data: bytes, record: type[R], max_bytes: int = MAX_BYTES) -> R:
    """Read ``encode(tuple(value))`` back into a named tuple, checking each field's type.

    Fields may be ``None``, ``bool``, ``int``, ``float``, ``str``, ``bytes`` or a ``Literal``, and
    unions, tuples and mappings of these. Any other annotation is a ``TypeError``.
    """
    values, fields = decode(data, max_bytes), _fields(record)
    if type(values) is not tuple or len(values) != len(fields):
        raise BytesError(f"the bytes do not hold a {record.__name__}")
    for value, (name, fits) in zip(values, fields.items(), strict=True):
        if not fits(value):
            raise BytesError(f"{record.__name__}.{name} has the wrong type")
    return record(*values)


@cache
def _fields(record: type) -> dict[str, _Check]:
    hints = get_type_hints(record)
    return {name: _check_for(kind, f"{record.__name__}.{name}") for name, kind in hints.items()}


def _check_for(kind: Any, field: str) -> _Check:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in _ATOMS or kind is float:
        return lambda value: type(value) is kind
    if origin is Literal:
        return lambda value: any(type(value) is type(a) and value == a for a in arguments)
    if origin not in (Union, UnionType, tuple, dict, Mapping):
        raise TypeError(f"{field}: decode_record cannot check a field of type {kind!r}")
    parts = [_check_for(argument, field) for argument in arguments if argument is not ...]
    if origin in (dict, Mapping):
        return lambda value: type(value) is dict and all(map(parts[1], value.values()))
    if origin is not tuple:
        return lambda value: any(fits(value) for fits in parts)
    if ... in arguments:
        return lambda value: type(value) is tuple and all(map(parts[0], value))
    return lambda value: (
        type(value) is tuple and len(value) == len(parts) and all(map(call, parts, value))
    )


def _normal(value: Any, depth: int) -> Any:
    kind = type(value)
    if kind in _ATOMS or (kind is float and math.isfinite(value)):
        return value
    if depth == 0:
        raise BytesError(f"values are nested more than {MAX_DEPTH} deep")
    if kind is tuple or kind is list:
        return [item if type(item) in _ATOMS else _normal(item, depth - 1) for item in value]
    if isinstance(value, Mapping):
        if any(type(key) is not str for key in value):
            raise BytesError("a map's keys must be strings")
        return {key: _normal(value[key], depth - 1) for key in sorted(value)}
    raise BytesError(f"{value if kind is float else kind.__name__} is not plain data")
