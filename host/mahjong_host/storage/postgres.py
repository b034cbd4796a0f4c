"""The journal in PostgreSQL: its tables, in the schema ``rulepack``, and its writes."""

import secrets
from collections.abc import Sequence
from typing import Any, Final

from mahjong_host.errors import JournalFault
from mahjong_host.storage.backend import FORMAT, Head, Row
from mahjong_host.storage.postgres_attendant import CHANNEL, LOCKS, PostgresAttendant
from mahjong_host.storage.postgres_pools import Connection, Pools
from mahjong_host.storage.sql import SqlBackend

_TABLES: Final = f"""
CREATE TABLE format (version integer NOT NULL);
INSERT INTO format VALUES ({FORMAT});
CREATE TABLE matches (
    match text COLLATE "C" PRIMARY KEY,
    rowid bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    sequence bigint NOT NULL,
    hash bytea NOT NULL,
    signature bytea NOT NULL,
    finished boolean NOT NULL,
    attendant integer
) WITH (fillfactor = 70); -- room in the page for a head's next version, which then needs no index
CREATE INDEX live ON matches (rowid) WHERE NOT finished;
CREATE TABLE entries (
    match text COLLATE "C",
    sequence bigint,
    entry bytea NOT NULL,
    snapshot bytea NOT NULL,
    hash bytea NOT NULL,
    PRIMARY KEY (match, sequence)
);
CREATE TABLE memos (
    match text COLLATE "C" REFERENCES matches ON DELETE CASCADE,
    name text COLLATE "C",
    data bytea NOT NULL,
    PRIMARY KEY (match, name)
);
CREATE TABLE signers (place integer PRIMARY KEY, signature bytea NOT NULL);
CREATE SEQUENCE attendants AS integer CYCLE;
"""
_PRESENT: Final = """SELECT relname FROM pg_namespace n LEFT JOIN pg_class c ON relnamespace = n.oid
    WHERE nspname = 'rulepack'"""

# One statement, and so one round trip, moves the head, adds its row and wakes the other servers.
_APPEND: Final = f"""WITH won AS ({{head}} RETURNING match, sequence, hash),
    added AS (INSERT INTO entries SELECT match, sequence, %s, %s, hash FROM won)
    SELECT pg_notify('{CHANNEL}', %s) FROM won"""
_BEGIN: Final = _APPEND.format(
    head="INSERT INTO matches (sequence, hash, signature, finished, match) "
    "VALUES (%s, %s, %s, %s, %s) ON CONFLICT DO NOTHING"
)
_EXTEND: Final = _APPEND.format(
    head="UPDATE matches SET sequence = %s, hash = %s, signature = %s, finished = %s "
    "WHERE match = %s AND hash = %s"
)


class Postgres(SqlBackend):
    def __init__(self, url: str, create: bool, timeout: float) -> None:
        self.pools = Pools(url, timeout)
        self.name = self.pools.name
        self._sender = secrets.token_hex(8)
        """It marks our own notices, which we need not hear."""
        with self.pools.explained(), self.pools.connect() as connection:
            self._prepare(connection, create)
        self.pools.open()

    def query(self, sql: str, *values: object) -> list[Any]:
        with self.pools.borrowed(write=False) as connection:
            return connection.execute(sql.replace("?", "%s"), values, binary=True).fetchall()

    def append(self, match: str, before: bytes, rows: Sequence[Row], head: Head) -> bool:
        *earlier, last = rows
        sql, guard = (_EXTEND, (match, before)) if before else (_BEGIN, (match,))
        values = (*head, *guard, last.entry, last.snapshot, self._notice(match))
        with self.pools.borrowed(write=True) as connection:
            if not earlier:
                return connection.execute(sql, values).rowcount > 0
            with connection.transaction(), connection.cursor() as cursor:
                if won := cursor.execute(sql, values).rowcount > 0:
                    with cursor.copy("COPY entries FROM STDIN") as copy:
                        for row in earlier:
                            copy.write_row((match, *row))
            return won

    def finish(self, match: str) -> None:
        with self.pools.borrowed(write=True) as connection:
            connection.execute("UPDATE matches SET finished = true WHERE match = %s", (match,))

    def delete(self, match: str) -> None:
        # The head goes first: its lock waits out any writer, whose row is then deleted too.
        self._change(
            match,
            ("DELETE FROM matches WHERE match = %s", (match,)),
            ("DELETE FROM entries WHERE match = %s", (match,)),
        )

    def set_memo(self, match: str, name: str, data: bytes | None) -> None:
        if data is None:
            self._change(match, ("DELETE FROM memos WHERE match = %s AND name = %s", (match, name)))
            return
        sql = """INSERT INTO memos SELECT match, %s, %s FROM matches WHERE match = %s
            ON CONFLICT (match, name) DO UPDATE SET data = excluded.data"""
        self._change(match, (sql, (name, data, match)))

    def upgrade(self) -> None:
        """The first format on PostgreSQL is the present one."""

    def signers(self) -> list[bytes]:
        return [each for (each,) in self.query("SELECT signature FROM signers ORDER BY place")]

    def add_signer(self, place: int, signature: bytes) -> bool:
        sql = "INSERT INTO signers VALUES (%s, %s) ON CONFLICT DO NOTHING"
        with self.pools.borrowed(write=True) as connection:
            return connection.execute(sql, (place, signature)).rowcount > 0

    def attendant(self) -> PostgresAttendant:
        return PostgresAttendant(self.pools, self._sender)

    def close(self) -> None:
        self.pools.close()

    def _prepare(self, connection: Connection, create: bool) -> None:
        with connection.transaction():
            if create:  # of several servers that start at once, one makes the tables
                connection.execute("SELECT pg_advisory_xact_lock(%s, 0)", (LOCKS,))
            present = {name for (name,) in connection.execute(_PRESENT)}
            if present <= {None}:
                if not create:
                    raise self.error(JournalFault.NOT_A_JOURNAL, "holds no journal")
                if not present:  # an administrator may have made it, for a user who cannot
                    connection.execute("CREATE SCHEMA rulepack")
                connection.execute(_TABLES)
            elif "format" not in present:
                cause = "has a schema rulepack, but it is not a match journal"
                raise self.error(JournalFault.NOT_A_JOURNAL, cause)
            for (version,) in connection.execute("SELECT version FROM format"):
                self.check_format(version)

    def _change(self, match: str, *statements: tuple[str, tuple[object, ...]]) -> None:
        with self.pools.borrowed(write=True) as connection, connection.transaction():
            for sql, values in statements:
                connection.execute(sql, values)
            connection.execute("SELECT pg_notify(%s, %s)", (CHANNEL, self._notice(match)))

    def _notice(self, match: str) -> str:
        return f"{self._sender} {match}"
