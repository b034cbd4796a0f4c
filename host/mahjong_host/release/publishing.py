"""The publisher's side: making and keeping a release folder.

Each change ends by replacing one signed file, and all that the file names is in place before it.
So the folder is a valid release at every moment, even after a crash.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Final

from mahjong_host.release import documents
from mahjong_host.release.conformance import passing_report
from mahjong_host.release.contents import describe, open_wheel, plugin_of, require_dependencies
from mahjong_host.release.documents import (
    INDEX_FILE,
    ROOT_FILE,
    Index,
    IndexEntry,
    Revoked,
    Role,
    Root,
    Upgrade,
)
from mahjong_host.release.envelope import Envelope
from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.files import StrPath, digest, locked, read_file, within, write_atomically
from mahjong_host.release.keys import Key
from mahjong_host.release.sources import Folder, fetched
from mahjong_host.release.summary import Summary, summarize
from mahjong_host.release.wheel import MAX_WHEEL_BYTES, Wheel

ROOT_DAYS: Final = 730
INDEX_DAYS: Final = 90
MAX_DAYS: Final = 36_500


def init(
    folder: StrPath,
    *,
    root_keys: Sequence[Key],
    release_keys: Sequence[Key],
    root_threshold: int = 1,
    release_threshold: int = 1,
    root_days: int = ROOT_DAYS,
    days: int = INDEX_DAYS,
) -> Summary:
    """Start a release with a root and an empty index. Keys beyond a threshold may be public."""
    root = Root(
        secrets.token_hex(32),
        1,
        _expiry(root_days),
        _role("root", _ids(root_keys), root_threshold),
        _role("release", _ids(release_keys), release_threshold),
    )
    index = Index(root.publisher, 1, _expiry(days))
    signed_root = root.signed(_quorum(root.root, root_keys, "root"))
    signed_index = index.signed(_quorum(root.release, release_keys, "release"))
    path = Path(folder)
    path.mkdir(parents=True, exist_ok=True)
    with locked(path):
        if (path / ROOT_FILE).exists():
            raise ReleaseError(f"{folder}: it is a release already; to change its keys, rotate")
        if (path / INDEX_FILE).exists():
            raise ReleaseError(f"{path / INDEX_FILE}: it exists already, and would be overwritten")
        write_atomically(path / INDEX_FILE, signed_index.to_bytes())
        _write_root(path, root, signed_root)
    return summarize(root, index)


def add(folder: StrPath, wheel: StrPath, *, keys: Sequence[Key], days: int = INDEX_DAYS) -> Summary:
    """Run the conformance kit on each pack in a wheel, copy the wheel in and sign the index.

    Matches of each pack's previous version are replayed with it: see ``Summary.upgrades``.
    """
    expires = _expiry(days)
    with _editing(folder) as release:
        signers = release.index_signers(keys)
        with about(wheel):
            # Read once: these bytes are checked, tested, hashed and published.
            data = read_file(wheel, MAX_WHEEL_BYTES)
            archive = Wheel(data)
            entries = describe(archive, Path(wheel).name)
            for entry in entries:
                if problem := plugin_of(archive, entry).problem:
                    raise ReleaseError(f"pack {entry.id} cannot be checked: {problem}")
                _require_unpublished(entry, release.index)
            require_dependencies(archive)
            reports = [passing_report(data, entry) for entry in entries]
        upgrades = [release.upgrade_to(entry, data) for entry in entries]
        write_atomically(release.path / entries[0].wheel, data)
        packs = {(entry.id, entry.sha256): entry for entry in release.index.packs}
        for entry, report, upgrade in zip(entries, reports, upgrades, strict=True):
            write_atomically(release.path / documents.report_file(digest(report)), report)
            packs[entry.id, entry.sha256] = replace(entry, report=digest(report), upgrade=upgrade)
        release.publish(replace(release.index, packs=tuple(packs.values())), signers, expires)
        return release.summary()


def revoke(
    folder: StrPath, pack: str, version: str, *, keys: Sequence[Key], days: int = INDEX_DAYS
) -> Summary:
    """Withdraw a version for good. A host that sees the new index no longer runs it."""
    with _editing(folder) as release:
        index = release.index
        with about(folder):
            entry = index.entry(pack, version)
        packs = tuple(other for other in index.packs if other is not entry)
        revoked = (*index.revoked, Revoked(entry.id, entry.version))
        signers = release.index_signers(keys)
        release.publish(replace(index, packs=packs, revoked=revoked), signers, _expiry(days))
        return release.summary()


def renew(folder: StrPath, *, keys: Sequence[Key], days: int | None = None) -> Summary:
    """Give a new expiry to what the keys can sign: the root, the index, or both."""
    with _editing(folder) as release:
        root = release.root
        _require_known(keys, root.root.keys + root.release.keys, "root or release")
        for_root, for_index = _can_sign(root.root, keys), _can_sign(root.release, keys)
        idle = set(_ids(keys)) - set(_ids(for_root + for_index))
        # Too few keys of a role is a mistake, even if the other role has enough.
        if idle & set(root.root.keys):
            _quorum(root.root, keys, "root")
        elif idle or not keys:
            _quorum(root.release, keys, "release")
        if for_root:
            expires = _expiry(ROOT_DAYS if days is None else days)
            release.succeed(replace(root, version=root.version + 1, expires=expires), for_root)
        if for_index:
            expires = _expiry(INDEX_DAYS if days is None else days)
            release.publish(release.index, release.index_signers(for_index), expires)
        return release.summary()


def rotate(
    folder: StrPath,
    *,
    keys: Sequence[Key],
    root_keys: Sequence[Key] = (),
    release_keys: Sequence[Key] = (),
    root_threshold: int | None = None,
    release_threshold: int | None = None,
    root_days: int = ROOT_DAYS,
    days: int = INDEX_DAYS,
) -> Summary:
    """Sign the next root with ``keys``, the present root keys.

    ``root_keys`` and ``release_keys`` each replace the whole of their role; what is left out stays.
    """
    expires = _expiry(days)
    with _editing(folder) as release:
        old = release.root
        new = Root(
            old.publisher,
            old.version + 1,
            _expiry(root_days),
            _changed("root", old.root, root_keys, root_threshold),
            _changed("release", old.release, release_keys, release_threshold),
        )
        if (new.root, new.release) == (old.root, old.release):
            raise ReleaseError(
                "nothing to rotate: give other root keys, release keys or thresholds "
                "(to extend the present ones, renew)"
            )
        _require_known(keys, old.root.keys + new.root.keys + new.release.keys, "root or release")
        at_hand = [*keys, *root_keys, *release_keys]
        signers = [
            *_quorum(old.root, keys, "present root"),
            *_quorum(new.root, at_hand, "new root"),
        ]
        if new.release == old.release:
            release.succeed(new, signers)
            return release.summary()
        index_signers = _quorum(new.release, at_hand, "new release")
        # Signed by the old keys and the new, the index holds whichever root a reader finds.
        _write_index(release.path, release.signed_index.signed(index_signers))
        release.succeed(new, signers)
        release.publish(release.index, index_signers, expires)
        return release.summary()


class _Release:
    """A publisher's folder, as it stands."""

    def __init__(self, folder: Folder) -> None:
        self.path = folder.path
        with fetched(folder, ROOT_FILE, documents.MAX_ROOT_BYTES) as data:
            self.root = documents.open_trusted_root(Envelope.parse(data))
        with fetched(folder, INDEX_FILE, documents.MAX_INDEX_BYTES) as data:
            self.signed_index = Envelope.parse(data)
            self.index = documents.open_index(self.signed_index, self.root)

    def index_signers(self, keys: Sequence[Key]) -> list[Key]:
        with about(self.path / ROOT_FILE):
            documents.require_fresh(self.root)
        _require_known(keys, self.root.release.keys, "release")
        return _quorum(self.root.release, keys, "release")

    def upgrade_to(self, entry: IndexEntry, wheel: bytes) -> Upgrade | None:
        if not (previous := self.index.before(entry)):
            return None
        from mahjong_host.release.rehearsal import rehearse  # which is also run as a program

        with fetched(Folder(self.path), previous.wheel, previous.size) as old_wheel:
            open_wheel(old_wheel, previous)
        return rehearse(previous, old_wheel, entry, wheel)

    def publish(self, index: Index, signers: Sequence[Key], expires: datetime) -> None:
        self.index = replace(index, version=index.version + 1, expires=expires)
        self.signed_index = self.index.signed(signers)
        _write_index(self.path, self.signed_index)

    def succeed(self, root: Root, signers: Sequence[Key]) -> None:
        self.root = root
        _write_root(self.path, root, root.signed(signers))

    def summary(self) -> Summary:
        return summarize(self.root, self.index)


