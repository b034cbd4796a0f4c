"""Local files: reading no more than a limit, writing whole, and taking turns at a folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from mahjong_host.release.errors import ReleaseError
from mahjong_textio.drafts import replacing

StrPath: TypeAlias = str | os.PathLike[str]


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def within(limit: int, data: bytes) -> bytes:
    if len(data) > limit:
        raise ReleaseError(f"it is larger than its limit of {limit:,} bytes")
    return data


def read_file(path: StrPath, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return within(limit, file.read(limit + 1))
    except OSError as error:
        raise ReleaseError(error.strerror or str(error)) from error


def write_atomically(path: Path, data: bytes, *, secret: bool = False) -> None:
    """Write a file as ``replacing`` does, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, secret=secret) as draft:
        draft.write_bytes(data)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other writers waiting, so that no update is lost. Windows cannot lock a folder."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
