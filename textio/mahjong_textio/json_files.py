"""JSON from outside, parsed and validated by msgspec; and files that hold one JSON value."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final, TypeVar, overload

import msgspec

from mahjong_textio.files import TextFileError, display_name, read_lines
from mahjong_textio.quoting import printable, quote

MAX_SIZE: Final = 4_000_000
"""Of a file, in characters. The packaged tables have fewer than 20,000."""

_T = TypeVar("_T")
_MALFORMED: Final = re.compile(r"JSON is malformed: (.*) \(byte (\d+)\)")
_MAX_CAUSE: Final = 300


class JsonError(ValueError):
    """Text that is not JSON, or as ``ShapeError`` not the JSON expected."""

    line: int | None = None
    """The line of the text, from 1, at which it stops being JSON."""


class ShapeError(JsonError):
    """A value that is not of its declared type, as in ``seats[2]: expected `int`, got `str` ``."""


@overload
def decode_json(text: str | bytes) -> Any: ...
@overload
def decode_json(text: str | bytes, shape: type[_T]) -> _T: ...
@overload
def decode_json(text: str | bytes, shape: object) -> Any: ...
def decode_json(text: str | bytes, shape: Any = Any) -> Any:
    """Parse text, or UTF-8, as a type that msgspec knows. Raises ``JsonError``."""
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        raise _misshapen(error) from None
    except msgspec.DecodeError as error:
        raise _malformed(error, text.encode() if isinstance(text, str) else text) from None
    except UnicodeError:
        raise JsonError("not JSON: it is not UTF-8") from None
    except RecursionError:
        raise JsonError("the JSON is nested too deeply") from None


@overload
def convert(value: object, shape: type[_T]) -> _T: ...
@overload
def convert(value: object, shape: object) -> Any: ...
def convert(value: object, shape: Any) -> Any:
    """As ``decode_json``, for a value that is parsed already. Raises ``ShapeError``."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise _misshapen(error) from None
    except (UnicodeError, RecursionError):
        raise ShapeError("it is nested too deeply, or holds text that is not Unicode") from None


def _misshapen(error: msgspec.ValidationError) -> ShapeError:
    cause, found, place = str(error).rpartition(" - at ")
    if not found:
        cause, place = place, ""
    # msgspec quotes unknown keys and values whole, and as they are.
    cause = cause[0].lower() + cause[1:_MAX_CAUSE] + "..." * (len(cause) > _MAX_CAUSE)
    place = place.replace("`", "").replace("$.", "")[:_MAX_CAUSE]
    return ShapeError(printable(f"{place}: {cause}" if place else cause))


def _malformed(error: msgspec.DecodeError, data: bytes) -> JsonError:
    found = _MALFORMED.fullmatch(str(error))
    if not found:
        cause = "not UTF-8" if "UTF-8" in str(error) else "cut short" if data.strip() else "empty"
        return JsonError(f"not JSON: it is {cause}")
    before = data[: int(found[2])].decode(errors="replace")
    column = len(before) - before.rfind("\n")
    there = quote(data[int(found[2]) :][:30].decode(errors="ignore"))
    refusal = JsonError(f"not JSON at character {column}, {there}: {found[1]}")
    refusal.line = before.count("\n") + 1
    return refusal


def read_json(path: str, shape: Any = Any, *, encoding: str | None = None) -> Any:
    """A file as ``decode_json`` reads it. Raises ``TextFileError``, which names file and cause."""
    name = display_name(path)
    lines, size = [], 0
    for line in read_lines(path, encoding=encoding, max_length=MAX_SIZE):
        lines.append(line)
        size += len(line[1]) + 1
        if size > MAX_SIZE:
            raise TextFileError(f"{name}: more than {MAX_SIZE:,} characters")
    if not lines:
        raise TextFileError(f"{name}: the file is empty")
    try:
        return decode_json("\n".join([text for _, text in lines]), shape)
    except JsonError as error:
        where = f"line {lines[error.line - 1][0]}: " if error.line else ""
        raise TextFileError(f"{name}: {where}{error}") from None


def write_json(path: Path, members: Mapping[str, object]) -> None:
    """One member a line, so that a diff shows which of them changed."""
    lines = [
        f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}"
        for key, value in members.items()
    ]
    path.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())
