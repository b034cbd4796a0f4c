"""A throwaway PostgreSQL on loopback, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
from importlib.util import find_spec
from itertools import count
from pathlib import Path

PASSWORD = "open-sesame-42"
"""Of the one user. No message may show it."""


def programs():
    """The folder of the server's programs, which Debian keeps off the path; or `None`."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


def missing():
    """Why no cluster can be started here, if that is so."""
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        return "needs the postgres extra"
    return None if programs() else "needs PostgreSQL's initdb and pg_ctl"


class Cluster:
    """`with Cluster() as cluster: Journal(cluster.new_database())`."""

    def __init__(self, **settings):
        self._settings = {"shared_buffers": "32MB", "max_connections": 200, **settings}
        self._numbers = count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None

    def __enter__(self):
        # Not in pytest's folders, which another user cannot enter.
        self._folder = Path(tempfile.mkdtemp(prefix="rulepack-postgres-"))
        self._data = self._folder / "data"
        try:
            self._make()
            self.start()
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        return self

    def __exit__(self, *_):
        if (self._data / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "-D", self._data, "-l", self._folder / "log")

    def stop(self):
        """As a crash would, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-D", self._data, "-m", "immediate")

    def restart(self):
        self.stop()
        self.start()

    def url(self, database="postgres"):
        return f"postgresql://club:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"test{next(self._numbers)}"
        execute(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def _make(self):
        password = self._folder / "password"
        password.write_text(PASSWORD)
        if self._user:
            for path in (self._folder, password):
                shutil.chown(path, self._user)
        options = "--no-sync", "--no-locale", "--encoding=UTF8", "--auth=password"
        self._run("initdb", "-D", self._data, "-U", "club", "--pwfile", password, *options)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        place = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""}
        with (self._data / "postgresql.conf").open("a") as file:
            file.writelines(f"{k} = '{v}'\n" for k, v in (place | self._settings).items())

    def _run(self, program, *arguments):
        done = subprocess.run(
            [programs() / program, *arguments],
            cwd=self._folder,
            user=self._user,
            env={"PATH": os.defpath},
            capture_output=True,
            text=True,
            timeout=120,
        )
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(done.stderr + (log.read_text()[-2000:] if log.exists() else ""))


def execute(url, script):
    """Run SQL as an administrator would, and give its rows, if it has any."""
    import psycopg

    with psycopg.connect(url, autocommit=True, options="-c search_path=rulepack") as connection:
        cursor = connection.execute(script)
        return cursor.fetchall() if cursor.description else None
