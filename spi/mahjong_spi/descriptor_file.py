"""Reading ``rulepack.json``, and the tile manifest and option schemas that it names."""

import json
import re
from collections.abc import Callable
from importlib import resources
from typing import Any, Final, TypeVar

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from mahjong_spi import codec
from mahjong_spi.descriptor import Descriptor, Face, Profile
from mahjong_spi.errors import KIND_NAMES, PackError, brief
from mahjong_spi.options import Option

T = TypeVar("T")

FILE_NAME: Final = "rulepack.json"
FORMAT: Final = 1
MAX_FILE_BYTES: Final = 256 * 1024

ID: Final = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_SIBLING: Final = re.compile(r"[\w-][\w.-]*\.json")


def packaged_descriptor(package: str) -> Descriptor:
    """Read the descriptor that ships in a package: how a running pack gets its own."""
    folder = resources.files(package)
    return read_descriptor(lambda name: folder.joinpath(name).read_bytes())


def read_descriptor(read: Callable[[str], bytes]) -> Descriptor:
    """Read a descriptor, given a way to read the files of its folder by name."""
    try:
        return _descriptor(_json(read, FILE_NAME), read)
    except ValueError as error:
        raise PackError(f"{FILE_NAME}: {error}") from error


def _descriptor(document: object, read: Callable[[str], bytes]) -> Descriptor:
    if (found := _field(document, "format", int)) != FORMAT:
        raise ValueError(f"format {found} is unknown to this host, which reads format {FORMAT}")
    faces = tuple(_face(entry) for entry in _inline_or_file(document, "tiles", list, read))
    _distinct("tiles", [face.id for face in faces])
    _distinct("short names", [face.short for face in faces])
    profiles = tuple(_profile(entry, faces, read) for entry in _field(document, "profiles", list))
    _distinct("profiles", [profile.id for profile in profiles])
    descriptor = Descriptor(
        id=_id(document),
        name=_field(document, "name", str),
        version=_field(document, "version", str),
        contract=_field(document, "contract", str),
        faces=faces,
        profiles=profiles,
        bots=_several(document, "bots", str),
        events=_several(document, "events", str),
        state_schema=_field(document, "state_schema", int),
        max_state_bytes=_field(document, "max_state_bytes", int),
    )
    Version(descriptor.version)
    SpecifierSet(descriptor.contract)
    if descriptor.state_schema < 1:
        raise ValueError("state_schema starts at 1")
    if not 0 < descriptor.max_state_bytes <= codec.MAX_BYTES:
        raise ValueError(f"max_state_bytes must be from 1 to {codec.MAX_BYTES}")
    return descriptor


def _face(entry: object) -> Face:
    face = _field(entry, "id", str)
    return Face(
        id=face,
        name=_field(entry, "name", str, face),
        short=_field(entry, "short", str, face),
        suit=_field(entry, "suit", str, ""),
        rank=_field(entry, "rank", int, 0),
        glyph=_field(entry, "glyph", str, ""),
    )


def _profile(entry: object, faces: tuple[Face, ...], read: Callable[[str], bytes]) -> Profile:
    players = _several(entry, "players", int)
    if not set(players) <= {2, 3, 4}:
        raise ValueError(f"a profile is for two to four players, not {brief(players)}")
    copies = _field(entry, "copies", dict)
    # A key names one face or a whole suit, and the face's own count wins.
    tiles = {
        face.id: _field(copies, face.id, int, _field(copies, face.suit, int, 0)) for face in faces
    }
    if unknown := set(copies) - set(tiles) - {face.suit for face in faces}:
        raise ValueError(f"copies: {brief(min(unknown))} is neither a face nor a suit")
    if min(tiles.values()) < 0 or not any(tiles.values()):
        raise ValueError("copies must give the profile some tiles, and no negative count")
    schema = _inline_or_file(entry, "options", dict, read, {})
    options = _field(schema, "properties", dict, {})
    return Profile(
        id=_id(entry),
        name=_field(entry, "name", str),
        players=players,
        copies={face: count for face, count in tiles.items() if count},
        zero_sum=_field(entry, "zero_sum", bool),
        options={name: _option(name, option) for name, option in options.items()},
    )


def _option(name: str, schema: object) -> Option:
    description = _field(schema, "description", str, "")
    match _field(schema, "type", str):
        case "boolean":
            option = Option(name, _field(schema, "default", bool), description)
        case "integer":
            bounds = _field(schema, "minimum", int), _field(schema, "maximum", int)
            option = Option(name, _field(schema, "default", int), description, *bounds)
        case "string":
            choices = _several(schema, "enum", str)
            option = Option(name, _field(schema, "default", str), description, choices=choices)
        case other:
            raise ValueError(f"option {name} must be boolean, integer or string: {brief(other)}")
    option.check(option.default)
    return option


def _json(read: Callable[[str], bytes], name: str) -> object:
    try:
        data = read(name)
    except (OSError, KeyError) as error:
        raise ValueError(f"{name} is missing or cannot be read") from error
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"{name} is over the limit of {MAX_FILE_BYTES} bytes")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{name} is not valid JSON: {error}") from error


def _inline_or_file(
    entry: Any, key: str, kind: type[T], read: Callable[[str], bytes], default: T | None = None
) -> T:
    if isinstance(name := entry.get(key), str):
        if not _SIBLING.fullmatch(name):
            raise ValueError(f"{key} must name a .json file in the same folder: {brief(name)}")
        entry = {key: _json(read, name)}
    return _field(entry, key, kind, default)


def _field(entry: object, key: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(entry, dict):
        raise ValueError(f"expected an object with {key!r}, not {brief(entry)}")
    if key not in entry and default is None:
        raise ValueError(f"{key!r} is missing")
    value = entry.get(key, default)
    if type(value) is not kind:
        raise ValueError(f"{key!r} must be {KIND_NAMES[kind]}, not {brief(value)}")
    return value


def _several(entry: object, key: str, kind: type[T]) -> tuple[T, ...]:
    values = [_field({key: value}, key, kind) for value in _field(entry, key, list)]
    _distinct(key, values)
    return tuple(values)


def _distinct(what: str, values: list[T]) -> None:
    if not values or len(set(values)) < len(values):
        raise ValueError(f"{what} must have at least one entry, and none twice")


def _id(entry: object) -> str:
    if not ID.fullmatch(name := _field(entry, "id", str)):
        raise ValueError(f"an id is lower-case letters, digits, - and _, not {brief(name)}")
    return name
