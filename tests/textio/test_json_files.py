import msgspec
import pytest

from mahjong_textio.files import TextFileError
from mahjong_textio.json_files import JsonError, ShapeError, convert, decode_json, read_json


class Table(msgspec.Struct, forbid_unknown_fields=True):
    seats: list[int]


def test_text_bytes_and_parsed_values_give_the_same():
    text = '{"seats": [1]}'
    assert decode_json(text, Table) == decode_json(text.encode(), Table) == Table([1])
    assert convert(decode_json(text), Table) == Table([1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"seats": [1, true]}', "seats[1]: expected `int`, got `bool`"),
        ("{}", "object missing required field `seats`"),
        ('{"\\u001b[2J": 1}', "object contains unknown field `\\x1b[2J`"),
    ],
)
def test_a_wrong_shape_is_told_by_place_and_cause(text, message):
    with pytest.raises(ShapeError) as refusal:
        decode_json(text, Table)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('["东", oops]', "at character 7, 'oops]'"),
        ('{"seats": [', "cut short"),
        ("", "empty"),
        ("NaN", "at character 1"),
        ("1e999", "out of range"),
        ("9" * 5000, "out of range"),
        ("[" * 100_000, "nested too deeply"),
        (b'"\xff and more"', "not UTF-8"),
        ('"\ud800"', "not UTF-8"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_what_is_not_json_is_refused_with_its_cause(text, cause):
    with pytest.raises(JsonError, match=cause):
        decode_json(text)


def test_a_file_is_refused_by_its_own_line_numbers(tmp_path):
    (tmp_path / "tables").write_text("# note\n{\n\n  seats: []\n}")
    with pytest.raises(TextFileError, match="tables: line 4: not JSON"):
        read_json(str(tmp_path / "tables"))
