"""The JSON of releases: the forms of its fields, and how it is read and written."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Final, TypeAlias, TypeVar

from msgspec import Meta, Struct

from mahjong_host.release.errors import ReleaseError
from mahjong_textio.json_files import JsonError, decode_json

T = TypeVar("T")

FORMAT: Final = 1
"""The version of every file that this package writes. A key may be added within a version."""

Number: TypeAlias = Annotated[int, Meta(ge=1, le=2**53)]
Time: TypeAlias = Annotated[datetime, Meta(tz=True)]
Hex256: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
# It ends up in paths, so its form leaves no way out of a folder.
PackId: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}\Z")]


class _Versioned(Struct):
    format: Number


def dump(document: Mapping[str, object]) -> bytes:
    return f"{json.dumps(document, indent=1, sort_keys=True)}\n".encode()


def parse(data: bytes, shape: type[T]) -> T:
    """Keys that the shape lacks are ignored, so that later versions can add some."""
    try:
        return decode_json(data.decode(json.detect_encoding(data), "replace"), shape)
    except JsonError as error:
        raise ReleaseError(str(error)) from error


def parse_versioned(data: bytes, shape: type[T]) -> T:
    if (found := parse(data, _Versioned).format) != FORMAT:
        raise ReleaseError(f"it has format {found}, and this version reads {FORMAT}: upgrade")
    return parse(data, shape)