@contextmanager
def _editing(path: StrPath) -> Iterator[_Release]:
    if not (Path(path) / ROOT_FILE).exists():
        raise ReleaseError(f"{path}: it is not a release; `rulepack release init` starts one")
    folder = Folder(path)
    with locked(folder.path):
        yield _Release(folder)


def _write_root(folder: Path, root: Root, envelope: Envelope) -> None:
    for name in (documents.root_file(root.version), ROOT_FILE):
        write_atomically(folder / name, envelope.to_bytes())


def _write_index(folder: Path, envelope: Envelope) -> None:
    # Never publish what hosts, or this module, would refuse to read.
    with about(f"the new {INDEX_FILE}"):
        data = within(documents.MAX_INDEX_BYTES, envelope.to_bytes())
        Index.parse(Envelope.parse(data).payload)
    write_atomically(folder / INDEX_FILE, data)


def _require_unpublished(entry: IndexEntry, index: Index) -> None:
    rivals = [index.find(entry.id, entry.version)]
    rivals += [other for other in index.packs if other.wheel.lower() == entry.wheel.lower()]
    if any(rival and rival.sha256 != entry.sha256 for rival in rivals):
        raise ReleaseError(
            f"{entry.id} {entry.version} is published already with other contents; "
            "give this wheel a new version"
        )


