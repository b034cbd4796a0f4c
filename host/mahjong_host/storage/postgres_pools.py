"""Connections to PostgreSQL: bounded waits, recovery, and errors that hold no password."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Final

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolClosed, PoolTimeout

from mahjong_host.errors import JournalError, JournalFault

_POOL_SIZE: Final = 8
_LEAST_TIMEOUT: Final = 1.0
_MOST_TIMEOUT: Final = 86_400.0
_GRACE: Final = 0.25
"""Seconds for the server to report its own timeout, which says more than ours can."""
_RETRY: Final = 0.5
_DEFAULTS: Final = {"application_name": "rulepack", "keepalives_idle": "10"}
# Whatever the database's own defaults are, a commit is durable and a lost race is no error.
_SETTINGS: Final = """SELECT
    set_config('search_path', 'rulepack', false),
    set_config('default_transaction_isolation', 'read committed', false),
    set_config('synchronous_commit',
        replace(current_setting('synchronous_commit'), 'off', 'on'), false),
    set_config('lock_timeout', %(wait)s, false),
    set_config('statement_timeout', %(run)s, false),
    set_config('idle_in_transaction_session_timeout', %(run)s, false)"""
_FAILURES: Final[dict[type[psycopg.Error], tuple[JournalFault, str]]] = {
    errors.LockNotAvailable: (JournalFault.LOCKED, "is locked by another connection"),
    errors.DiskFull: (JournalFault.DISK_FULL, "cannot grow: the disk is full"),
    errors.UniqueViolation: (JournalFault.ALTERED, "has been altered: it has rows past a head"),
    PoolClosed: (JournalFault.UNAVAILABLE, "is closed"),
}


class Connection(psycopg.Connection[Any]):
    """One that gives up by its own clock, since a server that is frozen enforces no timeout."""

    give_up = 0.0

    def allow(self, seconds: float) -> None:
        self.give_up = time.monotonic() + seconds + _GRACE

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, max(self.give_up - time.monotonic(), 0))
        except psycopg.OperationalError:
            if self.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError("no answer came in time") from None


class Pools:
    """Readers have a pool of their own, so they never queue behind writers that wait."""

    def __init__(self, url: str, timeout: float) -> None:
        given = _parsed(url)
        self.name = _name(given)
        self.timeout = min(max(timeout, _LEAST_TIMEOUT), _MOST_TIMEOUT)
        patience = {"connect_timeout": str(math.ceil(self.timeout))}
        self._arguments: dict[str, Any] = _DEFAULTS | patience | given
        self._arguments |= {"autocommit": True, "client_encoding": "utf8"}
        self._readers, self._writers = self._pool(), self._pool()

    def open(self) -> None:
        self._readers.open()
        self._writers.open()

    def connect(self) -> Connection:
        """A connection outside the pools, for the caller to close. Call it within ``explained``."""
        connection = Connection.connect(**self._arguments)
        try:
            self._configure(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    @contextmanager
    def borrowed(self, *, write: bool) -> Iterator[Connection]:
        """The timeout covers both the wait for a connection and all that is done with it."""
        pool, give_up = self._writers if write else self._readers, time.monotonic() + self.timeout
        try:
            connection = _taken(pool, give_up)
        except psycopg.Error as error:
            raise self._explain(error) from error
        connection.give_up = give_up + _GRACE
        try:
            yield connection
        except psycopg.Error as error:
            if connection.broken:  # and most likely so are the idle ones
                self._readers.drain()
                self._writers.drain()
            raise self._explain(error) from error
        finally:
            pool.putconn(connection)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            raise self._explain(error) from error

    def close(self) -> None:
        self._readers.close(_GRACE)
        self._writers.close(_GRACE)

    def _pool(self) -> ConnectionPool[Connection]:
        return ConnectionPool(
            connection_class=Connection,
            kwargs=self._arguments,
            configure=self._configure,
            min_size=0,
            max_size=_POOL_SIZE,
            num_workers=2,
            reconnect_timeout=_RETRY,  # its backoff would leave us waiting long after an outage
            open=False,
        )

    def _configure(self, connection: Connection) -> None:
        connection.allow(self.timeout)
        wait, run = (
            f"{seconds * 1000:.0f}" for seconds in (self.timeout, self.timeout + _GRACE / 2)
        )
        connection.execute(_SETTINGS, {"wait": wait, "run": run})

    def _explain(self, error: psycopg.Error) -> JournalError:
        words = " ".join((error.diag.message_primary or str(error)).split())
        other = JournalFault.UNAVAILABLE, f"cannot be used: {words}"
        code, cause = _FAILURES.get(type(error), other)
        return JournalError(code, f"{self.name} {cause}")


def _taken(pool: ConnectionPool[Connection], give_up: float) -> Connection:
    # In slices, since each request makes the pool try again to reach the database.
    while (left := give_up - time.monotonic()) > 0:
        with suppress(PoolTimeout):
            return pool.getconn(min(left, _RETRY))
    raise psycopg.OperationalError("no connection came in time; it is down, or overloaded")


def _parsed(url: str) -> dict[str, str]:
    """libpq's complaints quote the URL, and it may take a password's end for the host."""
    with suppress(psycopg.Error, UnicodeError):
        given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
        spilled = "@" in given.get("host", "") + given.get("dbname", "")
        if not spilled and re.fullmatch("[0-9,]*", given.get("port", "")):
            return given
    raise JournalError(
        JournalFault.UNAVAILABLE,
        "the journal's URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE; "
        "in a password, write @ as %40, / as %2F and % as %25",
    )


def _name(given: dict[str, str]) -> str:
    user = f"{given['user']}@" if "user" in given else ""
    port = f":{given['port']}" if "port" in given else ""
    return f"postgresql://{user}{given.get('host', '')}{port}/{given.get('dbname', '')}"
