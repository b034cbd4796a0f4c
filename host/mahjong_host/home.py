"""The host's own folder, and writing files so that a crash never leaves half of one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """``RULEPACK_HOME``, or the user's data folder. It may not exist yet."""
    if named := os.environ.get("RULEPACK_HOME"):
        return Path(named).expanduser().absolute()
    return user_data_path("rulepack", appauthor=False)


def pins_file() -> Path:
    """The list of installed releases. While it exists, the host loads no unsigned pack."""
    return home() / "pins.json"


def create_private(path: Path, data: bytes) -> None:
    """Create a file that only its owner can read, or raise ``FileExistsError``.

    Of several processes that try at once, one wins, and the others find its file complete.
    """
    with _draft(path, data, 0o600) as draft:
        os.link(draft, path)


def write_atomically(path: Path, data: bytes) -> None:
    """Create or replace a file: a reader sees all of the old one or all of the new."""
    with _draft(path, data, 0o666) as draft:
        draft.replace(path)


@contextmanager
def _draft(path: Path, data: bytes, mode: int) -> Iterator[Path]:
    """A complete copy on disk beside ``path``, for the caller to put in its place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f".{secrets.token_hex(8)}.draft"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:
        # The user named the file, not its draft.
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
