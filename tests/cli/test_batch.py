"""A batch's lines, as files bring them."""

import json

import pytest
from click.testing import CliRunner

from mcr_rulepack.cli import main

HAND = "123456789m23pEE1p"


def answers(data, *more):
    result = CliRunner().invoke(main, ["score", "--batch", "-", *more], input=data)
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("line", ["{0}{1}|EE1000", "{1}{0}", '{{"hand": "{0}"}}{1}x'])
def test_a_line_past_the_limit_is_refused_whatever_pads_it(line):
    first, second = answers(line.format(HAND, " " * 70_000) + f"\n{HAND}\n")
    assert (first["error"]["code"], second["total"]) == ("too_long", 20)


def test_a_long_comment_is_still_a_comment():
    assert [each["total"] for each in answers(f"#{'x' * 70_000}\n{HAND} #{'x' * 70_000}")] == [20]


def test_gbk_too_short_to_tell_is_refused_with_the_option_that_mends_it():
    data = "123456789m23pEE一p\n".encode("gbk")
    assert "--encoding" in answers(data)[0]["error"]["message"]
    assert answers(data, "--encoding", "gbk")[0]["total"] == 20


def test_a_line_may_be_a_list_of_tiles_with_or_without_its_brackets():
    listed = json.dumps([*(f"W{n}" for n in range(1, 10)), "B2", "B3", "F1", "F1", "B1"])
    assert [each["total"] for each in answers(f"{listed}\n{listed[1:-1]}")] == [20, 20]
