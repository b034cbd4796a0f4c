"""Hands as JSON objects."""

import pytest

from mcr_rulepack.errors import McrError
from mcr_rulepack.hand import Hand

OBJECT = {
    "hand": ["B7", "B8", "F3", "F3"],
    "melds": [
        {"kind": "concealed_kong", "tiles": ["W2"] * 4},
        {"kind": "kong", "tiles": ["T7"] * 4},
        {"kind": "chow", "tiles": ["B5", "B3", "B4"]},
    ],
    "win": "B6",
    "self_draw": True,
    "seat": "south",
    "prevalent": "west",
    "flowers": 2,
    "comment": "unknown keys are ignored",
}
HAND = Hand.parse("[2222m][7777s,1][345p]78pWW6p|WS1000|2")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"hand": "78p33z", "win": "6p"},
        {"hand": ["b7", "8p", "西", "🀂", "B6"], "win": None},
        {"seat": 1, "prevalent": "W", "self_draw": 1, "kong": None},
        {"hand": None, "melds": None, "win": None, "text": "[2222m][7777s,1][345p]78pWW6p|NN0000"},
    ],
)
def test_an_object_reads_like_the_text(changes):
    assert Hand.from_json(OBJECT | changes) == HAND


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hand": None}, 'no "hand"'),
        ({"hand": 5}, "hand: expected `str . array . null`, got `int`"),
        ({"hand": [1, 2]}, r"hand\[0\]: expected `str`"),
        ({"hand": ["W1"] * 99}, "too many"),
        ({"hand": ["B7", "B8", "F3"], "melds": []}, "without the winning tile"),
        ({"win": "X9"}, "X9"),
        ({"win": "12m"}, "one tile"),
        ({"melds": ["123m"]}, r"melds\[0\]: expected `object`"),
        ({"melds": [{"kind": ["chow"]}]}, "kind"),
        ({"melds": [{"kind": "run", "tiles": "123m"}]}, "kind is chow"),
        ({"melds": [{"kind": "pung", "tiles": ["W1", "W2", "W3"]}]}, "not a pung"),
        ({"melds": [{"kind": "chow", "tiles": ["F1", "F2", "F3"]}]}, "honors"),
        ({"self_draw": "false"}, "self_draw: expected `bool"),
        ({"seat": 4}, "seat: expected `int` <= 3"),
        ({"seat": "up"}, "not a wind"),
        ({"flowers": 1.5}, "flowers: expected `int"),
        ({"flowers": 9}, "0 to 8"),
    ],
)
def test_a_wrong_field_is_named(changes, cause):
    with pytest.raises(McrError, match=cause):
        Hand.from_json(OBJECT | changes)


def test_only_an_object_is_an_object():
    with pytest.raises(McrError, match="expected `object`, got `array`"):
        Hand.from_json(["W1", "W1"])