def _expiry(days: int) -> datetime:
    if not 1 <= days <= MAX_DAYS:
        raise ReleaseError(f"a document lasts from 1 to {MAX_DAYS:,} days, not {days}")
    return documents.now() + timedelta(days=days)


def _ids(keys: Sequence[Key]) -> tuple[str, ...]:
    return tuple(key.id for key in keys)


def _role(name: str, key_ids: Sequence[str], threshold: int) -> Role:
    with about(f"the {name} keys"):
        return Role(tuple(sorted(key_ids)), threshold)


def _changed(name: str, role: Role, keys: Sequence[Key], threshold: int | None) -> Role:
    return _role(name, _ids(keys) or role.keys, role.threshold if threshold is None else threshold)


def _require_known(keys: Sequence[Key], key_ids: Sequence[str], name: str) -> None:
    for key in keys:
        if key.id not in key_ids:
            raise ReleaseError(f"{key}: it is not one of this release's {name} keys")


def _signers(role: Role, keys: Sequence[Key]) -> list[Key]:
    return list({key.id: key for key in keys if key.private and key.id in role.keys}.values())


def _can_sign(role: Role, keys: Sequence[Key]) -> list[Key]:
    signers = _signers(role, keys)
    return signers if len(signers) >= role.threshold else []


def _quorum(role: Role, keys: Sequence[Key], name: str) -> list[Key]:
    if len(signers := _signers(role, keys)) < role.threshold:
        raise ReleaseError(
            f"signing needs {role.threshold} of the {name} keys, distinct and private, "
            f"and has {len(signers)}"
        )
    return signers
