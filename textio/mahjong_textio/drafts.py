"""Writing a file so that a failure or a crash leaves the older one as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mahjong_textio.files import TextFileError


class WriteError(TextFileError, OSError):
    """A path at which no file can be made."""


@contextmanager
def replacing(path: Path, *, secret: bool = False) -> Iterator[Path]:
    """A draft that becomes the file only once it is whole. A bad path fails before the work.

    The file keeps its mode, and a link to it stays a link. A ``secret`` is for its owner alone and
    replaces nothing: of several writers one wins, and the others get ``FileExistsError``.
    """
    if not secret and path.is_dir():
        raise WriteError(f"{path}: cannot be written: it is a folder")
    if not secret and path.exists() and not path.is_file():
        yield path  # a device or a pipe must be written to, not replaced
        return
    target = path if secret else Path(os.path.realpath(path))
    try:
        scratch = TemporaryDirectory(dir=target.parent, prefix=".")
    except OSError as error:
        cause = error.strerror if target.parent.is_dir() else "there is no such folder"
        raise WriteError(f"{path}: cannot be written: {cause}") from error
    with scratch as folder:  # which only its owner can enter
        draft = Path(folder, path.name)
        try:
            yield draft
            _flush(draft, os.O_RDWR)
            if secret:
                draft.chmod(0o600)
                os.link(draft, target)
            else:
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
        except OSError as error:
            if str(error.filename) != str(draft):
                raise
            # The user named the file, not its draft.
            raise OSError(error.errno, error.strerror, str(path)) from error
    if os.name == "posix":
        _flush(target.parent, os.O_RDONLY)


def _flush(path: Path, flags: int) -> None:
    handle = os.open(path, flags)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
