"""The host's pack store: every signed wheel that was installed, and whose root it is pinned to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Final

from packaging.version import Version

from mahjong_host.home import home, pins_file
from mahjong_host.release.contents import open_wheel, plugin_of
from mahjong_host.release.documents import Index, IndexEntry, require_versions
from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.fields import FORMAT, Hex256, PackId, dump, parse_versioned
from mahjong_host.release.files import locked, read_file, write_atomically
from mahjong_host.release.importer import serve
from mahjong_host.release.trust import known_index
from mahjong_spi import Plugin
from mahjong_textio.quoting import quote

MAX_PINS_BYTES: Final = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Pin:
    id: PackId
    version: str
    """The current one, which plays new matches."""
    publisher: Hex256
    kept: tuple[str, ...] = ()
    """The others, newest first, which stay for the matches that they played."""

    def __post_init__(self) -> None:
        require_versions(*self.versions)

    @property
    def versions(self) -> tuple[str, ...]:
        return (self.version, *self.kept)

    def installed(self, version: str) -> str:
        """A version as the store spells it, or an error if it is not there."""
        with about(self.id):
            wanted = Version(version)
        if found := [known for known in self.versions if Version(known) == wanted]:
            return found[0]
        raise ReleaseError(
            f"{self.id} {version} is not installed; installed: {', '.join(self.versions)}"
        )


@dataclass(frozen=True, slots=True)
class _Pins:
    packs: tuple[Pin, ...]


def read_pins() -> dict[str, Pin]:
    with about(pins_file()):
        pins = parse_versioned(read_file(pins_file(), MAX_PINS_BYTES), _Pins).packs
    return {pin.id: pin for pin in pins}


def put(
    entry: IndexEntry, wheel: bytes, index: Index, *, take_over: bool
) -> list[tuple[IndexEntry, str | None]]:
    """Keep a verified wheel, and make it current for its pack and the installed ones that share it.

    Gives each of those packs with the version that was current before, if any.
    """
    with _editing() as pins:
        ours = {pin.id: pin for pin in pins.values() if pin.publisher == index.publisher}
        if entry.id in pins and entry.id not in ours and not take_over:
            raise ReleaseError(
                f"pack {entry.id} is pinned to another publisher's root; "
                "if you mean to trust this one instead, add --replace"
            )
        moved = []
        for each in [entry, *(other for other in index.sharing(entry) if other.id in ours)]:
            write_atomically(_wheel_path(each), wheel)
            before = ours.get(each.id)
            revoked = {gone.version for gone in index.revoked if gone.id == each.id}
            kept = set(before.versions if before else ()) - revoked - {each.version}
            newest_first = tuple(sorted(kept, key=Version, reverse=True))
            pins[each.id] = Pin(each.id, each.version, index.publisher, newest_first)
            moved.append((each, before.version if before else None))
    return moved


def remove(pack: str, version: str | None) -> tuple[str, ...]:
    """Forget one version, or all, and give which. The newest that is left becomes current."""
    if not pins_file().exists():
        raise ReleaseError(f"no pack is installed from a release in {home()}; pip removes plugins")
    with _editing() as pins:
        if pack not in pins:
            known = ", ".join(pins) or "none"
            raise ReleaseError(f"no pack named {quote(pack)} is in the store; it has: {known}")
        pin = pins.pop(pack)
        gone = pin.versions if version is None else (pin.installed(version),)
        if left := [other for other in pin.versions if other not in gone]:
            pins[pack] = replace(pin, version=left[0], kept=tuple(left[1:]))
    return gone


def verified(pin: Pin, version: str | None = None, *, to_run: bool) -> tuple[Plugin, str]:
    """Verify an installed pack from the root down; give its plugin and the release's name.

    With ``to_run``, imports of the pack are answered from the bytes that were just checked.
    """
    version = pin.version if version is None else pin.installed(version)
    entry = known_index(pin.publisher).entry(pin.id, version)
    path = _wheel_path(entry)
    try:
        wheel = open_wheel(read_file(path, entry.size), entry)
    except ReleaseError as error:
        raise ReleaseError(f"{path} has changed ({error}); install it again") from error
    plugin = plugin_of(wheel, entry)
    if to_run:
        serve(wheel, entry.packages)
    return plugin, entry.release


@contextmanager
def _editing() -> Iterator[dict[str, Pin]]:
    """The pins, to change. Writing them is the one step that counts; wheels go only after it."""
    with locked(home()):
        before = read_pins() if pins_file().exists() else {}
        pins = dict(before)
        yield pins
        listed = [asdict(pins[name]) for name in sorted(pins)]
        write_atomically(pins_file(), dump({"format": FORMAT, "packs": listed}))
        for pack, pin in before.items():
            if pins.get(pack) != pin:
                _sweep(pack, pins.get(pack))


def _sweep(pack: str, pin: Pin | None) -> None:
    """Delete the wheels of a pack that its pin does not name."""
    try:
        entries = known_index(pin.publisher).packs if pin else ()
    except ReleaseError:
        return  # without the index, the wheels cannot be told apart
    needed = {_wheel_path(e) for e in entries if pin and e.id == pack and e.version in pin.versions}
    for path in set((home() / "packs" / pack).glob("*.whl")) - needed:
        path.unlink()


def _wheel_path(entry: IndexEntry) -> Path:
    return home() / "packs" / entry.id / f"{entry.sha256}.whl"
