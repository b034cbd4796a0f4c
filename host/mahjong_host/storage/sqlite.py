"""The journal in a SQLite file: its tables, their migration, and its writes."""

import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Final

from mahjong_host.errors import JournalFault
from mahjong_host.storage.backend import FORMAT, Head, Row
from mahjong_host.storage.sql import SqlBackend
from mahjong_host.storage.sqlite_file import SqliteFile

_APPLICATION_ID: Final = int.from_bytes(b"MJRP")
_IDENTITY: Final = """SELECT application_id, user_version,
    (SELECT group_concat(DISTINCT type) FROM sqlite_master)
    FROM pragma_application_id, pragma_user_version"""

# Format 1 does not say which matches are over, but their last move has a snapshot. So has every
# 128th: a match that ended on one of those is listed as live until a table opens it.
_FINISHED_IN_FORMAT_1: Final = """(m.sequence % 128 != 0 AND EXISTS (
    SELECT 1 FROM entries last WHERE last.match = m.match AND last.sequence = m.sequence
    AND length(last.entry) AND length(last.snapshot)))"""

_MIGRATIONS: Final = (
    (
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
    ),
    (
        "ALTER TABLE matches ADD COLUMN finished INTEGER NOT NULL DEFAULT 0",
        f"UPDATE matches AS m SET finished = {_FINISHED_IN_FORMAT_1}",
        "CREATE INDEX live ON matches (finished) WHERE NOT finished",
        """CREATE TABLE memos (
    match TEXT NOT NULL,
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (match, name)
)""",
    ),
)
"""What leads from each format to the next. A blank file has format 0."""


class Sqlite(SqlBackend):
    """A file of format 1 is read as it is, and migrated by ``upgrade`` or the first write."""

    _format: int

    def __init__(self, path: Path, create: bool, timeout: float) -> None:
        self.name = str(path)
        self.file = SqliteFile(path, create, timeout)
        try:
            self._prepare(create)
        except BaseException:
            self.file.close()
            raise

    def query(self, sql: str, *values: object) -> list[Any]:
        return self.file.query(sql, values)

    def append(self, match: str, before: bytes, rows: Sequence[Row], head: Head) -> bool:
        with self._writing() as sql:
            if before:
                won = sql.execute(
                    "UPDATE matches SET sequence = ?, hash = ?, signature = ? "
                    "WHERE match = ? AND hash = ?",
                    (*head[:3], match, before),
                ).rowcount
            else:
                won = sql.execute(
                    "INSERT OR IGNORE INTO matches (sequence, hash, signature, match) "
                    "VALUES (?, ?, ?, ?)",
                    (*head[:3], match),
                ).rowcount
            if won:
                values = [(match, *row) for row in rows]
                sql.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", values)
                if head.finished:  # apart, since to name the column is to rewrite its index
                    _finish(sql, match)
        return bool(won)

    def finish(self, match: str) -> None:
        if self._format == FORMAT:
            with self._writing() as sql:
                _finish(sql, match)

    def delete(self, match: str) -> None:
        with self._writing() as sql:
            for table in ("entries", "memos", "matches"):
                sql.execute(f"DELETE FROM {table} WHERE match = ?", (match,))

    def memos(self, match: str) -> dict[str, bytes]:
        return super().memos(match) if self._has_memos() else {}

    def set_memo(self, match: str, name: str, data: bytes | None) -> None:
        with self._writing() as sql:
            sql.execute("DELETE FROM memos WHERE match = ? AND name = ?", (match, name))
            if data is not None:
                insert = "INSERT INTO memos SELECT match, ?, ? FROM matches WHERE match = ?"
                sql.execute(insert, (name, data, match))

    def upgrade(self) -> None:
        """In one transaction, so that a kill leaves the file in one format or the other."""
        if self._format == FORMAT:
            return
        with self.file.transaction() as sql:
            # Read again, since another process may just have done this.
            version = self._format_of(sql.execute(_IDENTITY).fetchone())
            for statements in _MIGRATIONS[version:]:
                for statement in statements:
                    sql.execute(statement)
            sql.execute(f"PRAGMA user_version = {FORMAT}")
        self._format, self._finished = FORMAT, SqlBackend._finished

    def signers(self) -> list[bytes]:
        return []  # each match of a file may have a key of its own

    def add_signer(self, place: int, signature: bytes) -> bool:
        return True

    def attendant(self) -> "SoleAttendant":
        self.upgrade()
        return SoleAttendant(self)

    def close(self) -> None:
        self.file.close()

    def _prepare(self, create: bool) -> None:
        self.file.configure()
        self._format = self._format_of(self.query(_IDENTITY)[0])
        if self._format == 0 and not create:
            raise self.error(JournalFault.NOT_A_JOURNAL, "is empty")
        if create:
            self.file.use_wal()
        if self._format == 0:
            self.upgrade()
        elif self._format == 1:
            self._finished = _FINISHED_IN_FORMAT_1
        self.file.watch()

    def _format_of(self, identity: tuple[int, int, str | None]) -> int:
        """Refuses whatever is neither blank nor a journal, before anything is written to it."""
        owner, version, kinds = identity
        if not (owner or version or kinds):
            return 0
        if owner == _APPLICATION_ID:
            self.check_format(version)
        # A view or a trigger would run code of the file's own.
        plain = kinds in ("table,index", "index,table")
        if owner != _APPLICATION_ID or version < 1 or not plain:
            raise self.error(JournalFault.NOT_A_JOURNAL, "is a database, but not a match journal")
        return version

    def _has_memos(self) -> bool:
        return self._format == FORMAT or self._format_of(self.query(_IDENTITY)[0]) == FORMAT

    def _writing(self) -> AbstractContextManager[Connection]:
        self.upgrade()
        return self.file.transaction()


def _finish(sql: Connection, match: str) -> None:
    sql.execute("UPDATE matches SET finished = 1 WHERE match = ?", (match,))


class SoleAttendant:
    """A file has one server, which gets every match that it asks for and hears of no other."""

    def __init__(self, backend: Sqlite) -> None:
        self._backend, self._closed = backend, threading.Event()
        self._matches: frozenset[str] = frozenset()

    def attend(self, match: str) -> bool:
        self._matches |= {match}
        return True

    def leave(self, match: str) -> None:
        self._matches -= {match}

    def attended(self) -> frozenset[str]:
        return self._matches  # not a copy, since it is asked for after every move

    def unattended(self, memo: str, limit: int = 100) -> list[str]:
        live = self._backend.query(
            "SELECT m.match FROM matches m CROSS JOIN memos ON memos.match = m.match "
            "WHERE NOT finished AND name = ? ORDER BY random()",
            memo,
        )
        return list(islice((match for (match,) in live if match not in self._matches), limit))

    def changes(self, timeout: float = 1.0) -> set[str] | None:
        self._closed.wait(min(timeout, 1.0))
        return set()

    def close(self) -> None:
        self._closed.set()
        self._matches = frozenset()
