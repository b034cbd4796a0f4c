"""Which of several servers runs a table, decided by PostgreSQL's own locks.

An attendant takes a fresh number, and holds the advisory lock of that number on a connection of its
own. A match is its own while the match's row bears the number and the lock is held. So one lock
stands for any number of tables, and they are all free the moment that the connection ends.
"""

import threading
import time
from typing import Final

from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.storage.postgres_pools import Connection, Pools

CHANNEL: Final = "rulepack"
LOCKS: Final = int.from_bytes(b"MJRP")
"""The first half of our advisory locks' keys. The second is an attendant's number, from 1."""

_BEAT: Final = 0.5
_TRUSTED: Final = 2.5
"""Seconds after a heartbeat for which an attendant goes by its own list of matches."""
_DISMISSED_MS: Final = 3000
"""The silence after which the database ends the connection: later than ``_TRUSTED``."""

_JOIN: Final = f"""SET idle_session_timeout = {_DISMISSED_MS};
    SET tcp_user_timeout = {_DISMISSED_MS};
    LISTEN {CHANNEL}"""
_TAKE_NUMBER: Final = f"""SELECT number, pg_advisory_lock({LOCKS}, number)
    FROM CAST(nextval('attendants') AS integer) number"""
# A lock that can be had for a moment is a dead attendant's.
_ATTEND: Final = f"""UPDATE matches SET attendant = %(me)s
    WHERE match = %(match)s AND NOT pg_try_advisory_xact_lock_shared({LOCKS}, %(me)s)
    AND (attendant IS NULL OR attendant = %(me)s
        OR pg_try_advisory_xact_lock_shared({LOCKS}, attendant))"""
_UNATTENDED: Final = f"""SELECT match FROM matches m
    WHERE NOT finished AND coalesce(attendant, -1) <> ALL (ARRAY(
        SELECT objid::integer FROM pg_locks JOIN pg_database d ON d.oid = database
        WHERE locktype = 'advisory' AND classid = {LOCKS} AND objsubid = 2
        AND mode = 'ExclusiveLock' AND granted AND datname = current_database()))
    AND EXISTS (SELECT FROM memos WHERE memos.match = m.match AND name = %s)
    ORDER BY random() LIMIT %s"""


class PostgresAttendant:
    """An ``Attendant``. Only ``changes`` and ``close`` use the connection that holds its lock."""

    def __init__(self, pools: Pools, sender: str) -> None:
        self._pools, self._sender = pools, sender
        self._lock = threading.Lock()
        """For the number and the matches, which go together."""
        self._number: int | None = None
        self._matches: set[str] = set()
        self._listening, self._closed = threading.Lock(), False
        with pools.explained():
            self._join()

    def attend(self, match: str) -> bool:
        if (number := self._number) is None:
            return False
        with self._pools.borrowed(write=True) as connection:
            won = connection.execute(_ATTEND, {"me": number, "match": match}).rowcount
        with self._lock:
            if ours := won > 0 and number == self._number:
                self._matches.add(match)
        return ours

    def leave(self, match: str) -> None:
        with self._pools.borrowed(write=True) as connection:
            with self._lock:
                self._matches.discard(match)
            sql = "UPDATE matches SET attendant = NULL WHERE match = %s AND attendant = %s"
            connection.execute(sql, (match, self._number))

    def attended(self) -> frozenset[str]:
        with self._lock:
            return frozenset(self._matches if time.monotonic() < self._beat + _TRUSTED else ())

    def unattended(self, memo: str, limit: int = 100) -> list[str]:
        with self._pools.borrowed(write=False) as connection:
            return [match for (match,) in connection.execute(_UNATTENDED, (memo, limit))]

    def changes(self, timeout: float = 1.0) -> set[str] | None:
        with self._listening, self._pools.explained():
            if self._closed:
                raise JournalError(JournalFault.UNAVAILABLE, f"{self._pools.name} is closed")
            if self._number is None:
                self._join()
                return None
            try:
                return self._listen(min(timeout, 1.0))
            except BaseException:
                self._resign()
                raise

    def close(self) -> None:
        self._closed = True
        with self._listening:
            self._resign()

    def _join(self) -> None:
        self._connection: Connection = self._pools.connect()
        try:
            self._beat = time.monotonic()
            self._connection.execute(_JOIN)
            ((self._number, _),) = self._connection.execute(_TAKE_NUMBER)
        except BaseException:
            self._resign()
            raise

    def _listen(self, timeout: float) -> set[str]:
        if (now := time.monotonic()) > self._beat + _BEAT:
            self._connection.allow(_TRUSTED)
            self._connection.execute("SELECT")
            self._beat = now
        notices = self._connection.notifies(timeout=timeout, stop_after=1)
        sent = (notice.payload.partition(" ") for notice in notices)
        return {match for sender, _, match in sent if sender != self._sender}

    def _resign(self) -> None:
        with self._lock:
            self._number = None
            self._matches.clear()
        self._connection.close()
