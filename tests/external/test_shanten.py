"""Riichi shanten of hands that other calculators publish."""

import gzip
import json

from mcr_rulepack.analysis import shanten, shanten_by_form
from mcr_rulepack.hand import Hand


def test_shanten_calculators_hands(data):
    lines = (data / "shanten/shanten-calculator.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 34
    for case in map(json.loads, lines):
        assert shanten(Hand.parse(case["hand"]), "riichi") == case["riichi"], case


def test_majiang_cores_hands_by_form(data):
    with gzip.open(data / "shanten/majiang-core.jsonl.gz", "rt", encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines]
    assert len(cases) == 10_000
    for case in cases:
        hand = Hand.parse(case.pop("hand"))
        assert shanten_by_form(hand, "riichi") | {"riichi": shanten(hand, "riichi")} == case, hand
