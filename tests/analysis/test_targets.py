"""The plain enumeration of sets and a pair."""

import random
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from mahjong_core.counts import count_of, pack_counts, unpack_counts
from mcr_rulepack.analysis import Target, regular_shanten, regular_targets, unseen_counts
from mcr_rulepack.hand import Hand
from tests.analysis import hands

SETS = sorted(hands.PUNGS + hands.CHOWS, key=lambda meld: (meld.tile, -meld.kind))


def every_target(hand, within, available):
    held = Counter(hand.concealed)
    for sets in combinations_with_replacement(SETS, len(hand.concealed) // 3):
        tiles = [tile for meld in sets for tile in meld.tiles]
        if (Counter(tiles) - held).total() > within:
            continue
        for pair in range(34):
            target = Counter([*tiles, pair, pair])
            needs, surplus = target - held, held - target
            if needs.total() <= within and all(
                n <= count_of(available, t) for t, n in needs.items()
            ):
                packed = pack_counts(needs.elements()), pack_counts(surplus.elements())
                yield Target(needs.total(), *packed, sets, pair)


@pytest.mark.parametrize("size", [1, 2, 4, 5, 7, 8, pytest.param(11, marks=pytest.mark.slow)])
def test_every_target_within_the_distance_is_listed_once(size):
    rng = random.Random(size)
    hand = hands.dealt(rng, size)
    available = pack_counts(t for t in unpack_counts(unseen_counts(hand)) if rng.random() < 0.8)
    within = regular_shanten(hand.counts) + 3
    found = regular_targets(hand.counts, within, available)
    assert found
    assert sorted(found) == sorted(every_target(hand, within, available))
    assert found == sorted(found, key=lambda target: target.distance)


def test_the_nearest_target_is_one_tile_beyond_the_shanten():
    rng = random.Random(2)
    for _ in range(100):
        counts = hands.dealt(rng, rng.choice([13, 14])).counts
        distance = regular_shanten(counts) + 1
        assert regular_targets(counts, distance - 1) == []
        assert regular_targets(counts, distance, steps=2000)[0].distance == distance


def test_sets_with_no_held_tile_can_be_left_out():
    hand = Hand.parse("123m456p78sEECFP")
    every = regular_targets(hand.counts, 4)
    started = [t for t in every if all(set(meld.tiles) & set(hand.concealed) for meld in t.sets)]
    assert regular_targets(hand.counts, 4, empty_sets=False) == started != every


def test_a_cap_on_steps_cuts_the_list_short():
    counts = Hand.parse("123m456p78sEECFP").counts
    capped = regular_targets(counts, 5, steps=300)
    assert 0 < len(capped) <= 300
    assert capped == regular_targets(counts, 5)[: len(capped)]
