"""A wheel as bytes in memory. It is never unpacked to disk, where it could change."""

import io
import stat
import zipfile
import zlib
from importlib.metadata import EntryPoint, PathDistribution
from typing import Any, Final, cast

from mahjong_host.release.errors import ReleaseError
from mahjong_host.release.files import digest
from mahjong_textio.quoting import quote

MAX_WHEEL_BYTES: Final = 64 * 1024 * 1024
MAX_EXPANDED_BYTES: Final = 128 * 1024 * 1024
MAX_FILES: Final = 10_000

_DAMAGE: Final = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class Wheel:
    """An archive of plain files with plain names, within the limits."""

    def __init__(self, data: bytes) -> None:
        self.size = len(data)
        self.sha256 = digest(data)
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self.files = _contents(self._archive)
        except _DAMAGE as error:
            raise ReleaseError(f"it is not a readable wheel ({error})") from error

    def hashes(self) -> dict[str, str]:
        return {name: digest(data) for name, data in self.files.items()}

    def folder(self, name: str) -> zipfile.Path:
        return zipfile.Path(self._archive, f"{name}/" if name else "")

    def header(self, name: str) -> list[str]:
        """The values of a field of the wheel's metadata."""
        return [str(value) for value in self._distribution().metadata.get_all(name, [])]

    def entry_points(self, group: str) -> list[EntryPoint]:
        try:
            return list(self._distribution().entry_points.select(group=group))
        except (TypeError, ValueError) as error:
            raise ReleaseError("its entry_points.txt cannot be read") from error

    def _distribution(self) -> PathDistribution:
        places = (name.partition("/") for name in self.files)
        found = [
            top for top, _, rest in places if top.endswith(".dist-info") and rest == "METADATA"
        ]
        if len(found) != 1:
            raise ReleaseError(f"a wheel has one .dist-info/METADATA, and this has {len(found)}")
        return PathDistribution(cast(Any, self.folder(found[0])))


def _contents(archive: zipfile.ZipFile) -> dict[str, bytes]:
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise ReleaseError(f"it holds over {MAX_FILES:,} files")
    if sum(member.file_size for member in members) > MAX_EXPANDED_BYTES:
        raise ReleaseError(f"it expands to over {MAX_EXPANDED_BYTES:,} bytes")
    files: dict[str, bytes] = {}
    for member in members:
        if fault := _fault(member) or (member.filename in files and "is there twice"):
            raise ReleaseError(f"its file {quote(member.orig_filename)} {fault}")
        if not member.is_dir():
            with archive.open(member) as file:
                # Asking for a size keeps a header that understates it from filling the memory.
                files[member.filename] = file.read(member.file_size + 1)
    return files


def _fault(member: zipfile.ZipInfo) -> str | None:
    name = member.orig_filename
    if {"", ".", ".."} & set(name.removesuffix("/").split("/")) or {"\\", ":", "\0"} & set(name):
        return "has a path that could lead out of the wheel"
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a symbolic link"
    if name.lower().endswith(".pth"):
        return "is a .pth file, which Python may run as it starts"
    # zipfile puts no bound on what one block of the other methods expands to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed by a method other than deflate"
    return None
