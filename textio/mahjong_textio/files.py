"""Text files as people save them: gzipped or not, in any common encoding and line ending."""

import codecs
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, Final

MAX_LINE: Final = 1 << 20
"""The default limit on a line, in bytes."""

_CHUNK: Final = 1 << 16
_GZIP: Final = b"\x1f\x8b"
# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_WIDE_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ARCHIVES: Final = {
    b"PK\x03\x04": "a zip archive or office document",
    b"\xfd7zX": "an xz archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"\x28\xb5\x2f\xfd": "a zstd archive",
    b"BZh9": "a bzip2 archive",
    b"Rar!": "a rar archive",
}


class TextFileError(ValueError):
    """A file that cannot be read as text."""


def display_name(path: str) -> str:
    """What to call a file in a message."""
    return "standard input" if path == "-" else path


def read_lines(
    path: str, *, max_length: int = MAX_LINE, clip: bool = False
) -> Iterator[tuple[int, str]]:
    """Stream a file, or standard input for ``-``, as ``split_lines`` does."""
    name = display_name(path)
    try:
        if path != "-":
            with Path(path).open("rb") as file:
                yield from split_lines(_chunks(file), name, max_length=max_length, clip=clip)
        elif sys.stdin is None:
            raise TextFileError(f"{name} is closed")
        else:
            yield from split_lines(
                _chunks(sys.stdin.buffer), name, max_length=max_length, clip=clip
            )
    except OSError as error:
        raise TextFileError(f"{name}: {error.strerror or error}") from error


def split_lines(
    chunks: Iterable[bytes], name: str, *, max_length: int = MAX_LINE, clip: bool = False
) -> Iterator[tuple[int, str]]:
    """Yield each line's number and stripped text as soon as the line has ended.

    Blank lines and lines that begin with ``#`` are skipped. Bytes that no encoding explains become
    U+FFFD, so that they spoil their own line only. A line of more than ``max_length`` bytes raises
    ``TextFileError``; with ``clip``, it is cut just past the limit for the caller to refuse.
    """
    head, stream = _peek(chunks)
    if head.startswith(_GZIP):
        head, stream = _peek(_gunzip(stream, name))
    if head[:4] in _ARCHIVES:
        raise TextFileError(f"{name} is {_ARCHIVES[head[:4]]}; only text and gzip can be read")
    if encoding := _wide_encoding(head, name):
        stream = (text.encode() for text in codecs.iterdecode(stream, encoding, "replace"))
    for number, line in enumerate(_split(stream, max_length), 1):
        text = _decode(line).lstrip("\ufeff").strip()
        if len(line) > max_length and not clip:
            raise TextFileError(f"{name}, line {number}: longer than {max_length:,} bytes")
        # DOS tools end a file with Ctrl-Z.
        if text and text[0] != "#" and text != "\x1a":
            yield number, text


def _chunks(file: Any) -> Iterator[bytes]:
    # read1 gives what a pipe holds now, where read would wait to fill the chunk.
    while chunk := file.read1(_CHUNK):
        yield chunk


def _peek(chunks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell the format by, never waiting past a line; and the whole."""
    rest = iter(chunks)
    head = b""
    for chunk in rest:
        head += chunk
        if len(head) >= 4 or (len(head) >= 2 and head[-1] in b"\r\n"):
            break
    return head, chain((head,), rest)


def _gunzip(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Inflate a little at a time. The gzip module would wait on a pipe for a full buffer."""
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        for data in chunks:
            while True:
                if inflater.eof:  # another member may follow, after any padding
                    data = data.lstrip(b"\0")
                    if not data:
                        break
                    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
                inflated = inflater.decompress(data, _CHUNK)
                yield inflated
                data = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
                if not data and not inflated:
                    break
    except zlib.error as error:
        raise TextFileError(f"{name}: the gzip data is damaged ({error})") from error
    if not inflater.eof:
        raise TextFileError(f"{name}: the gzip data is cut short")


def _wide_encoding(head: bytes, name: str) -> str | None:
    for mark, marked in _WIDE_MARKS:
        if head.startswith(mark):
            return marked
    head = head[:1024]
    if b"\0" not in head:
        return None
    # UTF-16 without a mark shows by its ASCII characters, line ends at least, each of which has a
    # zero on one side. Fewer zeros than that are stray ones.
    even, odd = head[::2].count(0), head[1::2].count(0)
    wide = even + odd >= max(head.count(b"\n"), len(head) / 100)
    encoding = ("utf-16-be" if even > odd else "utf-16-le") if wide else None
    text = head.decode(encoding or "latin-1", "ignore")
    if sum(c < " " and c not in "\t\r\n" for c in text) > max(1, len(text) / 20):
        raise TextFileError(f"{name} is not a text file")
    return encoding


def _split(chunks: Iterable[bytes], max_length: int) -> Iterator[bytes]:
    """Lines without their endings. A long one is given once, cut, and without waiting."""
    line = bytearray()
    after_cr = False
    for chunk in filter(None, chunks):
        for piece in chunk[after_cr and chunk[0] == ord("\n") :].splitlines(keepends=True):
            ended = piece[-1] in b"\r\n"
            if len(line) <= max_length:
                line += piece.rstrip(b"\r\n")
                if ended or len(line) > max_length:
                    yield bytes(line[: max_length + 1])
            if ended:
                line.clear()
        after_cr = chunk[-1] == ord("\r")
    if 0 < len(line) <= max_length:
        yield bytes(line)


def _decode(line: bytes) -> str:
    try:
        text = line.decode()
        # GBK's 筒 (dots) happens to be valid UTF-8 too, for an obsolete Greek letter.
        if "\u0372" not in text:
            return text
    except UnicodeDecodeError:
        pass
    try:
        return line.decode("gb18030")  # a superset of GBK
    except UnicodeDecodeError:
        return line.decode(errors="replace")
