"""The operator's side: verifying a release, installing from it, and uninstalling."""

from dataclasses import dataclass
from functools import partial

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from mahjong_host.release import store
from mahjong_host.release.contents import misfit, open_wheel, plugin_of, require_dependencies
from mahjong_host.release.documents import MAX_REPORT_BYTES, Index, IndexEntry, Upgrade, report_file
from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.files import StrPath, digest
from mahjong_host.release.sources import Source, fetched, open_source
from mahjong_host.release.summary import Summary, summarize
from mahjong_host.release.trust import refresh
from mahjong_host.release.wheel import MAX_WHEEL_BYTES, Wheel
from mahjong_textio.quoting import quote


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

    Without a version, it takes the newest that fits this host's contract. Earlier versions stay.
    ``replace`` lets it take the place of another publisher's pack of the same name.
    """
    return install_reporting(source, pack, root, version, replace).release


@dataclass(frozen=True, slots=True)
class Installed:
    release: str
    sharing: tuple[str, ...]
    """The releases of the installed packs that share its wheel, and so have moved with it."""
    upgrades: tuple[Upgrade, ...]
    """For each of all those packs whose current version has changed."""


def install_reporting(
    source: StrPath, pack: str, root: StrPath, version: str | None, replace: bool
) -> Installed:
    """``install``, with all that its command tells."""
    origin = open_source(source)
    _, index = refresh(origin, root)
    with about(source):
        entry = index.entry(pack, version or _newest(index, pack))
        if problem := misfit(entry):
            raise ReleaseError(f"{pack} {entry.version}: {problem}")
    data, wheel = _fetch(origin, entry)
    with about(entry.wheel):
        require_dependencies(wheel)
    moved = store.put(entry, data, index, take_over=replace)
    return Installed(
        entry.release,
        tuple(each.release for each, _ in moved[1:]),
        tuple(_upgrade(index, was, each) for each, was in moved if was and was != each.version),
    )


def uninstall(pack: str, version: str | None = None) -> tuple[str, ...]:
    """Remove one version of a pack from the host's store, or all, and return those removed.

    The host stays pinned, even when its store is empty.
    """
    return store.remove(pack, version)


def _upgrade(index: Index, previous: str, entry: IndexEntry) -> Upgrade:
    """What the publisher's trials, each of one step, say of the whole way from ``previous``."""
    trials = {e.version: e.upgrade for e in index.packs if e.id == entry.id and e.upgrade}
    steps, reached = [], entry.version
    while Version(reached) > Version(previous) and (step := trials.pop(reached, None)):
        steps.append(step)
        reached = step.previous
    whole = partial(Upgrade, entry.id, previous, entry.version)
    if reached != previous:
        return whole(None, "the publisher has not tried that")
    # A step that fails outweighs one that is not known, and that one those that hold.
    worst = min(steps, key=lambda step: (False, None, True).index(step.carries_over))
    if len(steps) == 1:
        return worst
    if worst.carries_over:
        return whole(True, f"each of the {len(steps)} steps between them was tried")
    return whole(worst.carries_over, f"from {worst.previous} to {worst.version}, {worst.evidence}")


def _newest(index: Index, pack: str) -> str:
    entries = [entry for entry in index.packs if entry.id == pack]
    if not entries and any(gone.id == pack for gone in index.revoked):
        raise ReleaseError(f"every version of {pack} has been revoked")
    if not entries:
        raise ReleaseError(f"the index has no pack {quote(pack)}; it has: {index.contents()}")
    fitting = [entry for entry in entries if entry.compatible] or entries
    # As with pip, a pre-release is taken only when there is nothing else.
    return max(SpecifierSet().filter(entry.version for entry in fitting), key=Version)


def _fetch(source: Source, entry: IndexEntry) -> tuple[bytes, Wheel]:
    with fetched(source, entry.wheel, min(entry.size, MAX_WHEEL_BYTES)) as data:
        wheel = open_wheel(data, entry)
        if entry.compatible:  # a later contract's descriptor may be beyond this host
            plugin_of(wheel, entry)
    with fetched(source, report_file(entry.report), MAX_REPORT_BYTES) as report:
        if digest(report) != entry.report:
            raise ReleaseError("it is not the conformance report that was signed")
    return data, wheel
