"""The scorer against outside lists of fans, rulings and reported hands."""

import json
from collections import Counter

import pytest

from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import PROFILES, Fan, score

each_profile = pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_fans_have_their_published_numbers_names_and_points(data):
    ours = [
        {
            "number": fan.value,
            "id": fan.id,
            "zh": fan.chinese,
            "points": {name: profile.points(fan) for name, profile in PROFILES.items()},
        }
        for fan in Fan
    ]
    assert ours == json.loads((data / "scoring/fans.json").read_text(encoding="utf-8"))


@each_profile
def test_every_settled_ruling_holds(data, profile):
    cases = [c for c in read_lines(data / "scoring/rulings.jsonl") if profile.id in c["expect"]]
    assert len(cases) >= 76
    for case in cases:
        scored = score(Hand.from_json(case), profile)
        expected = case["expect"][profile.id]
        assert (scored.total, scored.fans) == (expected["total"], expected["fans"]), case["id"]


@each_profile
def test_hands_that_other_scorers_got_wrong_score_right(data, profile):
    cases = read_lines(data / "scoring/reported.jsonl")
    assert cases
    for case in cases:
        assert score(Hand.parse(case["text"]), profile).total == case["total"], case["why"]


def test_every_example_of_the_1998_book_has_its_fans(data):
    cases = read_lines(data / "scoring/rulebook-1998.jsonl")
    assert len(cases) == 92
    for case in cases:
        fans = score(Hand.parse(case["hand"]), PROFILES["botzone"]).fans
        # The book names a fan once, however often the hand has it.
        assert Counter(case["fans"]) <= Counter(fans), case["section"]
        assert fans.keys().isdisjoint(case["not_fans"]), case["section"]
