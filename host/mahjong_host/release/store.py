"""The host's pack store: signed wheels, and for each pack the publisher that it is pinned to."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Final

from mahjong_host.home import home, pins_file, write_atomically
from mahjong_host.release.contents import open_wheel, plugin_of
from mahjong_host.release.documents import Entry, pack_version
from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.fields import FORMAT, HEX_256, Fields, dump
from mahjong_host.release.files import locked, read_file
from mahjong_host.release.importer import serve
from mahjong_host.release.trust import known_index
from mahjong_spi import Plugin

MAX_PINS_BYTES: Final = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Pin:
    id: str
    version: str
    publisher: str


def read_pins() -> dict[str, Pin]:
    with about(pins_file()):
        fields = Fields.parse_versioned(read_file(pins_file(), MAX_PINS_BYTES))
        pins = [
            Pin(*pack_version(one), one.text("publisher", HEX_256))
            for one in fields.objects("packs")
        ]
    return {pin.id: pin for pin in pins}


def put(entry: Entry, wheel: bytes, publisher: str, *, replace: bool) -> None:
    """Keep a verified wheel. Writing the pin is the one step that puts it to use."""
    with locked(home()):
        pins = read_pins() if pins_file().exists() else {}
        if entry.id in pins and pins[entry.id].publisher != publisher and not replace:
            raise ReleaseError(
                f"pack {entry.id} is pinned to another publisher's root; "
                "if you mean to trust this one instead, add --replace"
            )
        path = _wheel_path(entry)
        write_atomically(path, wheel)
        pins[entry.id] = Pin(entry.id, entry.version, publisher)
        listed = [asdict(pins[name]) for name in sorted(pins)]
        write_atomically(pins_file(), dump({"format": FORMAT, "packs": listed}))
        for earlier in set(path.parent.glob("*.whl")) - {path}:
            earlier.unlink()


def verified(pin: Pin, *, to_run: bool) -> tuple[Plugin, str]:
    """Verify an installed pack from the root down; give its plugin and the release's name.

    With ``to_run``, imports of the pack are answered from the bytes that were just checked.
    """
    entry = known_index(pin.publisher).entry(pin.id, pin.version)
    path = _wheel_path(entry)
    try:
        wheel = open_wheel(read_file(path, entry.size), entry)
    except ReleaseError as error:
        raise ReleaseError(f"{path} has changed ({error}); install it again") from error
    plugin = plugin_of(wheel, entry)
    if to_run:
        serve(wheel, entry.packages)
    return plugin, entry.release


def _wheel_path(entry: Entry) -> Path:
    return home() / "packs" / entry.id / f"{entry.sha256}.whl"
