"""JSON objects, read with their types checked and written the same way every time."""

import json
import re
from collections.abc import Mapping
from typing import Final, TypeVar

from mahjong_host.release.errors import ReleaseError
from mahjong_spi.errors import KIND_NAMES

T = TypeVar("T")

FORMAT: Final = 1
"""The version of every file that this package writes."""
MAX_NUMBER: Final = 2**53
HEX_256: Final = re.compile(r"[0-9a-f]{64}")

_TEXT: Final = re.compile(r"[^\ud800-\udfff]*")


def dump(document: Mapping[str, object]) -> bytes:
    return f"{json.dumps(document, indent=1, sort_keys=True)}\n".encode()


class Fields:
    """A JSON object. Keys that nobody asks for are ignored, so later versions can add some."""

    def __init__(self, values: dict[str, object]) -> None:
        self._values = values

    @classmethod
    def parse(cls, data: bytes) -> "Fields":
        try:
            document = json.loads(data)
        except RecursionError as error:
            raise ReleaseError("it is nested too deeply") from error
        except ValueError as error:
            raise ReleaseError(f"it is not JSON ({error})") from error
        if not isinstance(document, dict):
            raise ReleaseError("it is not a JSON object")
        return cls(document)

    @classmethod
    def parse_versioned(cls, data: bytes) -> "Fields":
        fields = cls.parse(data)
        if (found := fields.number("format")) != FORMAT:
            raise ReleaseError(f"it has format {found}, and this version reads {FORMAT}: upgrade")
        return fields

    def names(self) -> list[str]:
        return list(self._values)

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def text(self, key: str, form: re.Pattern[str] = _TEXT) -> str:
        return _formed(key, self._get(key, str), form)

    def texts(self, key: str, form: re.Pattern[str]) -> tuple[str, ...]:
        return tuple(_formed(key, item, form) for item in self._items(key, str))

    def number(self, key: str) -> int:
        if not 1 <= (number := self._get(key, int)) <= MAX_NUMBER:
            raise ReleaseError(f"{key!r} must be from 1 to {MAX_NUMBER}")
        return number

    def object(self, key: str) -> "Fields":
        return Fields(self._get(key, dict))

    def objects(self, key: str) -> list["Fields"]:
        return [Fields(item) for item in self._items(key, dict)]

    def _items(self, key: str, kind: type[T]) -> list[T]:
        return [_typed(f"each of {key!r}", item, kind) for item in self._get(key, list)]

    def _get(self, key: str, kind: type[T]) -> T:
        if key not in self._values:
            raise ReleaseError(f"{key!r} is missing")
        return _typed(repr(key), self._values[key], kind)


def _typed(what: str, value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise ReleaseError(f"{what} must be {KIND_NAMES[kind]}")
    return value


def _formed(key: str, text: str, form: re.Pattern[str]) -> str:
    if not form.fullmatch(text):
        raise ReleaseError(f"{key!r} cannot be {text[:80]!r}")
    return text
