"""Canonical msgpack: one value has one encoding, and no other encoding is read.

msgpack alone accepts duplicate keys, padded integers and timestamps, and allocates whatever an
array's header claims. So decoding first walks the bytes without building anything, and
afterwards encodes the value again and compares.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Final, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import msgpack

from mahjong_spi.errors import BytesError

Plain: TypeAlias = "bool | int | float | str | bytes | Sequence[Plain] | Mapping[str, Plain] | None"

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

    Fields may be ``bool``, ``int``, ``float``, ``str``, ``bytes`` and tuples of these.
    """
    values, fields = decode(data, max_bytes), _fields(record)
    if type(values) is not tuple or len(values) != len(fields):
        raise BytesError(f"the bytes do not hold a {record.__name__}")
    for value, (name, kind) in zip(values, fields.items(), strict=True):
        if not _fits(value, kind):
            raise BytesError(f"{record.__name__}.{name} has the wrong type")
    return record(*values)


_fields: Final = cache(get_type_hints)


def _fits(value: Any, kind: Any) -> bool:
    if type(value) is not tuple:
        return type(value) is kind
    if get_origin(kind) is not tuple:
        return False
    kinds = get_args(kind)
    if kinds[-1] is ...:
        kinds = kinds[:1] * len(value)
    return len(value) == len(kinds) and all(map(_fits, value, kinds))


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
