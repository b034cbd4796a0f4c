"""What a host remembers of a publisher, and how it moves on to newer documents.

The newest root and index ever accepted are kept whole. They are the highest versions seen, and
they are also what installed packs are verified against, with no network.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

from mahjong_host.home import home
from mahjong_host.release import documents
from mahjong_host.release.documents import Index, Root
from mahjong_host.release.envelope import Envelope, StoredEnvelope
from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.fields import FORMAT, dump, parse_versioned
from mahjong_host.release.files import StrPath, locked, read_file, write_atomically
from mahjong_host.release.sources import Source, fetched

MAX_ROTATIONS: Final = 1000


@dataclass(frozen=True, slots=True)
class _Seen:
    root: Root
    signed_root: Envelope
    index: Index | None = None
    signed_index: Envelope | None = None


@dataclass(frozen=True, slots=True)
class _StoredSeen:
    root: StoredEnvelope
    index: StoredEnvelope | None = None


def refresh(source: Source, root_file: StrPath) -> tuple[Root, Index]:
    """The source's current documents, verified from a root that the operator vouches for."""
    with about(root_file):
        envelope = Envelope.parse(read_file(root_file, documents.MAX_ROOT_BYTES))
        given = _Seen(documents.open_trusted_root(envelope), envelope)
    path = _path(given.root.publisher)
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path.parent):
        seen = _read(path) if path.exists() else given
        root, signed_root = _newest_root(source, [given, seen])
        if root.version > seen.root.version or not path.exists():
            # Kept even if the index fails next, so that replaced keys stay replaced. An index that
            # they signed is forgotten, with any version that a thief had driven up.
            kept = seen.signed_index and root.release.accepts(seen.signed_index)
            seen = _Seen(root, signed_root, *((seen.index, seen.signed_index) if kept else ()))
            _write(path, signed_root, seen.signed_index)
        with about(source.locate(documents.ROOT_FILE)):
            documents.require_fresh(root)
        with fetched(source, documents.INDEX_FILE, documents.MAX_INDEX_BYTES) as data:
            signed_index = Envelope.parse(data)
            index = documents.open_index(signed_index, root)
            _require_no_rollback(index, seen.index)
            documents.require_fresh(index)
        if signed_index != seen.signed_index:
            _write(path, signed_root, signed_index)
    return root, index


def known_index(publisher: str) -> Index:
    """The newest index seen, its signatures checked again. It may have expired since."""
    if index := _read(_path(publisher)).index:
        return index
    raise ReleaseError("the keys that signed it have been replaced; install it again")


def _newest_root(source: Source, trusted: list[_Seen]) -> tuple[Root, Envelope]:
    """Follow the chain from the oldest trusted root, through every one, to the source's own."""
    with fetched(source, documents.ROOT_FILE, documents.MAX_ROOT_BYTES) as data:
        newest = Envelope.parse(data)
    oldest = min(trusted, key=lambda known: known.root.version)
    highest = max(known.root.version for known in trusted)
    root, envelope = oldest.root, oldest.signed_root
    with about(source.locate(documents.ROOT_FILE)):
        for _ in range(MAX_ROTATIONS + 1):
            if any(k.root.version == root.version and k.root != root for k in trusted):
                raise ReleaseError(
                    f"there are two different roots of version {root.version}; "
                    f"this host keeps the one it knew in {_path(root.publisher)}"
                )
            if envelope.payload == newest.payload:
                if root.version < highest:
                    raise ReleaseError(f"rollback: it is root {root.version}, after {highest}")
                # The same payload, but the file may have lost its signatures or changed its kind.
                return documents.open_trusted_root(newest), newest
            root, envelope = _next_root(source, root)
        raise ReleaseError(f"it is over {MAX_ROTATIONS} rotations ahead; get a newer root file")


def _next_root(source: Source, root: Root) -> tuple[Root, Envelope]:
    name = documents.root_file(root.version + 1)
    try:
        with about(name):
            envelope = Envelope.parse(source.read(name, documents.MAX_ROOT_BYTES))
            return documents.open_next_root(envelope, root), envelope
    except ReleaseError as error:
        raise ReleaseError(
            f"it is neither the trusted root {root.version} nor a rotation of it, "
            f"so a rollback, a forgery or another publisher's ({error})"
        ) from error


def _require_no_rollback(index: Index, seen: Index | None) -> None:
    if seen and index.version < seen.version:
        raise ReleaseError(
            f"rollback: it is version {index.version}, and this host has seen {seen.version}"
        )
    if seen and index.version == seen.version and index != seen:
        raise ReleaseError(f"it differs from the version {seen.version} that this host has seen")


def _path(publisher: str) -> Path:
    return home() / "publishers" / f"{publisher}.json"


def _read(path: Path) -> _Seen:
    with about(path):
        stored = parse_versioned(read_file(path, 2 * documents.MAX_INDEX_BYTES), _StoredSeen)
        signed_root = Envelope.from_stored(stored.root)
        root = documents.open_trusted_root(signed_root)
        if root.publisher != path.stem:
            raise ReleaseError("it holds another publisher's root")
        if not stored.index:
            return _Seen(root, signed_root)
        signed_index = Envelope.from_stored(stored.index)
        return _Seen(root, signed_root, documents.open_index(signed_index, root), signed_index)


def _write(path: Path, root: Envelope, index: Envelope | None) -> None:
    record = {"format": FORMAT, "root": root.to_fields(), "index": index and index.to_fields()}
    write_atomically(path, dump(record))
