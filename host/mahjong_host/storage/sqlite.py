"""The journal's SQLite file: opening it safely, transactions, and its failures in plain words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from mahjong_host.errors import JournalError, JournalFault

_APPLICATION_ID: Final = int.from_bytes(b"MJRP")
_SCHEMA_VERSION: Final = 1
_SMALLEST_DATABASE: Final = 512
_MAX_ROW_BYTES: Final = 4 << 20
_SCHEMA: Final = (
    """CREATE TABLE matches (
    match TEXT PRIMARY KEY,
    sequence INTEGER NOT NULL,
    hash BLOB NOT NULL,
    signature BLOB NOT NULL
)""",
    """CREATE TABLE entries (
    match TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    entry BLOB NOT NULL,
    snapshot BLOB NOT NULL,
    hash BLOB NOT NULL,
    PRIMARY KEY (match, sequence)
)""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_SCHEMA_VERSION}",
)
_FAILURES: Final = {
    sqlite3.SQLITE_BUSY: (JournalFault.LOCKED, "is locked by another process"),
    sqlite3.SQLITE_FULL: (JournalFault.DISK_FULL, "cannot grow: the disk is full"),
    sqlite3.SQLITE_NOTADB: (JournalFault.NOT_A_JOURNAL, "is not a match journal"),
    sqlite3.SQLITE_CORRUPT: (JournalFault.ALTERED, "is damaged"),
    sqlite3.SQLITE_TOOBIG: (JournalFault.ALTERED, "has an oversized row"),
    sqlite3.SQLITE_READONLY: (JournalFault.UNAVAILABLE, "or its folder is read-only"),
}


class Database:
    """One connection, which any thread may use."""

    def __init__(self, path: Path, create: bool, timeout: float) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._check_file(create)
        with self._explained():
            self._connection = sqlite3.connect(
                f"{path.absolute().as_uri()}?mode=rw",
                timeout=timeout,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            try:
                self._prepare(create, timeout)
            except BaseException:
                self._connection.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing; and on disk, once the block has ended."""
        with self._lock, self._explained():
            try:
                self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield self._connection
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def _check_file(self, create: bool) -> None:
        try:
            if create:
                # It will hold seeds and hands. SQLite gives its side files the same mode.
                with suppress(FileExistsError):
                    os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            size = self.path.stat().st_size
        except OSError as error:
            raise self._error(
                JournalFault.UNAVAILABLE, f"cannot be opened: {error.strerror}"
            ) from error
        # SQLite would take a file of one byte for an empty one, and write over it.
        if not self.path.is_file() or 0 < size < _SMALLEST_DATABASE:
            raise self._error(*_FAILURES[sqlite3.SQLITE_NOTADB])

    def _prepare(self, create: bool, timeout: float) -> None:
        self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_ROW_BYTES)
        for setting in ("synchronous = FULL", "fullfsync = ON", "trusted_schema = OFF"):
            self._connection.execute(f"PRAGMA {setting}")
        with self.transaction() as sql:
            blank = self._is_blank(sql)
        if blank and not create:
            raise self._error(JournalFault.NOT_A_JOURNAL, "is empty")
        if create:
            self._use_wal(timeout)
        if blank:
            with self.transaction(write=True) as sql:
                if self._is_blank(sql):  # unless another process has just done this
                    for statement in _SCHEMA:
                        sql.execute(statement)

    def _is_blank(self, sql: sqlite3.Connection) -> bool:
        """Refuses whatever is neither blank nor a journal, before anything is written to it."""
        (owner,) = sql.execute("PRAGMA application_id").fetchone()
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        kinds = {kind for (kind,) in sql.execute("SELECT DISTINCT type FROM sqlite_master")}
        if not (owner or version or kinds):
            return True
        if owner == _APPLICATION_ID and version > _SCHEMA_VERSION:
            raise self._error(
                JournalFault.NEWER_JOURNAL,
                f"has schema {version}, and this host reads up to {_SCHEMA_VERSION}",
            )
        # A view or a trigger would run code of the file's own.
        if owner != _APPLICATION_ID or kinds != {"table", "index"}:
            raise self._error(JournalFault.NOT_A_JOURNAL, "is a database, but not a match journal")
        return False

    def _use_wal(self, timeout: float) -> None:
        # This one statement fails at once on a busy file, where the others wait their turn.
        give_up = time.monotonic() + timeout
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            other = JournalFault.UNAVAILABLE, f"cannot be used: {error}"
            raise self._error(*_FAILURES.get(_code(error), other)) from error
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes
            raise self._error(*_FAILURES[sqlite3.SQLITE_CORRUPT]) from error

    def _error(self, code: JournalFault, cause: str) -> JournalError:
        return JournalError(code, f"{self.path} {cause}")


def _code(error: sqlite3.Error) -> int:
    """The primary result code. Errors that Python raises itself have none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
