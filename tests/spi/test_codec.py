import tracemalloc
from collections.abc import Mapping
from enum import IntEnum
from typing import Literal, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mahjong_spi import BytesError, decode, decode_record, encode

ATOMS = (
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text()
    | st.binary()
)
VALUES = st.recursive(ATOMS, lambda v: st.lists(v).map(tuple) | st.dictionaries(st.text(), v))
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@SEEDED
@given(VALUES)
def test_plain_data_reads_back(value):
    assert decode(encode(value)) == value


def test_the_order_of_keys_does_not_change_the_bytes():
    assert (
        encode({"b": 1, "a": [2]}) == encode({"a": (2,), "b": 1}) == b"\x82\xa1a\x91\x02\xa1b\x01"
    )


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"\x92\x01", id="truncated"),
        pytest.param(b"\x01\x01", id="trailing"),
        pytest.param(b"\xcc\x01", id="padded integer"),
        pytest.param(b"\xca\x00\x00\x00\x00", id="short float"),
        pytest.param(b"\xcb\x7f\xf8" + bytes(6), id="nan"),
        pytest.param(b"\x82\xa1a\x01\xa1a\x02", id="duplicate key"),
        pytest.param(b"\x82\xa1b\x01\xa1a\x02", id="unsorted keys"),
        pytest.param(b"\x81\x01\x01", id="integer key"),
        pytest.param(b"\x81\xc4\x00\x01", id="bytes key"),
        pytest.param(b"\xd6\xff" + bytes(4), id="timestamp"),
        pytest.param(b"\xc7\x00\x05", id="empty extension"),
        pytest.param(b"\xa1\xff", id="bad UTF-8"),
        pytest.param(b"\xc1", id="reserved"),
        pytest.param(b"\x91" * 33 + b"\x01", id="too deep"),
        pytest.param(b"\x91" * 5000 + b"\x01", id="far too deep"),
        pytest.param("text", id="not bytes"),
    ],
)
def test_anything_but_the_canonical_encoding_is_refused(data):
    with pytest.raises(BytesError):
        decode(data)


@pytest.mark.parametrize(
    "value", [2**64, float("inf"), {1: 2}, {1}, "\ud800", IntEnum("Wind", "EAST").EAST, object()]
)
def test_a_value_that_would_not_read_back_is_refused(value):
    with pytest.raises(BytesError):
        encode([value])


def test_oversized_bytes_are_refused_with_the_limit():
    with pytest.raises(BytesError, match="over the limit of 4"):
        decode(encode("12345"), max_bytes=4)


def test_array_headers_cannot_make_it_allocate():
    bomb = b"\xdc\xff\xff" * 21845
    tracemalloc.start()
    with pytest.raises(BytesError):
        decode(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


class Ending(NamedTuple):
    winner: int | None
    phase: Literal["turn", 1]
    rivers: Mapping[str, tuple[int, ...]]
    last: tuple[int, bytes] | None


ENDING = Ending(None, "turn", {"Ann": (1, 2)}, (0, b"x"))


def test_a_record_may_have_optional_literal_and_mapping_fields():
    for ending in (ENDING, Ending(2, 1, {}, None)):
        assert decode_record(encode(tuple(ending)), Ending) == ending


@pytest.mark.parametrize(
    ("name", "value"),
    [("winner", "2"), ("phase", True), ("rivers", {"Ann": ("1",)}), ("last", (0,)), ("last", 0)],
)
def test_a_field_of_another_type_is_named(name, value):
    with pytest.raises(BytesError, match=f"Ending.{name} has"):
        decode_record(encode(tuple(ENDING._replace(**{name: value}))), Ending)


def test_an_annotation_that_cannot_be_checked_is_the_packs_fault_not_the_bytes():
    class Loose(NamedTuple):
        tiles: list[int]

    with pytest.raises(TypeError, match=r"Loose\.tiles"):
        decode_record(encode(((1,),)), Loose)
