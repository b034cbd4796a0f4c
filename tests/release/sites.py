"""A publisher's folder for tests, and web servers on loopback to serve it."""

import shutil
import sys
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

from click.testing import CliRunner

from mahjong_host import release
from mahjong_host.cli import main
from mahjong_host.release import publishing, rehearsal
from mahjong_host.release.documents import Index, Root
from mahjong_host.release.envelope import Envelope
from mahjong_host.release.files import digest
from tests.release import wheels


def rulepack(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@contextmanager
def own_imports(prefix="bamboo_pack"):
    """As in a new process, the pack is not imported; afterwards, all is as it was."""

    def take_out():
        return {
            name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith(prefix)
        }

    before, finders = take_out(), sys.meta_path[:]
    try:
        yield
    finally:
        take_out()
        sys.modules.update(before)
        sys.meta_path[:] = finders


class Site:
    """A release folder, its keys, and the operator's copy of its first root."""

    def __init__(self, folder, **options):
        self.folder = folder
        self.path = folder / "site"
        self.root_key, self.release_key = self.key("root"), self.key("release")
        keys = {"root_keys": [self.root_key], "release_keys": [self.release_key]}
        release.init(self.path, **keys | options)
        self.pinned = folder / "pinned.json"
        shutil.copy(self.path / "root.json", self.pinned)
        self.source = self.path

    def key(self, name):
        return release.generate_key(self.folder / f"{name}.pem")

    def wheel(self, files=None, version="1.0.0", extra=()):
        path = self.folder / wheels.wheel_name(version)
        path.write_bytes(wheels.zipped(files or wheels.contents(version), extra))
        return path

    def add(self, files=None, version="1.0.0", extra=(), keys=None, rehearse=lambda *_: None):
        """Publish without the kit and the rehearsal, which are slow and have their own tests."""
        wheel = self.wheel(files, version, extra)
        with (
            mock.patch.object(publishing, "passing_report", return_value=b"{}"),
            mock.patch.object(rehearsal, "rehearse", rehearse),
        ):
            return release.add(self.path, wheel, keys=keys or [self.release_key])

    def force(self, files, extra=(), /, **claims):
        """Sign a wheel that `add` would refuse, in place of the first pack."""
        data, index = wheels.zipped(files, extra), self.index()
        hashes = {name: digest(content) for name, content in files.items()}
        with suppress(release.ReleaseError):
            hashes = publishing.Wheel(data).hashes()
        facts = {"size": len(data), "sha256": digest(data), "files": hashes} | claims
        (self.path / index.packs[0].wheel).write_bytes(data)
        index = replace(index, version=index.version + 1, packs=(replace(index.packs[0], **facts),))
        self.write("index.json", index.signed([self.release_key]))

    def envelope(self, name):
        return Envelope.parse((self.path / name).read_bytes())

    def write(self, name, envelope):
        (self.path / name).write_bytes(envelope.to_bytes())

    def write_root(self, root, keys):
        for name in ("root.json", f"roots/{root.version}.json"):
            self.write(name, root.signed(keys))

    def root(self):
        return Root.parse(self.envelope("root.json").payload)

    def index(self):
        return Index.parse(self.envelope("index.json").payload)

    def snapshot(self):
        files = (path for path in self.path.rglob("*") if path.is_file())
        return {str(path.relative_to(self.path)): path.read_bytes() for path in files}

    def restore(self, snapshot):
        shutil.rmtree(self.path)
        wheels.unpack(snapshot, self.path)

    def install(self, pack="bamboo", **options):
        return release.install(self.source, pack, root=self.pinned, **options)

    def verify(self):
        return release.verify(self.source, root=self.pinned)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        answer = self.server.answers.get(self.path, SimpleHTTPRequestHandler.do_GET)
        self.server.asked.append(self.path)
        with suppress(OSError):  # the client may hang up, and should
            answer(self)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, tls=None):
    """A static server. Its ``answers`` map paths to functions that answer in its place."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.answers, server.asked = {}, []
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
