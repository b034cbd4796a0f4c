"""Reaching behind a journal's back, on either back end."""

import sqlite3
from contextlib import closing, contextmanager

from mahjong_host.storage.journal import is_url
from tests.postgres import execute


def edit(place, script):
    if is_url(place):
        execute(place, script)
    else:
        with closing(sqlite3.connect(place)) as sql:
            sql.executescript(script)


@contextmanager
def write_locked(place):
    """As by another process, in the middle of a write."""
    if is_url(place):
        import psycopg

        with psycopg.connect(place) as connection:
            connection.execute("LOCK rulepack.matches IN EXCLUSIVE MODE")
            yield
    else:
        with closing(sqlite3.connect(place, isolation_level=None)) as sql:
            sql.execute("BEGIN IMMEDIATE")
            yield
