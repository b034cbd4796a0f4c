"""Each of the 81 fans: a hand that scores it, one that just misses it, and what it excludes."""

from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from benchmarks.winning_hands import rich
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import ALL_FANS, PROFILES, Combination, Fan, score
from tests.scoring.cases import CASES, EXCLUDED, EXCLUDED_IN, NOT_FROM_THE_SAME_SETS, numbers
from tests.scoring.fan_table import page

each_fan = pytest.mark.parametrize("fan", ALL_FANS, ids=lambda fan: fan.id)
each_profile = pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)


def tiles_of(hand):
    return Counter([*hand.concealed, *(tile for meld in hand.melds for tile in meld.tiles)])


def excluded(fan, profile):
    return {*EXCLUDED.get(fan, ()), *EXCLUDED_IN[profile.id].get(fan, ())}


def test_there_are_81_fans_and_the_mixed_kongs_are_not_one():
    assert [fan.value for fan in Fan] == list(range(1, 82))
    assert set(ALL_FANS) - set(Fan) == {Combination.CONCEALED_AND_MELDED_KONG}


def test_names_are_unique_and_read_well():
    for attribute in ("id", "english", "chinese", "description"):
        assert len({getattr(fan, attribute) for fan in ALL_FANS}) == 82
    assert Fan.ROBBING_THE_KONG.english == "Robbing the Kong"
    assert Fan.THREE_SUITED_TERMINAL_CHOWS.english == "Three-Suited Terminal Chows"


@each_fan
def test_the_example_scores_the_fan_and_nothing_that_it_excludes(fan):
    case = CASES[fan]
    for profile in PROFILES.values():
        scored = score(Hand.parse(fan.example), profile)
        expected = case.botzone if profile.id == "botzone" and case.botzone else case.example_scores
        assert numbers(scored) == expected
        awards = {award.fan: award for award in scored.awards}
        assert awards[fan].points == profile.points(fan) * awards[fan].count
        assert set(profile.excludes(fan)) == excluded(fan, profile)
        assert not excluded(fan, profile) & set(awards)


@each_fan
def test_the_near_miss_is_a_winning_shape_without_the_fan(fan):
    hand = Hand.parse(CASES[fan].near_miss)
    for profile in PROFILES.values():
        scored = score(hand, profile)
        assert scored.winning_shape
        assert fan.id not in scored.fans
    # The shapes without sets have no neighbours that win.
    reach = 6 if fan in (7, 19, 34, 35) else 3
    assert (tiles_of(hand) - tiles_of(Hand.parse(fan.example))).total() <= reach


@each_profile
def test_no_hand_scores_a_fan_beside_one_that_excludes_it(profile):
    seen = set()
    for call in islice(rich(11), 4000):
        scored = score(call._replace(last_of_kind=False, kong=False).won(), profile)
        awards = {award.fan: award for award in scored.awards}
        seen.update(awards)
        for fan, award in awards.items():
            assert not excluded(fan, profile) & set(awards), scored.hand
            for lesser in set(NOT_FROM_THE_SAME_SETS.get(fan, ())) & set(awards):
                # The lesser fan must bring in a set that the greater one did not use.
                groups = Counter(scored.reading) - Counter(award.sets)
                assert set(awards[lesser].sets) & set(groups), scored.hand
    assert len(seen) >= 75


def test_the_table_of_fans_in_the_docs_is_current():
    published = Path(__file__).parents[2] / "docs/fans.md"
    assert published.read_text(encoding="utf-8") == page(), "python -m tests.scoring.fan_table"
