"""The two signed documents: the root names the keys, and the index names the packs.

A payload is parsed only after its signatures are checked, by the ``open_*`` functions here. The
one exception is a root that the caller vouches for, since the keys are inside it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Final, Self

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from mahjong_host.release.envelope import Envelope
from mahjong_host.release.errors import ReleaseError
from mahjong_host.release.fields import FORMAT, HEX_256, Fields, dump
from mahjong_host.release.keys import Key
from mahjong_spi.descriptor import fits_contract
from mahjong_spi.descriptor_file import ID

ROOT_TYPE: Final = "application/vnd.mahjong.rulepack.root+json"
INDEX_TYPE: Final = "application/vnd.mahjong.rulepack.index+json"

ROOT_FILE: Final = "root.json"
INDEX_FILE: Final = "index.json"

MAX_ROOT_BYTES: Final = 64 * 1024
MAX_INDEX_BYTES: Final = 8 * 1024 * 1024
MAX_REPORT_BYTES: Final = 4 * 1024 * 1024
MAX_KEYS: Final = 16

# Like a pack's id, it ends up in paths and URLs, so its form leaves no way out of a folder.
WHEEL_NAME: Final = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+!-]{0,200}\.whl")

ENTRY_POINT: Final = re.compile(r"\w+(\.\w+)*( *: *\w+(\.\w+)*)?")
_PACKAGE: Final = re.compile(r"\w+")
_TIME: Final = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


def root_file(version: int) -> str:
    return f"roots/{version}.json"


def report_file(sha256: str) -> str:
    return f"reports/{sha256}.json"


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def stamp(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


@dataclass(frozen=True, slots=True)
class Role:
    """The keys that may sign one kind of document, and how many of them must."""

    keys: tuple[str, ...]
    threshold: int

    def __post_init__(self) -> None:
        if len(set(self.keys)) < len(self.keys):
            raise ReleaseError("a key is named twice, and can count only once")
        if not 1 <= len(self.keys) <= MAX_KEYS:
            raise ReleaseError(f"there must be 1 to {MAX_KEYS} keys, not {len(self.keys)}")
        if not 1 <= self.threshold <= len(self.keys):
            raise ReleaseError(
                f"a threshold of {self.threshold} must be from 1 to the number of keys, "
                f"{len(self.keys)}"
            )

    @classmethod
    def from_fields(cls, fields: Fields) -> Self:
        return cls(fields.texts("keys", HEX_256), fields.number("threshold"))

    def accepts(self, envelope: Envelope) -> bool:
        return len(envelope.signers(self.keys)) >= self.threshold

    def require(self, envelope: Envelope, keys_name: str) -> None:
        if (count := len(envelope.signers(self.keys))) < self.threshold:
            raise ReleaseError(
                f"it is signed by {count} of the {keys_name}, and needs {self.threshold}: "
                "it was changed, or signed with an unknown or replaced key"
            )


@dataclass(frozen=True, slots=True)
class Root:
    publisher: str
    """Random, and the same in every root and index of one release folder."""
    version: int
    expires: datetime
    root: Role
    release: Role

    @classmethod
    def parse(cls, payload: bytes) -> Self:
        fields = Fields.parse_versioned(payload)
        roles = (Role.from_fields(fields.object(name)) for name in ("root", "release"))
        return cls(*_heading(fields), *roles)

    def signed(self, keys: Iterable[Key]) -> Envelope:
        return _signed(self, ROOT_TYPE, keys)


@dataclass(frozen=True, slots=True)
class Entry:
    """One version of one pack."""

    id: str
    version: str
    contract: str
    entry_point: str
    descriptor_package: str
    packages: tuple[str, ...]
    """The top-level names that are served from the wheel."""
    wheel: str
    size: int
    sha256: str
    files: Mapping[str, str]
    """The SHA-256 of each file in the wheel."""
    report: str
    """The SHA-256 of the conformance report."""

    @classmethod
    def from_fields(cls, fields: Fields) -> Self:
        files = fields.object("files")
        SpecifierSet(fields.text("contract"))
        return cls(
            *pack_version(fields),
            contract=fields.text("contract"),
            entry_point=fields.text("entry_point", ENTRY_POINT),
            descriptor_package=fields.text("descriptor_package", _PACKAGE),
            packages=fields.texts("packages", _PACKAGE),
            wheel=fields.text("wheel", WHEEL_NAME),
            size=fields.number("size"),
            sha256=fields.text("sha256", HEX_256),
            files={name: files.text(name, HEX_256) for name in files.names()},
            report=fields.text("report", HEX_256),
        )

    @property
    def compatible(self) -> bool:
        return fits_contract(self.contract)

    @property
    def release(self) -> str:
        """What a stored match calls it. Renewals and rotations do not change it."""
        return f"{self.id} {self.version} sha256:{self.sha256}"


@dataclass(frozen=True, slots=True)
class Revoked:
    id: str
    version: str


@dataclass(frozen=True, slots=True)
class Index:
    publisher: str
    version: int
    expires: datetime
    packs: tuple[Entry, ...] = ()
    revoked: tuple[Revoked, ...] = ()

    @classmethod
    def parse(cls, payload: bytes) -> Self:
        fields = Fields.parse_versioned(payload)
        packs = tuple(map(Entry.from_fields, fields.objects("packs")))
        revoked = tuple(Revoked(*pack_version(one)) for one in fields.objects("revoked"))
        named: list[Entry | Revoked] = [*packs, *revoked]
        if len({(one.id, Version(one.version)) for one in named}) < len(named):
            raise ReleaseError("it names a version of a pack twice")
        return cls(*_heading(fields), packs, revoked)

    def signed(self, keys: Iterable[Key]) -> Envelope:
        return _signed(self, INDEX_TYPE, keys)

    def find(self, pack: str, version: str) -> Entry | None:
        """The entry, if there is one. Asking for a revoked version is an error."""
        wanted = pack, Version(version)
        if any((gone.id, Version(gone.version)) == wanted for gone in self.revoked):
            raise ReleaseError(f"{pack} {version} has been revoked")
        return next((e for e in self.packs if (e.id, Version(e.version)) == wanted), None)

    def entry(self, pack: str, version: str) -> Entry:
        if entry := self.find(pack, version):
            return entry
        raise ReleaseError(f"the index has no {pack} {version}; it has: {self.contents()}")

    def contents(self) -> str:
        return ", ".join(f"{entry.id} {entry.version}" for entry in self.packs) or "nothing"


def pack_version(fields: Fields) -> tuple[str, str]:
    return fields.text("id", ID), str(Version(fields.text("version")))


def open_trusted_root(envelope: Envelope) -> Root:
    """A root that the caller vouches for. Its own signatures show only that it is undamaged."""
    _require_type(envelope, ROOT_TYPE)
    root = Root.parse(envelope.payload)
    root.root.require(envelope, "root keys that it names")
    return root


def open_next_root(envelope: Envelope, previous: Root) -> Root:
    """The root after ``previous``, which needs the old threshold and the new."""
    _require_type(envelope, ROOT_TYPE)
    previous.root.require(envelope, f"keys of root {previous.version}")
    root = open_trusted_root(envelope)
    if (root.publisher, root.version) != (previous.publisher, previous.version + 1):
        raise ReleaseError(f"it is not the successor of root {previous.version}")
    return root


def open_index(envelope: Envelope, root: Root) -> Index:
    _require_type(envelope, INDEX_TYPE)
    root.release.require(envelope, "release keys")
    index = Index.parse(envelope.payload)
    if index.publisher != root.publisher:
        raise ReleaseError("it belongs to another release that uses the same keys")
    return index


def require_fresh(document: Root | Index) -> None:
    if now() >= document.expires:
        keys = "root" if isinstance(document, Root) else "release"
        raise ReleaseError(
            f"it expired at {stamp(document.expires)}; "
            f"its publisher must run `rulepack release renew` with the {keys} keys"
        )


def _require_type(envelope: Envelope, kind: str) -> None:
    if envelope.payload_type != kind:
        found = envelope.payload_type[:80]
        raise ReleaseError(f"it is the wrong kind of document: {found!r}, not {kind!r}")


def _heading(fields: Fields) -> tuple[str, int, datetime]:
    expires = datetime.fromisoformat(fields.text("expires", _TIME))
    return fields.text("publisher", HEX_256), fields.number("version"), expires


def _signed(document: Root | Index, kind: str, keys: Iterable[Key]) -> Envelope:
    fields = asdict(document) | {"format": FORMAT, "expires": stamp(document.expires)}
    return Envelope(kind, dump(fields)).signed(keys)
