"""A text file reads the same however it was saved."""

import gzip
import io
import random
import zlib

import pytest

from mahjong_textio.files import (
    TextFileError,
    numbered_lines,
    open_text,
    put_back,
    read_lines,
    split_lines,
)

TEXT = "# 牌谱\n123万 东东\n\n  一筒  \nlast"
LINES = [(2, "123万 东东"), (4, "一筒"), (5, "last")]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encoding_line_ending_and_gzip_change_nothing(tmp_path, encoding, ending, pack):
    data = pack(TEXT.replace("\n", ending).encode(encoding))
    (tmp_path / "hands").write_bytes(data)
    assert list(read_lines(str(tmp_path / "hands"))) == LINES
    assert list(split_lines([data], "pipe")) == LINES


HANDS = [
    "123456789万234筒东东",
    "一二三万 四五六条 七八九饼 中中中 发发",
    "【１１１ｍ】２３４５６７８９９９９ｐ",
    "🀇🀈🀉🀊🀋🀌🀍🀎🀏🀚🀛🀜🀀🀀",
    "123456789m234p55s # 清龙",
]


@pytest.mark.parametrize("encoding", [*ENCODINGS[:-1], "gb18030"])
@pytest.mark.parametrize("hand", HANDS)
@pytest.mark.parametrize("copies", [1, 5001])
def test_every_way_to_write_a_hand_reads_in_every_encoding(tmp_path, encoding, hand, copies):
    (tmp_path / "hands").write_bytes((f"{hand}\n" * copies).encode(encoding))
    assert [text for _, text in read_lines(str(tmp_path / "hands"))] == [hand] * copies


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_may_first_come_far_into_a_file(tmp_path, encoding):
    (tmp_path / "hands").write_bytes(b"123m\n" * 30_000 + f"{HANDS[1]}\n".encode(encoding))
    assert list(read_lines(str(tmp_path / "hands")))[-1] == (30_001, HANDS[1])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_a_big_endian_mark_is_obeyed(encoding):
    assert list(split_lines([f"\ufeff{TEXT}".encode(f"{encoding}-be")], "f")) == LINES


@pytest.mark.parametrize("hand", ["123456万789饼东东", "112233万456条中中发"])
def test_one_line_of_gbk_is_not_taken_for_utf_16(hand):
    assert list(split_lines([f"{hand}\n".encode("gbk")], "f")) == [(1, hand)]


def test_a_western_comment_spoils_no_hand():
    assert list(split_lines(["# café – José\n123m\n".encode("cp1252")], "f")) == [(2, "123m")]


def test_files_joined_end_to_end_read_as_one():
    parts = [gzip.compress(text.encode("utf-8-sig")) for text in ("a\n", "b\n\x1a")]
    assert list(split_lines([b"".join(parts) + bytes(9)], "f")) == [(1, "a"), (2, "b")]


def test_gzip_that_inflates_far_past_a_chunk_loses_nothing():
    data = gzip.compress(b"1234567\n" * 40_000)
    assert sum(text == "1234567" for _, text in split_lines([data], "f")) == 40_000


def flushed_gzip(data):
    packer = zlib.compressobj(wbits=31)
    return packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize("data", [b"E\n", b"E\r\n", "E\n".encode("utf-16"), flushed_gzip(b"E\n")])
def test_a_line_is_given_without_waiting_for_the_next(data):
    def pipe():
        yield data
        pytest.fail("asked for more than one line")

    assert next(split_lines(pipe(), "pipe")) == (1, "E")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_pipe_may_turn_to_chinese_after_its_first_line(encoding):
    lines = ["123m", *HANDS[:2]]
    pipe = [f"{line}\n".encode(encoding) for line in lines]
    assert list(split_lines(pipe, "pipe")) == list(enumerate(lines, 1))


def test_a_bad_byte_spoils_its_own_line_only():
    assert list(split_lines([b"a\xff\n\xe4\xb8\x9c\n"], "f")) == [(1, "a\ufffd"), (2, "东")]


def test_a_stray_zero_does_not_make_a_file_utf_16():
    lines = split_lines([b"123m\0\n123456789m234p55s\n"], "f")
    assert list(lines) == [(1, "123m\0"), (2, "123456789m234p55s")]


def test_an_endless_line_is_refused():
    with pytest.raises(TextFileError, match="f, line 1: longer than 1,048,576 characters"):
        list(split_lines(iter(lambda: b"x" * 999, None), "f"))


def test_a_clipped_line_is_given_once_and_the_rest_follow():
    lines = numbered_lines(io.StringIO("123456789\n1234\nabcdefg"), "f", max_length=4, clip=True)
    assert list(lines) == [(1, "12345"), (2, "1234"), (3, "abcde")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b"abc\n" * 50, mtime=0)[:-9], "cut short"),
        (gzip.compress(b"abc\n", mtime=0)[:-8] + bytes(8), "damaged"),
        (b"PK\x03\x04\x14\x00", "zip archive"),
        (b"\x7fELF\0" + random.Random(1).randbytes(999), "not a text file"),
    ],
    ids=range(4),
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(TextFileError, match=cause):
        list(split_lines([data], "f"))


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_file_that_cannot_be_opened_is_named(tmp_path, name):
    with pytest.raises(TextFileError, match=tmp_path.name):
        list(read_lines(str(tmp_path / name)))


def test_an_empty_file_has_no_lines():
    assert list(split_lines([], "f")) == []


def test_greek_stays_greek():
    assert list(split_lines(["Ͳom\n".encode()], "f")) == [(1, "Ͳom")]


@pytest.mark.parametrize(("text", "encoding"), [("123筒", "gbk"), ("123萬 東東", "big5")])
def test_a_named_encoding_is_obeyed(text, encoding):
    assert list(split_lines([text.encode(encoding)], "f", encoding=encoding)) == [(1, text)]


def test_a_stream_can_be_looked_at_and_then_read_whole(tmp_path):
    (tmp_path / "log").write_bytes(gzip.compress("东\r\n# b\r\n".encode("utf-8-sig")))
    with open_text(str(tmp_path / "log")) as text:
        assert put_back(text.read(3), text).read() == "东\n# b\n"


def test_the_size_limit_counts_inflated_bytes_and_earlier_lines_still_stream(tmp_path):
    (tmp_path / "log").write_bytes(gzip.compress(b"line\n" * 100_000))
    with open_text(str(tmp_path / "log"), max_size=200_000) as text:
        assert text.readline() == "line\n"
        with pytest.raises(TextFileError, match="log: more than 200,000 bytes"):
            text.read()


def test_only_so_many_blank_lines_in_a_row_are_passed_over(monkeypatch):
    monkeypatch.setattr("mahjong_textio.files.MAX_SKIPPED", 3)
    assert len(list(numbered_lines(io.StringIO("\n#\n\na\n" * 5), "log"))) == 5
    with pytest.raises(TextFileError, match="log, line 5: over 3 blank lines in a row"):
        list(numbered_lines(io.StringIO("a\n\n#\n\n\nb"), "log"))
