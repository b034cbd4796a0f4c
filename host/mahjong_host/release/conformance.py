"""Running the conformance kit on the very bytes that are about to be signed."""

from pathlib import Path
from tempfile import TemporaryDirectory

from mahjong_host.release.contents import describe, plugin_of
from mahjong_host.release.documents import MAX_REPORT_BYTES, Entry
from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.files import within
from mahjong_host.release.importer import serve
from mahjong_host.release.wheel import Wheel
from mahjong_spi import Plugin


def passing_report(data: bytes, entry: Entry) -> bytes:
    """The kit's report on one pack of a wheel, or an error if the pack fails."""
    from mahjong_tck import Target, check  # only publishers need the kit

    with TemporaryDirectory() as folder:
        copy = Path(folder, entry.wheel)
        copy.write_bytes(data)
        report = check(Target(finder=f"{__name__}:candidate", args=(str(copy), entry.id)))
    if not report.passed:
        raise ReleaseError(f"pack {entry.id} fails the conformance kit")
    with about("its conformance report"):
        return within(MAX_REPORT_BYTES, report.to_json().encode())


def candidate(path: str, pack: str) -> Plugin:
    """In a worker process of the kit: the pack, imported from the wheel just as a host will."""
    wheel = Wheel(Path(path).read_bytes())
    entry = next(entry for entry in describe(wheel, Path(path).name) if entry.id == pack)
    serve(wheel, entry.packages)
    return plugin_of(wheel, entry)
