"""The part of a back end that is the same SQL on SQLite and PostgreSQL. Each read is one query."""

from abc import ABC, abstractmethod
from typing import Any, Final

from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.storage.backend import FORMAT, Head, Listed, Row

_ROW: Final = "SELECT sequence, entry, snapshot, hash FROM entries WHERE match = ?"


class SqlBackend(ABC):
    name: str
    _finished = "m.finished"
    """The SQL for whether the match ``m`` is over."""

    @abstractmethod
    def query(self, sql: str, *values: object) -> list[Any]:
        """The rows of one statement that only reads. Its values go where it has ``?``."""

    def read(self, match: str, after: int) -> tuple[Head | None, list[Row]]:
        found = self.query(
            f"SELECT m.sequence, m.hash, m.signature, {self._finished}, "
            "e.sequence, e.entry, e.snapshot, e.hash FROM matches m "
            "LEFT JOIN entries e ON e.match = m.match AND e.sequence > ? "
            "WHERE m.match = ? ORDER BY e.sequence",
            after,
            match,
        )
        if not found:
            return None, []
        sequence, digest, signature, finished = found[0][:4]
        rows = [Row(*each[4:]) for each in found if each[4] is not None]
        return Head(sequence, digest, signature, bool(finished)), rows

    def row(self, match: str, sequence: int) -> Row | None:
        return self._one_row(f"{_ROW} AND sequence = ?", match, sequence)

    def snapshot_below(self, match: str, sequence: int) -> Row | None:
        sql = f"{_ROW} AND sequence < ? AND length(snapshot) > 0 ORDER BY sequence DESC LIMIT 1"
        return self._one_row(sql, match, sequence)

    def page(self, finished: bool | None, after: int, limit: int) -> list[Listed]:
        which = {None: "", True: f"AND {self._finished}", False: f"AND NOT {self._finished}"}
        found = self.query(
            f"SELECT m.rowid, m.match, m.sequence, {self._finished}, "
            "(SELECT snapshot FROM entries e WHERE e.match = m.match ORDER BY e.sequence LIMIT 1) "
            f"FROM matches m WHERE m.rowid > ? {which[finished]} ORDER BY m.rowid LIMIT ?",
            after,
            limit,
        )
        return [Listed(*each) for each in found]

    def names(self) -> list[str]:
        return [str(match) for (match,) in self.query("SELECT match FROM matches ORDER BY rowid")]

    def memos(self, match: str) -> dict[str, bytes]:
        return dict(self.query("SELECT name, data FROM memos WHERE match = ?", match))

    def error(self, code: JournalFault, cause: str) -> JournalError:
        return JournalError(code, f"{self.name} {cause}")

    def check_format(self, version: int) -> None:
        if version > FORMAT:
            cause = f"has schema {version}, and this host reads up to {FORMAT}"
            raise self.error(JournalFault.NEWER_JOURNAL, cause)

    def _one_row(self, sql: str, *values: object) -> Row | None:
        return next(map(Row._make, self.query(sql, *values)), None)
