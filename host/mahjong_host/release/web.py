"""Downloads that are bounded in size and time, and never leave HTTPS."""

import io
import ipaddress
import time
import urllib.request
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import IO, Any, Final
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.files import within

GRACE_SECONDS: float = 20
"""The longest silence; and the time that a download gets on top of what its size earns it."""
MIN_BYTES_PER_SECOND: Final = 64 * 1024


class Site:
    def __init__(self, url: str) -> None:
        if "@" in url.partition("://")[2].partition("/")[0]:
            raise ReleaseError("a release's URL cannot hold a user name or password")
        with about(url):
            _require_secure(url)
        self._base = urlsplit(url)

    def locate(self, name: str) -> str:
        path = quote(f"{self._base.path.rstrip('/')}/{name}", safe="/%:@,=;")
        return self._base._replace(path=path, fragment="").geturl()

    def read(self, name: str, limit: int) -> bytes:
        deadline = time.monotonic() + GRACE_SECONDS + limit / MIN_BYTES_PER_SECOND
        # A proxy would carry a loopback request off the machine.
        proxies: dict[str, str] | None = {} if _is_loopback(self._base.hostname) else None
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler(proxies), _Redirects(), _Connections(deadline)
        )
        headers = {"User-Agent": "rulepack", "Cache-Control": "no-cache"}
        request = urllib.request.Request(self.locate(name), headers=headers)
        try:
            with opener.open(request, timeout=GRACE_SECONDS) as response:
                return within(limit, _body(response, limit + 1))
        except HTTPError as error:
            error.close()
            cause = "too many or bad redirects" if 300 <= error.code < 400 else error.reason[:80]
            raise ReleaseError(f"the server answered {error.code}: {cause}") from error
        except (OSError, HTTPException) as error:
            reason = error.reason if isinstance(error, URLError) else error
            if isinstance(reason, TimeoutError):
                raise ReleaseError("the download timed out") from error
            raise ReleaseError(f"the download failed: {str(reason)[:200]}") from error


def _body(response: HTTPResponse, most: int) -> bytes:
    # Unlike read, readinto has a bound whatever chunk size the server announces.
    buffer = memoryview(bytearray(most))
    filled = 0
    while filled < most and (count := response.readinto(buffer[filled:])):
        filled += count
    return bytes(buffer[:filled])


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def _require_secure(url: str) -> None:
    parts = urlsplit(url)
    if parts.scheme != "https" and not (parts.scheme == "http" and _is_loopback(parts.hostname)):
        raise ReleaseError("a release is read from a folder or by HTTPS; HTTP only on loopback")
    if not parts.hostname or parts.port == 0:
        raise ReleaseError("it names no server")


class _Redirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(
        self,
        req: urllib.request.Request,
        fp: IO[bytes],
        code: int,
        msg: str,
        headers: Any,
        newurl: str,
    ) -> urllib.request.Request | None:
        fp.close()  # urllib would read the redirect's body, however long
        with about(f"it redirects to {newurl[:200]}"):
            if urlsplit(req.full_url).scheme == "https" and urlsplit(newurl).scheme != "https":
                raise ReleaseError("that is a downgrade from HTTPS")
            _require_secure(newurl)
        return super().redirect_request(req, fp, code, msg, headers, newurl)


class _Connections(urllib.request.HTTPHandler, urllib.request.HTTPSHandler):
    """Connections that give up at a deadline. A socket's timeout starts anew with every byte."""

    def __init__(self, deadline: float) -> None:
        super().__init__()
        self._deadline = deadline

    def do_open(self, http_class: Any, req: urllib.request.Request, **options: Any) -> HTTPResponse:
        deadline = self._deadline

        class Response(HTTPResponse):
            def begin(self) -> None:
                self.fp = io.BufferedReader(_WithDeadline(self.fp, deadline))
                super().begin()

        def connect(*arguments: Any, **keywords: Any) -> HTTPConnection:
            connection: HTTPConnection = http_class(*arguments, **keywords)
            connection.response_class = Response
            return connection

        return super().do_open(connect, req, **options)


class _WithDeadline(io.RawIOBase):
    def __init__(self, stream: io.BufferedReader, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        data = self._stream.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._stream.close()
        super().close()
