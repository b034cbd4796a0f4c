"""A SQLite file that threads share: bounded waits, transactions, and failures in plain words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final

from mahjong_host.errors import JournalError, JournalFault

_SMALLEST_DATABASE: Final = 512
_MAX_ROW_BYTES: Final = 4 << 20
_FAILURES: Final = {
    sqlite3.SQLITE_BUSY: (JournalFault.LOCKED, "is locked by another process"),
    sqlite3.SQLITE_FULL: (JournalFault.DISK_FULL, "cannot grow: the disk is full"),
    sqlite3.SQLITE_NOTADB: (JournalFault.NOT_A_JOURNAL, "is not a match journal"),
    sqlite3.SQLITE_CORRUPT: (JournalFault.ALTERED, "is damaged"),
    sqlite3.SQLITE_TOOBIG: (JournalFault.ALTERED, "has an oversized row"),
    sqlite3.SQLITE_READONLY: (JournalFault.UNAVAILABLE, "or its folder is read-only"),
}


class _Line:
    """A connection, at which threads take turns."""

    def __init__(self, path: Path, timeout: float) -> None:
        self.lock, self.patience = threading.Lock(), timeout
        self.connection = sqlite3.connect(
            f"{path.as_uri()}?mode=rw",
            timeout=timeout,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_ROW_BYTES)


class SqliteFile:
    """Readers have a connection of their own, so they never queue behind a writer that waits."""

    def __init__(self, path: Path, create: bool, timeout: float) -> None:
        self._name, self._path, self._timeout = str(path), path.absolute(), timeout
        self._watched: list[tuple[str, int]] = []
        self._check_file(create)
        try:
            self._reader, self._writer = _Line(self._path, timeout), _Line(self._path, timeout)
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def configure(self) -> None:
        for line in (self._reader, self._writer):
            with self._turn(line) as connection:
                for setting in ("synchronous = FULL", "fullfsync = ON", "trusted_schema = OFF"):
                    connection.execute(f"PRAGMA {setting}")

    def use_wal(self) -> None:
        # This one statement fails at once on a busy file, where the others wait their turn.
        give_up = time.monotonic() + self._timeout
        with self._turn(self._writer) as connection:
            while True:
                try:
                    connection.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                        raise
                    time.sleep(0.01)

    def watch(self) -> None:
        """From now on, refuse to work if the file or its log is deleted or replaced.

        SQLite would go on writing to them, and all of it would vanish with the process.
        """
        self.query("PRAGMA user_version", ())  # which opens the log, if there is one
        for name in (str(self._path), f"{self._path.resolve()}-wal"):
            if (inode := _inode(name)) is not None:
                self._watched.append((name, inode))

    def query(self, sql: str, values: tuple[object, ...]) -> list[Any]:
        self._check_still_there()
        with self._turn(self._reader) as connection:
            return connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing; and on disk, once the block has ended."""
        with self._turn(self._writer) as connection:
            try:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                self._check_still_there()
                connection.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.execute("ROLLBACK")

    def close(self) -> None:
        for line in (self._reader, self._writer):
            with line.lock:
                line.connection.close()

    @contextmanager
    def _turn(self, line: _Line) -> Iterator[sqlite3.Connection]:
        """The time spent behind other threads is taken off the time that SQLite may wait."""
        patience = self._timeout
        if not line.lock.acquire(blocking=False):
            start = time.monotonic()
            if not line.lock.acquire(timeout=min(patience, threading.TIMEOUT_MAX)):
                raise self._error(*_FAILURES[sqlite3.SQLITE_BUSY])
            patience = max(0.0, patience - (time.monotonic() - start))
        try:
            if patience != line.patience:
                line.connection.execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
                line.patience = patience
            yield line.connection
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explain(error) from error
        finally:
            line.lock.release()

    def _check_file(self, create: bool) -> None:
        try:
            if create:
                # It will hold seeds and hands. SQLite gives its side files the same mode.
                with suppress(FileExistsError):
                    os.close(os.open(self._path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            size = self._path.stat().st_size
        except OSError as error:
            cause = f"cannot be opened: {error.strerror}"
            raise self._error(JournalFault.UNAVAILABLE, cause) from error
        # SQLite would take a file of one byte for an empty one, and write over it.
        if not self._path.is_file() or 0 < size < _SMALLEST_DATABASE:
            raise self._error(*_FAILURES[sqlite3.SQLITE_NOTADB])

    def _check_still_there(self) -> None:
        for name, inode in self._watched:
            if _inode(name) != inode:
                cause = f"cannot be used: {name} was deleted, moved or replaced while it was open"
                raise self._error(JournalFault.UNAVAILABLE, cause)

    def _explain(self, error: sqlite3.Error | UnicodeDecodeError) -> JournalError:
        # The latter comes when SQLite's complaint quotes damaged bytes.
        code = _code(error) if isinstance(error, sqlite3.Error) else sqlite3.SQLITE_CORRUPT
        other = JournalFault.UNAVAILABLE, f"cannot be used: {error}"
        return self._error(*_FAILURES.get(code, other))

    def _error(self, code: JournalFault, cause: str) -> JournalError:
        return JournalError(code, f"{self._name} {cause}")


def _inode(name: str) -> int | None:
    try:
        return os.stat(name).st_ino  # noqa: PTH116 (twice in every move, and Path is slower)
    except OSError:
        return None


def _code(error: sqlite3.Error) -> int:
    """The primary result code. Errors that Python raises itself have none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
