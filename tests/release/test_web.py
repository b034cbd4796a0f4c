"""Downloads: bounded, and never downgraded. Every server is the test's own, on loopback."""

import ipaddress
import itertools
import os
import ssl
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from mahjong_host import release
from mahjong_host.release import ReleaseError, web
from tests.release import wheels
from tests.release.sites import serving

OK = b"HTTP/1.1 200 OK\r\n"


def endless(head, piece):
    def answer(handler):
        handler.wfile.write(head)
        while True:
            handler.wfile.write(piece)

    return answer


def redirect(url):
    # With an endless body, which nobody should read.
    return endless(f"HTTP/1.1 302 Found\r\nLocation: {url}\r\n\r\n".encode(), bytes(4096))


@pytest.fixture
def secure(served, tmp_path, monkeypatch):
    """The same release over HTTPS, with a certificate that this process trusts."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=test")
    period = datetime(2000, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *period)
    certificate = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(certificate.public_bytes(pem) + private)
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    with serving(served.path, context) as server:
        served.source = server.url
        yield server


def test_a_release_installs_over_https_if_the_certificate_is_trusted(served, secure, monkeypatch):
    assert served.install().startswith("bamboo 1.0.0")
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    with pytest.raises(ReleaseError, match="certificate verify failed"):
        served.install()


def test_a_redirect_may_lead_up_to_https_but_never_down(served, secure, server):
    secure.answers["/index.json"] = redirect(f"{server.url}/index.json")
    with pytest.raises(ReleaseError, match="downgrade from HTTPS"):
        served.install()
    assert server.asked == []
    server.answers["/root.json"] = redirect(f"{secure.url}/root.json")
    assert release.verify(server.url, root=served.pinned).root_version == 1


def test_plain_http_is_for_loopback_only_even_by_redirect(served, server, monkeypatch):
    # The test's own server stands in for a remote one: under one of its names it is not loopback.
    monkeypatch.setattr(web, "_is_loopback", lambda host: host == "127.0.0.1")
    with serving(served.path) as remote:
        url = remote.url.replace("127.0.0.1", "localhost")
        server.answers["/root.json"] = redirect(f"{url}/root.json")
        for source in (url, server.url):
            with pytest.raises(ReleaseError, match="HTTP only on loopback"):
                release.verify(source, root=served.pinned)
        assert remote.asked == []


def test_loopback_is_told_by_the_whole_name():
    assert all(map(web._is_loopback, ["localhost", "127.0.0.1", "127.9.9.9", "::1"]))
    others = ["localhost.invalid", "127.0.0.1.invalid", "192.0.2.1", "0.0.0.0", "", None]
    assert not any(map(web._is_loopback, others))


def test_other_schemes_and_passwords_are_refused(served, server):
    for source in (served.path.as_uri(), server.url.replace("http", "ftp")):
        with pytest.raises(ReleaseError, match="from a folder or by HTTPS"):
            release.verify(source, root=served.pinned)
    with pytest.raises(ReleaseError, match="user name or password") as raised:
        release.verify(server.url.replace("//", "//me:secret@"), root=served.pinned)
    assert "secret" not in str(raised.value)
    server.answers["/root.json"] = redirect(served.pinned.as_uri())
    with pytest.raises(ReleaseError, match="bad redirects"):
        served.verify()


def test_a_loop_of_redirects_ends(served, server):
    server.answers["/root.json"] = redirect("/root.json")
    with pytest.raises(ReleaseError, match="too many"):
        served.verify()


@pytest.mark.parametrize("name", ["root.json", "index.json", wheels.wheel_name()])
@pytest.mark.parametrize(
    "head",
    [
        b"\r\n",
        b"Content-Length: 999999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffffffff\r\n",
    ],
    ids=["plain", "announced", "chunked"],
)
def test_an_endless_download_stops_at_its_limit(served, server, trace, host_home, name, head):
    server.answers[f"/{name}"] = endless(OK + head, trace.line * 500)
    with pytest.raises(ReleaseError, match=f"{name}: it is larger than its limit"):
        served.install()
    assert not trace.ran
    assert not (host_home / "pins.json").exists()


@pytest.mark.parametrize(
    "answer",
    [
        endless(b"", b"HTTP/1.1 100 Continue\r\n\r\n"),
        endless(OK + b"Transfer-Encoding: chunked\r\n\r\n0\r\n", b"Trailer: more\r\n"),
        endless(OK + b"\r\n", b" "),
    ],
    ids=["headers", "trailers", "trickle"],
)
def test_a_server_that_never_finishes_meets_a_deadline(served, server, monkeypatch, answer):
    clock = itertools.count(step=8)  # each read takes eight seconds
    monkeypatch.setattr(web, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    server.answers["/root.json"] = answer
    # Recent Pythons put a limit of their own on interim answers and trailers.
    with pytest.raises(ReleaseError, match=r"timed out|more than 100 (interim|trailers)"):
        served.install()


def test_a_silent_server_times_out(served, server, monkeypatch):
    monkeypatch.setattr(web, "GRACE_SECONDS", 0.05)
    server.answers["/root.json"] = lambda handler: handler.rfile.read()
    with pytest.raises(ReleaseError, match="timed out"):
        served.install()


@pytest.mark.parametrize(
    "reply", [b"", b"nonsense\r\n", OK + b"Transfer-Encoding: chunked\r\n\r\n-1\r\nabc"]
)
def test_a_broken_answer_is_one_error(served, server, reply):
    server.answers["/root.json"] = lambda handler: handler.wfile.write(reply)
    with pytest.raises(ReleaseError, match=r"root\.json: the download failed"):
        served.install()


def test_a_url_may_have_a_path_with_spaces_and_a_final_slash(served):
    served.path.rename(served.folder / "my packs")
    with serving(served.folder) as server:
        for path in ("my packs", "my%20packs/"):
            assert release.verify(f"{server.url}/{path}", root=served.pinned).packs


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_a_pipe_in_a_folder_is_not_waited_for(site):
    (site.path / "index.json").unlink()
    os.mkfifo(site.path / "index.json")
    with pytest.raises(ReleaseError, match="not a plain file"):
        site.verify()
