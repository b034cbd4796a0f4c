"""Reading ``rulepack.json``, and the tile manifest and option schemas that it names."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib import resources
from json import detect_encoding
from typing import Annotated, Any, Final, Literal, TypeVar

from msgspec import Meta, Struct
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from mahjong_spi import codec
from mahjong_spi.descriptor import Descriptor, Face, Figure, Profile
from mahjong_spi.errors import PackError
from mahjong_spi.options import Option
from mahjong_spi.results import Ties
from mahjong_textio.json_files import ShapeError, convert, decode_json
from mahjong_textio.quoting import quote

T = TypeVar("T")
_Read = Callable[[str], bytes]

FILE_NAME: Final = "rulepack.json"
FORMAT: Final = 1
MAX_FILE_BYTES: Final = 256 * 1024

ID: Final = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_SIBLING: Final = re.compile(r"[\w-][\w.-]*\.json")
_ANNOTATIONS: Final = {
    "title",
    "description",
    "examples",
    "deprecated",
    "$comment",
    "$id",
    "$schema",
}
"""Keywords of JSON Schema that constrain nothing."""


class _Versioned(Struct):
    format: int


class _Tile(Struct):
    id: str
    name: str | None = None
    short: str | None = None
    suit: str = ""
    rank: int = 0
    glyph: str = ""
    look: Literal["", "red"] = ""


class _Switch(Struct, tag="boolean"):
    default: bool
    description: str = ""


class _Number(Struct, tag="integer"):
    default: int
    description: str = ""
    minimum: int | None = None
    maximum: int | None = None
    enum: list[int] | None = None


class _Word(Struct, tag="string"):
    default: str
    enum: list[str]
    description: str = ""


class _Profile(Struct):
    id: str
    name: str
    players: tuple[int, ...]
    copies: dict[str, Annotated[int, Meta(ge=0)]]
    zero_sum: bool
    options: str | dict[str, Any] = {}
    ties: Ties = "shared"
    pot: bool = False


class _Schema(Struct):
    properties: dict[str, dict[str, Any]] = {}


class _Document(Struct):
    id: str
    name: str
    version: str
    contract: str
    tiles: str | list[_Tile]
    profiles: list[_Profile]
    bots: tuple[str, ...]
    events: tuple[str, ...]
    state_schema: Annotated[int, Meta(ge=1)]
    max_state_bytes: Annotated[int, Meta(ge=1, le=codec.MAX_BYTES)]
    figures: tuple[Figure, ...] = ()
    exports: tuple[str, ...] = ()


def packaged_descriptor(package: str) -> Descriptor:
    """Read the descriptor that ships in a package: how a running pack gets its own."""
    folder = resources.files(package)
    return read_descriptor(lambda name: folder.joinpath(name).read_bytes())


def read_descriptor(read: Callable[[str], bytes]) -> Descriptor:
    """Read a descriptor, given a way to read the files of its folder by name."""
    try:
        if (found := _file(FILE_NAME, _Versioned, read).format) != FORMAT:
            raise ValueError(f"format {found} is unknown to this host, which reads format {FORMAT}")
        return _descriptor(_file(FILE_NAME, _Document, read), read)
    except ValueError as error:
        cause = str(error).removeprefix(f"{FILE_NAME}: ")
        raise PackError(f"{FILE_NAME}: {cause}") from error


def _descriptor(document: _Document, read: _Read) -> Descriptor:
    tiles = document.tiles
    faces = tuple(
        Face(t.id, t.name or t.id, t.short or t.id, t.suit, t.rank, t.glyph, t.look)
        for t in (_file(tiles, list[_Tile], read) if isinstance(tiles, str) else tiles)
    )
    _distinct("tiles", [face.id for face in faces])
    _distinct("short names", [face.short for face in faces])
    _distinct("profiles", [profile.id for profile in document.profiles])
    _distinct("bots", document.bots)
    _distinct("events", document.events)
    if document.figures:
        _distinct("figures", [figure.id for figure in document.figures])
    for figure in document.figures:
        if figure.decides and not figure.better:
            raise ValueError(f"figure {quote(figure.id)} decides, so it must say which is better")
    Version(document.version)
    SpecifierSet(document.contract)
    return Descriptor(
        id=_id(document.id),
        name=document.name,
        version=document.version,
        contract=document.contract,
        faces=faces,
        profiles=tuple(_profile(entry, faces, read) for entry in document.profiles),
        bots=document.bots,
        events=document.events,
        state_schema=document.state_schema,
        max_state_bytes=document.max_state_bytes,
        figures=document.figures,
        exports=document.exports,
    )


def _profile(entry: _Profile, faces: tuple[Face, ...], read: _Read) -> Profile:
    _distinct("players", entry.players)
    if not set(entry.players) <= {2, 3, 4}:
        raise ValueError(f"a profile is for two to four players, not {quote(entry.players)}")
    # A key names one face or a whole suit, and the face's own count wins.
    copies = {face.id: entry.copies.get(face.id, entry.copies.get(face.suit, 0)) for face in faces}
    if unknown := set(entry.copies) - set(copies) - {face.suit for face in faces}:
        raise ValueError(f"copies: {quote(min(unknown))} is neither a face nor a suit")
    if not any(copies.values()):
        raise ValueError("copies must give the profile some tiles")
    schema = entry.options
    if isinstance(schema, str):
        schema = _file(schema, dict[str, Any], read)
    options = _convert(schema, _Schema, f"the options of {entry.id}").properties
    return Profile(
        id=_id(entry.id),
        name=entry.name,
        players=entry.players,
        copies={face: count for face, count in copies.items() if count},
        zero_sum=entry.zero_sum,
        options={name: _option(name, keywords) for name, keywords in options.items()},
        ties=entry.ties,
        pot=entry.pot,
        unenforced=tuple(_unenforced(schema)),
    )


def _option(name: str, keywords: dict[str, Any]) -> Option:
    schema = _typed(name, keywords)
    option = Option(name, schema.default, schema.description)
    match schema:
        case _Word(enum=words):
            _distinct(f"the enum of {name}", words)
            option = replace(option, choices=tuple(words))
        case _Number(minimum=low, maximum=high, enum=[*numbers]):
            within = [
                n for n in numbers if (low is None or low <= n) and (high is None or n <= high)
            ]
            _distinct(f"the enum of {name}", within)
            option = replace(option, minimum=min(within), maximum=max(within), choices=(*within,))
        case _Number(minimum=int(low), maximum=int(high)):
            option = replace(option, minimum=low, maximum=high)
        case _Number():
            raise ValueError(f"option {name} needs a minimum and a maximum, or an enum")
    option.check(option.default)
    return option


def _typed(name: str, keywords: dict[str, Any]) -> _Switch | _Number | _Word:
    kinds: tuple[type[_Switch | _Number | _Word], ...] = (_Switch, _Number, _Word)
    for kind in kinds:
        if keywords.get("type") == kind.__struct_config__.tag:
            return _convert(keywords, kind, f"option {name}")
    raise ValueError(f"option {name} must be boolean, integer or string")


def _unenforced(schema: dict[str, Any]) -> Iterator[str]:
    # Every option has a default and no other is accepted, so these two hold in any case.
    yield from sorted(
        set(schema) - _ANNOTATIONS - {"type", "properties", "required", "additionalProperties"}
    )
    for name, keywords in schema.get("properties", {}).items():
        enforced = {"type", *_typed(name, keywords).__struct_fields__}
        yield from (f"{name}.{word}" for word in sorted(set(keywords) - _ANNOTATIONS - enforced))


def _file(name: str, kind: type[T], read: _Read) -> T:
    if not _SIBLING.fullmatch(name):
        raise ValueError(f"{quote(name)} must name a .json file in the same folder")
    try:
        data = read(name)
    except (OSError, KeyError) as error:
        raise ValueError(f"{name} is missing or cannot be read") from error
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"{name} is over the limit of {MAX_FILE_BYTES} bytes")
    try:
        return convert(decode_json(data.decode(detect_encoding(data))), kind)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error


def _convert(value: object, kind: type[T], where: str) -> T:
    try:
        return convert(value, kind)
    except ShapeError as error:
        raise ValueError(f"{where}: {error}") from error


def _distinct(what: str, values: Sequence[object]) -> None:
    if not values or len(set(values)) < len(values):
        raise ValueError(f"{what} must have at least one entry, and none twice")


def _id(name: str) -> str:
    if not ID.fullmatch(name):
        raise ValueError(f"an id is lower-case letters, digits, - and _, not {quote(name)}")
    return name
