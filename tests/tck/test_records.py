"""`decode_record`, which spares a pack the type checks of its state bytes."""

from typing import NamedTuple

import pytest

from mahjong_spi import BytesError, decode_record, encode


class Row(NamedTuple):
    count: int
    pairs: tuple[tuple[int, str], ...]


def test_a_record_reads_back():
    row = Row(3, ((1, "a"), (2, "b")))
    assert decode_record(encode(tuple(row)), Row) == row


@pytest.mark.parametrize(
    "value",
    [{}, (3,), (3, (), 0), (True, ()), ((), ()), (3, "ab"), (3, ((1,),)), (3, (("a", 1),))],
)
def test_any_other_shape_is_refused(value):
    with pytest.raises(BytesError, match="Row"):
        decode_record(encode(value), Row)
