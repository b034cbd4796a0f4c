"""Text files as people save them: gzipped or not, in any common encoding and line ending.

A stream passes through in chunks, each as soon as it has come, so that a pipe is never waited for.
"""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, Final, TextIO

MAX_LINE: Final = 1 << 20
"""The default limit on a line, in characters."""
MAX_SKIPPED: Final = 1_000_000
"""Blank lines and comments in a row. A small gzip file can hold a thousand times as many."""

# What our users save in. GB 18030 includes GBK.
_ENCODINGS: Final = ["ascii", "utf_8", "gb18030", "utf_16", "utf_32"]
_UNMARKED_UTF_16: Final = ["utf_16_le", "utf_16_be"]
_CHUNK: Final = 1 << 16
_GZIP: Final = b"\x1f\x8b"
_ARCHIVES: Final = {
    b"PK\x03\x04": "a zip archive or office document",
    b"\xfd7zX": "an xz archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"\x28\xb5\x2f\xfd": "a zstd archive",
    b"BZh9": "a bzip2 archive",
    b"Rar!": "a rar archive",
}
# In all our encodings, a character ends at a byte below "0" whose place is a multiple of four.
_WHOLE_CHARACTERS: Final = re.compile(rb"(?:....)*...[\0-/]|.*", re.DOTALL)


class TextFileError(ValueError):
    """A file that cannot be read as text."""


def display_name(path: str) -> str:
    """What to call a file in a message."""
    return "standard input" if path == "-" else path


@contextmanager
def open_text(
    path: str, *, encoding: str | None = None, max_size: int | None = None
) -> Iterator[io.TextIOWrapper]:
    """A file, or standard input for ``-``, as a stream of text whose lines end in ``\\n``.

    Reading raises ``TextFileError``, as it does past ``max_size`` bytes, counted after inflating.
    Bytes that the encoding does not explain become U+FFFD, and so spoil their own line only.
    """
    with closing(_read(path)) as chunks:
        yield _text(chunks, display_name(path), encoding, max_size)


def put_back(start: str, rest: TextIO) -> TextIO:
    """The whole of a stream whose start has been read."""
    return _stream(chain([start], iter(lambda: rest.readline(_CHUNK), "")))


def read_lines(
    path: str, *, encoding: str | None = None, max_length: int = MAX_LINE, clip: bool = False
) -> Iterator[tuple[int, str]]:
    """Stream a file, or standard input for ``-``, as ``numbered_lines`` does."""
    with open_text(path, encoding=encoding) as text:
        yield from numbered_lines(text, display_name(path), max_length=max_length, clip=clip)


def split_lines(
    chunks: Iterable[bytes], name: str, *, encoding: str | None = None
) -> Iterator[tuple[int, str]]:
    """As ``read_lines``, for bytes from elsewhere, such as a socket."""
    cut = (chunk[at : at + _CHUNK] for chunk in chunks for at in range(0, len(chunk), _CHUNK))
    return numbered_lines(_text(cut, name, encoding), name)


def numbered_lines(
    text: TextIO, name: str, *, max_length: int = MAX_LINE, clip: bool = False
) -> Iterator[tuple[int, str]]:
    """Yield each line's number and stripped text, but for blank lines and ``#`` comments.

    A line of more than ``max_length`` characters raises ``TextFileError``; with ``clip``, it is
    cut just past the limit, and not stripped, for the caller to refuse.
    """
    last = 0
    for number, line in enumerate(iter(lambda: text.readline(max_length + 1), ""), 1):
        too_long = len(line) > max_length and line[-1] != "\n"
        if too_long and not clip:
            raise TextFileError(f"{name}, line {number}: longer than {max_length:,} characters")
        # Joined files have byte order marks inside, and DOS tools end a file with Ctrl-Z.
        stripped = line.lstrip("\ufeff").strip()
        if (too_long or stripped not in ("", "\x1a")) and not stripped.startswith("#"):
            yield (last := number), line if too_long else stripped
        elif number - last > MAX_SKIPPED:
            raise TextFileError(f"{name}, line {number}: over {MAX_SKIPPED:,} blank lines in a row")
        while too_long and line and line[-1] != "\n":
            line = text.readline(_CHUNK)


class _Chunks(io.RawIOBase):
    """Chunks of bytes as a file, whose reads never wait for a second chunk."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._current = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._current.readinto(buffer):
            return size
        self._current = io.BytesIO(next(self._chunks, b""))
        return self._current.readinto(buffer)


def _read(path: str) -> Generator[bytes, None, None]:
    if path == "-" and sys.stdin is None:
        raise TextFileError("standard input is closed")
    try:
        file: Any
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            # read1 gives what a pipe holds now, where read would wait to fill the chunk.
            yield from iter(lambda: file.read1(_CHUNK), b"")
    except OSError as error:
        raise TextFileError(f"{display_name(path)}: {error.strerror or error}") from error


def _text(
    chunks: Iterable[bytes], name: str, encoding: str | None, max_size: int | None = None
) -> io.TextIOWrapper:
    inflated = _within(max_size, _inflated(iter(chunks), name), name)
    return _stream(_decoded(inflated, name, encoding))


def _stream(pieces: Iterable[str]) -> io.TextIOWrapper:
    utf8 = _Chunks(text.encode(errors="replace") for text in pieces)
    return io.TextIOWrapper(io.BufferedReader(utf8, _CHUNK), "utf-8-sig")


def _inflated(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    start = next(chunks, b"")
    if archive := _ARCHIVES.get(start[:4]):
        raise TextFileError(f"{name} is {archive}; only text and gzip can be read")
    chunks = chain([start], chunks)
    if start.startswith(_GZIP):
        file = gzip.GzipFile(fileobj=_Chunks(chunks))
        chunks = iter(lambda: file.read1(_CHUNK), b"")
    try:
        yield from chunks
    except EOFError as error:
        raise TextFileError(f"{name}: the gzip data is cut short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise TextFileError(f"{name}: the gzip data is damaged ({error})") from error


def _within(max_size: int | None, chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if max_size is not None and size > max_size:
            raise TextFileError(f"{name}: more than {max_size:,} bytes")
        yield chunk


def _decoded(chunks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[str]:
    for chunk in chunks:
        # Plain ASCII tells nothing, so the sample is the first chunk that has anything else.
        if not encoding and _is_plain(chunk):
            yield chunk.decode()
        else:
            encoding = encoding or _encoding_of(chunk, name)
            yield from codecs.iterdecode(chain([chunk], chunks), encoding, "replace")


def _is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _encoding_of(sample: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # takes longer to import than most commands to run

    # A long sample may end in half a character, which would rule out the right encoding.
    if len(sample) > 1024 and not _is_plain(whole := _WHOLE_CHARACTERS.findall(sample)[0]):
        sample = whole
    known = _ENCODINGS + _UNMARKED_UTF_16 * (b"\0" in sample)
    # By the default threshold, a line of tile glyphs is too odd to be text.
    if best := from_bytes(sample, threshold=10, cp_isolation=known).best():
        return best.encoding
    if b"\0" in sample:
        raise TextFileError(f"{name} is not a text file, or its encoding must be named")
    return "utf_8"
