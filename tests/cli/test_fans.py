"""`mcr fans`."""

import json

import pytest
from click.testing import CliRunner

from mcr_rulepack.cli import main
from mcr_rulepack.scoring import Fan


def run(*arguments):
    return CliRunner().invoke(main, ["fans", *arguments], catch_exceptions=False)


def numbers(*arguments):
    return [json.loads(line)["number"] for line in run("--json", *arguments).stdout.splitlines()]


def test_the_list_is_the_81_in_order():
    assert numbers() == list(range(1, 82))
    assert run().stdout.splitlines()[28].split() == ["28", "16", "Pure", "Straight", "清龙"]


@pytest.mark.parametrize("name", [str, lambda fan: fan.english, lambda fan: fan.chinese])
def test_a_whole_name_finds_that_fan_alone_even_if_it_is_part_of_others(name):
    for fan in (Fan.CONCEALED_HAND, Fan.CONCEALED_KONG, Fan.ALL_TERMINALS, Fan.BIG_FOUR_WINDS):
        assert numbers(name(fan)) == [fan]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("pure_straight", [28]),
        ("ALL HONOURS", [11]),
        ("清龍", [28]),
        ("单钓将", [79]),
        ("wait", [77, 78, 79]),
        ("chows shifted pure", [16, 30]),
        ("明暗杠", [None]),
        ("kong --points 8", [47, 48]),
        ("kong --points 8 --rules botzone", [47]),
    ],
)
def test_fans_are_found_by_parts_and_variants_of_their_names(query, found):
    assert numbers(*query.split()) == found


def test_one_fan_is_shown_in_full_with_the_other_profiles_ruling():
    lines = [" ".join(line.split()) for line in run("48").stdout.splitlines()]
    assert lines[0] == "48. Two Concealed Kongs (双暗杠)"
    assert {"Points 8", "Points (botzone) 6", "Excludes Two Concealed Pungs"} <= set(lines)
    assert f"Example mcr score '{Fan.TWO_CONCEALED_KONGS.example}'" in lines


@pytest.mark.parametrize(
    ("query", "hint"),
    [("pure strait", "mean Pure Straight"), ("82", "all 81"), ("!", "all 81"), ("--points 3", "3")],
)
def test_no_match_is_refused_with_a_hint(query, hint):
    result = run(*query.split())
    assert result.exit_code == 1
    assert hint in result.stderr


@pytest.mark.parametrize(
    ("name", "number"),
    [
        *[(name, 79) for name in ("单吊将", "单调将", "单钓将", "單吊", "单骑")],
        *[("坎张", 78), ("卡張", 78), ("边张", 77), ("對對和", 49), ("碰碰胡", 49)],
        *[("七对子", 19), ("一條龍", 28), ("國士無雙", 7), ("门清", 62)],
    ],
)
def test_a_fan_is_found_by_what_players_call_it(name, number):
    assert json.loads(run(name, "--json").stdout)["number"] == number


def test_the_waits_are_shown_by_their_usual_names():
    assert run("79").stdout.startswith("79. Single Wait (单钓将)")
