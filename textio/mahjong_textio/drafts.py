"""Writing a command's output, so that a failed run leaves the older file as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mahjong_textio.files import TextFileError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that becomes the file only once it is whole. A bad path fails before the work."""
    if path.is_dir():
        raise TextFileError(f"{path}: cannot be written: it is a folder")
    if path.exists() and not path.is_file():
        yield path  # a device or a pipe must be written to, not replaced
        return
    try:
        scratch = TemporaryDirectory(dir=path.parent, prefix=".")
    except OSError as error:
        cause = error.strerror if path.parent.is_dir() else "there is no such folder"
        raise TextFileError(f"{path}: cannot be written: {cause}") from error
    with scratch as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path)
