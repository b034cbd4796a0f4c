"""Running the conformance kit on the very bytes that are about to be signed."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from mahjong_host.release.contents import describe, plugin_of
from mahjong_host.release.documents import MAX_REPORT_BYTES, IndexEntry
from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.fields import dump
from mahjong_host.release.files import within
from mahjong_host.release.importer import serve
from mahjong_host.release.wheel import Wheel
from mahjong_spi import Plugin

if TYPE_CHECKING:
    from mahjong_tck import Report


def passing_report(data: bytes, entry: IndexEntry) -> bytes:
    """The kit's report on one pack of a wheel, or an error if the pack fails."""
    from mahjong_tck import Target, check  # only publishers need the kit

    with TemporaryDirectory() as folder:
        copy = Path(folder, entry.wheel)
        copy.write_bytes(data)
        report = check(Target(finder=f"{__name__}:candidate", args=(str(copy), entry.id)))
    if not report.passed:
        raise ReleaseError(f"pack {entry.id} fails the conformance kit: {_first_fault(report)}")
    with about("its conformance report"):
        return within(MAX_REPORT_BYTES, dump(report.to_json()))


def candidate(path: str, pack: str) -> Plugin:
    """In a worker process of the kit: the pack, imported from the wheel just as a host will."""
    wheel = Wheel(Path(path).read_bytes())
    entry = next(entry for entry in describe(wheel, Path(path).name) if entry.id == pack)
    serve(wheel, entry.packages)
    return plugin_of(wheel, entry)


def _first_fault(report: "Report") -> str:
    unpassed = [outcome for outcome in report.clauses if not outcome.passed]
    first = next((outcome for outcome in unpassed if outcome.failures), unpassed[0])
    cause = first.failures[0].actual if first.failures else "it was never exercised"
    return f"{first.clause.id} ({cause}); `rulepack tck` on the installed pack tells all"
