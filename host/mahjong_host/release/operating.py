"""The operator's side: verifying a release, and installing from it."""

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from mahjong_host.release import store
from mahjong_host.release.contents import open_wheel, plugin_of, require_dependencies
from mahjong_host.release.documents import MAX_REPORT_BYTES, Entry, Index, report_file
from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.files import StrPath, digest
from mahjong_host.release.sources import Source, fetched, open_source
from mahjong_host.release.summary import Summary, summarize
from mahjong_host.release.trust import refresh
from mahjong_host.release.wheel import MAX_WHEEL_BYTES, Wheel
from mahjong_spi import CONTRACT_VERSION


def verify(source: StrPath, *, root: StrPath) -> Summary:
    """Check every document, wheel and report of a release, given as a folder or a URL.

    Nothing is pinned and no pack runs. The host remembers the documents, so from now on it
    refuses older ones, and any installed version that they revoke.
    """
    origin = open_source(source)
    newest, index = refresh(origin, root)
    for entry in index.packs:
        _fetch(origin, entry)
    return summarize(newest, index)


def install(
    source: StrPath, pack: str, *, root: StrPath, version: str | None = None, replace: bool = False
) -> str:
    """Pin the root, put a pack in the host's store, and return the name of its release.

    Without a version, it takes the newest that fits this host's contract. ``replace`` lets it take
    the place of another publisher's pack of the same name.
    """
    origin = open_source(source)
    _, index = refresh(origin, root)
    with about(source):
        entry = index.entry(pack, version or _newest(index, pack))
        if not entry.compatible:
            raise ReleaseError(
                f"{pack} {entry.version} needs contract {entry.contract}, "
                f"and this host has {CONTRACT_VERSION}"
            )
    data, wheel = _fetch(origin, entry)
    with about(entry.wheel):
        require_dependencies(wheel)
    store.put(entry, data, index.publisher, replace=replace)
    return entry.release


def _newest(index: Index, pack: str) -> str:
    entries = [entry for entry in index.packs if entry.id == pack]
    if not entries and any(gone.id == pack for gone in index.revoked):
        raise ReleaseError(f"every version of {pack} has been revoked")
    if not entries:
        raise ReleaseError(f"the index has no pack {pack[:80]!r}; it has: {index.contents()}")
    fitting = [entry for entry in entries if entry.compatible] or entries
    # As with pip, a pre-release is taken only when there is nothing else.
    return max(SpecifierSet().filter(entry.version for entry in fitting), key=Version)


def _fetch(source: Source, entry: Entry) -> tuple[bytes, Wheel]:
    with fetched(source, entry.wheel, min(entry.size, MAX_WHEEL_BYTES)) as data:
        wheel = open_wheel(data, entry)
        if entry.compatible:  # a later contract's descriptor may be beyond this host
            plugin_of(wheel, entry)
    with fetched(source, report_file(entry.report), MAX_REPORT_BYTES) as report:
        if digest(report) != entry.report:
            raise ReleaseError("it is not the conformance report that was signed")
    return data, wheel
