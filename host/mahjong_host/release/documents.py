"""The two signed documents: the root names the keys, and the index names the packs.

A payload is parsed only after its signatures are checked, by the ``open_*`` functions here. The
one exception is a root that the caller vouches for, since the keys are inside it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Annotated, Final, Self, TypeAlias

from msgspec import Meta
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from mahjong_host.release.envelope import Envelope
from mahjong_host.release.errors import ReleaseError
from mahjong_host.release.fields import FORMAT, Hex256, Number, PackId, Time, dump, parse_versioned
from mahjong_host.release.keys import Key
from mahjong_spi import fits_contract
from mahjong_textio.quoting import quote

ROOT_TYPE: Final = "application/vnd.mahjong.rulepack.root+json"
INDEX_TYPE: Final = "application/vnd.mahjong.rulepack.index+json"

ROOT_FILE: Final = "root.json"
INDEX_FILE: Final = "index.json"

MAX_ROOT_BYTES: Final = 64 * 1024
MAX_INDEX_BYTES: Final = 8 * 1024 * 1024
MAX_REPORT_BYTES: Final = 4 * 1024 * 1024
MAX_KEYS: Final = 16

# Like a pack's id, it ends up in paths and URLs, so its form leaves no way out of a folder.
WHEEL_NAME: Final = r"^[A-Za-z0-9][A-Za-z0-9_.+!-]{0,200}\.whl\Z"
ENTRY_POINT: Final = r"^\w+(\.\w+)*( *: *\w+(\.\w+)*)?\Z"
_Package: TypeAlias = Annotated[str, Meta(pattern=r"^\w+\Z")]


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

    keys: tuple[Hex256, ...]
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
    publisher: Hex256
    """Random, and the same in every root and index of one release folder."""
    version: Number
    expires: Time
    root: Role
    release: Role

    @classmethod
    def parse(cls, payload: bytes) -> Self:
        return parse_versioned(payload, cls)

    def signed(self, keys: Iterable[Key]) -> Envelope:
        return _signed(self, ROOT_TYPE, keys)


@dataclass(frozen=True, slots=True)
class Upgrade:
    """Whether a version of a pack goes on with the matches that an earlier one began."""

    pack: str
    previous: str
    version: str
    carries_over: bool | None
    """``None`` if that is not known."""
    evidence: str
    """What was replayed, the first move that differed, or why nothing was tried."""

    def __str__(self) -> str:
        verdict = {True: "carry over", False: "do NOT carry over", None: "may not carry over"}
        return (
            f"Live matches of {self.pack} {self.previous} {verdict[self.carries_over]} "
            f"to {self.version}: {self.evidence}"
        )


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """One version of one pack."""

    id: PackId
    version: str
    contract: str
    entry_point: Annotated[str, Meta(pattern=ENTRY_POINT)]
    descriptor_package: _Package
    packages: tuple[_Package, ...]
    """The top-level names that are served from the wheel."""
    wheel: Annotated[str, Meta(pattern=WHEEL_NAME)]
    size: Number
    sha256: Hex256
    files: Mapping[str, Hex256]
    """The SHA-256 of each file in the wheel."""
    report: Hex256
    """The SHA-256 of the conformance report."""
    upgrade: Upgrade | None = None
    """From the version before it, if the release had one."""

    def __post_init__(self) -> None:
        SpecifierSet(self.contract)
        require_versions(self.version, *([self.upgrade.previous] if self.upgrade else []))

    @property
    def compatible(self) -> bool:
        return fits_contract(self.contract)

    @property
    def release(self) -> str:
        """What a stored match calls it. Renewals and rotations do not change it."""
        return f"{self.id} {self.version} sha256:{self.sha256}"


@dataclass(frozen=True, slots=True)
class Revoked:
    id: PackId
    version: str


@dataclass(frozen=True, slots=True)
class Index:
    publisher: Hex256
    version: Number
    expires: Time
    packs: tuple[IndexEntry, ...] = ()
    revoked: tuple[Revoked, ...] = ()

    @classmethod
    def parse(cls, payload: bytes) -> Self:
        index = parse_versioned(payload, cls)
        named: list[IndexEntry | Revoked] = [*index.packs, *index.revoked]
        if len({(one.id, Version(one.version)) for one in named}) < len(named):
            raise ReleaseError("it names a version of a pack twice")
        return index

    def signed(self, keys: Iterable[Key]) -> Envelope:
        return _signed(self, INDEX_TYPE, keys)

    def find(self, pack: str, version: str) -> IndexEntry | None:
        """The entry, if there is one. Asking for a revoked version is an error."""
        wanted = pack, Version(version)
        if any((gone.id, Version(gone.version)) == wanted for gone in self.revoked):
            raise ReleaseError(f"{pack} {version} has been revoked")
        return next((e for e in self.packs if (e.id, Version(e.version)) == wanted), None)

    def entry(self, pack: str, version: str) -> IndexEntry:
        if entry := self.find(pack, version):
            return entry
        raise ReleaseError(f"the index has no {pack} {version}; it has: {self.contents()}")

    def contents(self) -> str:
        return ", ".join(f"{entry.id} {entry.version}" for entry in self.packs) or "nothing"

    def sharing(self, entry: IndexEntry) -> list[IndexEntry]:
        """The other packs in an entry's wheel."""
        return [e for e in self.packs if e.sha256 == entry.sha256 and e.id != entry.id]

    def before(self, entry: IndexEntry) -> IndexEntry | None:
        """The newest version of the pack that is older than this one."""
        older = [e for e in self.packs if e.id == entry.id and _order(e) < _order(entry)]
        return max(older, key=_order, default=None)


def _order(entry: IndexEntry) -> Version:
    return Version(entry.version)


def require_versions(*versions: str) -> None:
    """Raise ``ValueError``, to which msgspec adds the place, for text that is no version."""
    for version in versions:
        Version(version)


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
        found = quote(envelope.payload_type)
        raise ReleaseError(f"it is the wrong kind of document: {found}, not {kind!r}")


def _signed(document: Root | Index, kind: str, keys: Iterable[Key]) -> Envelope:
    fields = asdict(document) | {"format": FORMAT, "expires": stamp(document.expires)}
    return Envelope(kind, dump(fields)).signed(keys)
