"""A network between a journal and the test's own PostgreSQL, which can lose what passes."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    frozen = False
    """Whether it passes nothing on, and yet keeps every connection open."""
    cut_at = None
    """The reply that holds these bytes is lost, with its connection."""


class _Passing(socketserver.BaseRequestHandler):
    def handle(self):
        relay = self.server
        with socket.create_connection(("127.0.0.1", relay.target)) as database, suppress(OSError):
            other = {self.request: database, database: self.request}
            while True:
                (source, *_), _, _ = select.select(list(other), [], [])
                if not (data := source.recv(1 << 16)):
                    return
                if source is database and relay.cut_at and relay.cut_at in data:
                    relay.cut_at = None
                    return
                if not relay.frozen:
                    other[source].sendall(data)


@contextmanager
def relayed(cluster, url):
    """A relay, and the URL that leads through it."""
    with Relay(("127.0.0.1", 0), _Passing) as relay:
        relay.target = cluster.port
        threading.Thread(target=relay.serve_forever, args=(0.05,), daemon=True).start()
        yield relay, url.replace(f":{cluster.port}/", f":{relay.server_address[1]}/")
        relay.shutdown()
