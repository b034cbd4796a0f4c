import pytest

from mahjong_textio.quoting import MAX_QUOTE, printable, quote


@pytest.mark.parametrize("value", ["东 'a'", 7, 1.5, None, True, [1, "a"], {"a": (1,)}, b"a"])
def test_a_short_value_is_shown_as_python_writes_it(value):
    assert quote(value) == repr(value)


def test_a_huge_or_endless_value_is_cut():
    circle = []
    circle.append(circle)
    for value in ("x" * 10**6, 10**5000, [10**5000], circle, [["x" * 99] * 99] * 99, bytes(999)):
        assert len(quote(value)) <= MAX_QUOTE + 5


def test_control_and_direction_characters_are_spelled_out():
    assert printable("东\x1b[2J\u202e\n") == "东\\x1b[2J\\u202e\\n"
    assert quote("东\x1b") == "'东\\x1b'"
