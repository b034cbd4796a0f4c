import pytest

from mahjong_textio.json_values import OversizeError, split_values, text_of


def test_a_value_ends_where_its_brackets_close_and_strings_hold_none():
    lines = ['{"a": "}\\"]",', '"b": []}', "7", "[", "[1]"]
    values = list(split_values(enumerate(lines, 1), 100))
    assert [value[0][0] for value in values] == [1, 3, 4]
    assert list(map(text_of, values)) == ["\n".join(lines[:2]), "7", "[\n[1]"]


def test_the_limit_is_for_each_value_and_names_its_first_line():
    values = split_values(enumerate(["[1]", "[2]", "[3,", "4]"], 1), 4)
    assert [next(values), next(values)] == [[(1, "[1]")], [(2, "[2]")]]
    with pytest.raises(OversizeError) as caught:
        next(values)
    assert caught.value.line == 3


def test_a_value_of_very_many_short_lines_is_oversize(monkeypatch):
    monkeypatch.setattr("mahjong_textio.json_values.MAX_LINES", 3)
    assert len(list(split_values(enumerate("[1][1]"), 100))) == 2
    with pytest.raises(OversizeError):
        list(split_values(enumerate("[11]"), 100))
