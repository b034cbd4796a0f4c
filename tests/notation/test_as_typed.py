"""Hands as they are pasted from code and calculators, and typed in players' own words."""

import json

import pytest

from mahjong_core.tiles import CODES
from mcr_rulepack import Hand, HandError, NotationError, score
from mcr_rulepack.analysis import shanten
from mcr_rulepack.notation import parse_tiles

CLEAN = "123m456p789sEEECC"
AS_CODES = [CODES[tile] for tile in Hand.parse(CLEAN).concealed]


@pytest.mark.parametrize(
    "text",
    [
        *(str(AS_CODES), str(tuple(AS_CODES)), json.dumps(AS_CODES), json.dumps(AS_CODES)[1:-1]),
        *(f"[{', '.join(AS_CODES)}]", f"({' '.join(AS_CODES)},)", f"“{CLEAN}”", f"`{CLEAN}`"),
        "['1m', '2m', '3m', '4p', '5pr', '6p', '7s', '8s', '9s', 'E', 'E', 'E', 'C', 'C']",
        *("123m4r56p789sEEECC", "一二三万 四筒赤五筒六筒 789索 东东东中中"),
        *("123w456b789tEEECC", "1w2w3w 4b5b6b 7t8t9t 东东东中中", "123W456B789T11177z"),
        *("123w456p789sEEECC", "123c 456d 789b EEE CC", "1C 2C 3C 4D 5D 6D 7B 8B 9B E E E 中 中"),
        *(f"tenhou.net/2/?q={CLEAN}", f" https://example.org/?a=1&q={CLEAN}&b=2#top "),
    ],
)
def test_it_reads_like_the_clean_hand(text):
    assert Hand.parse(text) == Hand.parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("吃123万 碰555条 456饼 789饼 东东 自摸", "[123m][555s]456789pEE|EE1000"),
        ("杠5555条 暗杠北北北北 456饼 789饼 东东", "[5555s,1][NNNN]456789pEE"),
        ("明槓五條 暗槓北 碰發 四五六筒 東東 槓上開花", "[5555s,1][NNNN][FFF]456pEE|EE1001"),
        ("碰5条 567条 吃[123万] 杠[9999饼] 东东", "[555s][123m][9999p,1]567sEE"),
        ("碰东 123万 456万 78万 中中 和9万 门风南 圈风西 花2", "[EEE]12345678mCC9m|WS0000|2"),
        ("123456789m 23p EE 抢杠和 1p", "123456789m23pEE1p|EE0001"),
        ("123456789m23pEE1p 海底捞月 和绝张", "123456789m23pEE1p|EE0110"),
        ("Chow 123m pung 5s 456789p EE self-draw", "[123m][555s]456789pEE|EE1000"),
        ("吃 W1 W2 W3 碰 T5 F1 F1", "[123m][555s]EE"),
        ('[["W1", "W2", "W3"], "F1", "F1"]|ES0000', "[123m]EE|ES0000"),
        ("EE[123w,1][456b]789t", "[123m][456p]EE789s"),
    ],
)
def test_melds_and_the_way_of_winning_may_be_words(text, clean):
    assert Hand.parse(text) == Hand.parse(clean)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("https://tziakcha.net/calc/?q=%5BNNN%5D78889m11888p8m", 8),
        ("1C 2C 3C 4D 5D 6D 7B 8B 9B 2B 3B 4B E E", 11),
        ("123c 456d 789b 234b EE", 11),
    ],
)
def test_totals(text, total):
    assert score(Hand.parse(text)).total == total


@pytest.mark.parametrize(
    ("text", "number"),
    [("1m 2m 3m 4p 5pr 6p 2s 2s 7s 8s E E C", 1), ("https://tenhou.net/2/?q=344569m5p12479s5z", 3)],
)
def test_riichi_shanten(text, number):
    assert shanten(Hand.parse(text), "riichi") == number


def test_loose_tiles_may_be_a_list_too():
    assert parse_tiles("['W1', 'F1']") == parse_tiles('("1m",)') + parse_tiles("E")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1C 2C 3C 4D 5D 6D 7B 8B 9B 2B 3B 4B C C", "the red dragon"),
        ("123m456p789s11CC", "the red dragon"),
        ("123p45WW", "West"),
        ("11123456789999b", "bamboo, or dots"),
        ("123w456t789sEE", "the same suit as 's'"),
    ],
)
def test_a_letter_with_two_meanings_is_not_guessed(text, doubt):
    with pytest.raises(NotationError, match=doubt) as caught:
        Hand.parse(text)
    assert caught.value.code == "ambiguous"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("吃124万 东东", "is not a chow"),
        ("吃东南西 东东", "is not a chow"),
        ("碰556条 东东", "is not a pung"),
        ("杠555条 东东", "is not a kong"),
        ("东东 碰", "is not a pung"),
        ("东东 自摸 点炮", "contradicts"),
        ("4pr4p", "'r' is not a tile"),
        ("123w456b78", "78 has no suit"),
        ("https://tenhou.net/2/", "no hand after"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises((HandError, NotationError), match=cause):
        Hand.parse(text)


def test_a_whole_number_may_be_written_as_a_float():
    given = {"hand": CLEAN, "flowers": 2.0, "seat": 1.0, "self_draw": 1.0}
    assert Hand.from_json(given) == Hand.parse(f"{CLEAN}|ES1000|2")
    with pytest.raises(NotationError, match="flowers"):
        Hand.from_json(given | {"flowers": 2.5})
