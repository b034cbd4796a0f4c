"""Winning tiles against a slow search, and waits with their totals."""

from collections import Counter
from itertools import combinations_with_replacement, islice
from random import Random

import pytest

from benchmarks.winning_hands import rich
from mahjong_core.counts import pack_counts
from mahjong_core.tiles import BY_CODE, FIRST_WIND, KINDS, KNITS, ORPHANS, SHORT_NAMES
from mcr_rulepack.errors import HandError
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import BOTZONE, score, waits, winning_tiles


def without(tiles, some):
    rest = list(tiles)
    for tile in some:
        if tile not in rest:
            return None
        rest.remove(tile)
    return rest


def is_sets_and_pair(tiles):
    if not tiles:
        return tiles is not None
    low = tiles[0]
    groups = [[low] * 3]
    if len(tiles) % 3 == 2:
        groups.append([low] * 2)
    if low < FIRST_WIND and low % 9 < 7:
        groups.append([low, low + 1, low + 2])
    return any(is_sets_and_pair(without(tiles, group)) for group in groups)


def is_complete(tiles):
    kinds = set(tiles)
    if len(tiles) == 14 and (tiles[::2] == tiles[1::2] or kinds == set(ORPHANS)):
        return True
    suited = {tile for tile in kinds if tile < FIRST_WIND}
    if len(kinds) == 14 and any(suited <= set(knit) for knit in KNITS):
        return True
    knits = [knit for knit in KNITS if kinds.issuperset(knit)]
    return any(is_sets_and_pair(without(tiles, knit)) for knit in [(), *knits])


def assert_waits_are_found(tiles):
    expected = sum(1 << tile for tile in range(KINDS) if is_complete(sorted([*tiles, tile])))
    assert winning_tiles(pack_counts(tiles)) == expected, [SHORT_NAMES[tile] for tile in tiles]
    return expected


def one_suit_hands(size):
    hands = combinations_with_replacement(range(9, 18), size)
    return [tiles for tiles in hands if max(Counter(tiles).values()) <= 4]


def test_winning_tiles_of_ready_and_nearly_ready_hands_match_a_slow_search():
    random = Random(1)
    ready = 0
    for call in islice(rich(21), 800):
        tiles = [BY_CODE[code] for code in call.hand]
        assert assert_waits_are_found(tiles)
        tiles[0] = random.choice([tile for tile in range(KINDS) if tiles.count(tile) < 4])
        ready += bool(assert_waits_are_found(tiles))
    assert 50 < ready < 750


def test_winning_tiles_of_every_short_one_suit_hand_match_a_slow_search():
    for tiles in one_suit_hands(1) + one_suit_hands(4) + one_suit_hands(7)[::7]:
        assert_waits_are_found(tiles)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "step"), [(7, 1), (10, 5), (13, 11)])
def test_winning_tiles_of_long_one_suit_hands_match_a_slow_search(size, step):
    for tiles in one_suit_hands(size)[::step]:
        assert_waits_are_found(tiles)


def shown(listed):
    return [(SHORT_NAMES[wait.tile], wait.discard, wait.self_draw) for wait in listed]


@pytest.mark.parametrize(
    ("text", "legal", "short"),
    [
        ("[123s]45678s234mNN", [("9s", 17, 18)], [("3s", 2, 3), ("6s", 2, 3)]),
        ("[234m][888p]345pNN46s", [("5s", 7, 8)], []),
        ("[234m][888p]345pNN46s|EE1000|2", [("5s", 9, 10)], []),
        ("[234m][666p]345s78pNN", [("9p", 8, 1)], [("6p", 6, 7)]),
        ("[123m][888p]345pNN46s|EE0000|8", [], [("5s", 9, 10)]),
        ("[1111m,1][456s][888p]23mNN", [], [("4m", 2, 3)]),
        ("[234m][8888p,1]345pNN46s|EE0011", [("5s", 16, 24)], []),
        ("147m258p369sEESW", [], []),
    ],
)
def test_waits_list_both_totals_and_keep_those_below_the_minimum_apart(text, legal, short):
    found = waits(Hand.parse(text))
    assert (shown(found.waits), shown(found.below_minimum)) == (legal, short)


def test_each_wait_has_the_totals_that_scoring_its_tile_gives():
    for call in islice(rich(22), 400):
        hand = call._replace(last_of_kind=False, kong=False).waiting()
        found = waits(hand, BOTZONE)
        assert BY_CODE[call.win] in [wait.tile for wait in found.waits + found.below_minimum]
        for wait in found.waits + found.below_minimum:
            won = Hand((*hand.concealed, wait.tile), hand.melds, hand.context)
            ways = [score(won.with_context(self_draw=drawn), BOTZONE) for drawn in (False, True)]
            assert [way.total for way in ways] == [wait.discard, wait.self_draw]
            assert any(way.legal_win for way in ways) == (wait in found.waits)


def test_waits_need_thirteen_tiles():
    with pytest.raises(HandError, match="need 13 tiles; this hand has 14"):
        waits(Hand.parse("[123s]456789s234mNN"))
