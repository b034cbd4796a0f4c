"""`rulepack web` as a real process on loopback, and a client of its sockets."""

import json
import subprocess
import sys
import tempfile
from contextlib import closing

import httpx
from websockets.sync.client import connect

PATIENCE = 60
# No client can choose a seed, so the tests' servers are made to deal the same walls every time.
PROGRAM = """
import mahjong_host.cli, mahjong_host.tables.table, mahjong_spi
mahjong_host.tables.table.new_seed = lambda: mahjong_spi.seed_from(1)
mahjong_host.cli.main()
"""


class Server:
    """`with Server("--db", path) as server`. It may be killed, and started again on its port."""

    def __init__(self, *arguments):
        self.arguments, self.port, self.process = [str(word) for word in arguments], 0, None
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        command = [sys.executable, "-c", PROGRAM, "web"]
        command += ["--port", str(self.port), *self.arguments]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._log, text=True
        )
        with closing(self.process.stdout) as output:
            self.url = output.readline().strip().removesuffix("/")
        assert self.url, self.log
        self.port = int(self.url.rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def create(self, **params):
        """The reply to `POST /api/tables`."""
        reply = httpx.post(f"{self.url}/api/tables", json=params, timeout=PATIENCE, trust_env=False)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def socket_url(self, path):
        return f"ws{self.url.removeprefix('http')}{path}"

    def connect(self, path, **arguments):
        return connect(self.socket_url(path), proxy=None, open_timeout=PATIENCE, **arguments)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._log.close()


def receive(socket):
    return json.loads(socket.recv(PATIENCE))
