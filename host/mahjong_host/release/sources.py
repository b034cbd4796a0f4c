"""Where a release is read from: a folder, or the same folder on a web server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.files import StrPath, read_file


class Source(Protocol):
    def locate(self, name: str) -> str:
        """The path or URL of one of the release's files."""

    def read(self, name: str, limit: int) -> bytes: ...


class Folder:
    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        if not self.path.is_dir():
            raise ReleaseError(f"{path}: there is no such folder")

    def locate(self, name: str) -> str:
        return str(self.path / name)

    def read(self, name: str, limit: int) -> bytes:
        path = self.path / name
        if path.exists() and not path.is_file():
            raise ReleaseError("it is not a plain file")  # a pipe would keep us waiting for ever
        return read_file(path, limit)


def open_source(source: StrPath) -> Source:
    if isinstance(source, str) and "://" in source:
        from mahjong_host.release.web import Site  # urllib and ssl are slow to import

        return Site(source)
    return Folder(source)


@contextmanager
def fetched(source: Source, name: str, limit: int) -> Iterator[bytes]:
    """A file's bytes. Whatever is found wrong with them is reported under its location."""
    with about(source.locate(name)):
        yield source.read(name, limit)
