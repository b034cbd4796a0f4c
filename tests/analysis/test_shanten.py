"""Shanten and useful tiles, against their definition and against the `mahjong` package."""

import random

import pytest

from mahjong_core.counts import count_of
from mcr_rulepack import analysis
from mcr_rulepack.errors import HandError, McrError
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import parse_tiles
from tests.analysis import hands, reference


def check(hand):
    for rules in ("mcr", "riichi"):
        forms = reference.forms(hand, rules)
        distance, useful = reference.nearest(forms.values())
        by_form = {name: form[0] - 1 for name, form in forms.items()}
        assert analysis.shanten_by_form(hand, rules) == by_form, hand
        assert analysis.shanten(hand, rules) == distance - 1, hand
        fast = (
            analysis.mcr_useful(hand.counts, hand.melds)
            if rules == "mcr"
            else analysis.riichi_useful(hand.counts)
        )
        assert fast == (distance - 1, sum(1 << tile for tile in useful)), hand
    assert analysis.regular_shanten(hand.counts) == by_form["regular"], hand


@pytest.mark.parametrize(
    ("text", "mcr", "riichi"),
    [
        ("123456789m234p55s", -1, -1),
        ("123456789m1111p", 1, 1),
        ("12mEE[3333m][111m][222m]", 2, 0),
        ("1111m2255p3377sE", 0, 2),
        ("19m19p19sESWNCFP", 0, 0),
        ("147m258p369sESWN", 0, 6),
        ("147m258p369sE[CCC]", 0, 6),
        ("E[EEE][123m][456m][789m]", 1, 0),
        ("5p", 0, 0),
        ("55p", -1, -1),
    ],
)
def test_known_hands(text, mcr, riichi):
    hand = Hand.parse(text)
    assert (analysis.shanten(hand), analysis.shanten(hand, "riichi")) == (mcr, riichi)


def test_a_kong_of_a_knitted_tile_rules_out_that_knit():
    hand = Hand.parse("47m258p369sEE[1111m]")
    assert analysis.shanten_by_form(hand)["knitted_straight"] == 5


@pytest.mark.parametrize("number", [1, pytest.param(8, marks=pytest.mark.slow)])
def test_hands_of_every_size_agree_with_the_definition(number):
    rng = random.Random(number)
    for size in [1, 2, 4, 5, 7, 8, 10, 11, 13, 13, 14] * number:
        check(hands.dealt(rng, size))


@pytest.mark.parametrize("number", [3, pytest.param(30, marks=pytest.mark.slow)])
def test_hands_dense_in_four_alike_never_count_on_a_fifth_copy(number):
    rng = random.Random(number)
    for melds in [0, 1, 1, 2, 2, 3, 3, 4] * number:
        check(hands.dense(rng, melds))


def test_a_tile_is_useful_exactly_when_drawing_it_lowers_the_shanten():
    rng = random.Random(3)
    for melds in [0, 1, 2, 3] * 25:
        hand = hands.dense(rng, melds) if melds else hands.dealt(rng, 13)
        hand = Hand(hand.concealed[: 13 - 3 * melds], hand.melds)
        unseen = analysis.unseen_counts(hand)
        lowering = {
            tile: count_of(unseen, tile)
            for tile in range(34)
            if count_of(unseen, tile)
            and analysis.shanten(Hand([*hand.concealed, tile], hand.melds)) < analysis.shanten(hand)
        }
        assert analysis.useful_tiles(hand) == lowering, hand


def test_riichi_shanten_agrees_with_the_mahjong_package():
    peer = pytest.importorskip("mahjong.shanten").Shanten
    rng = random.Random(4)
    for size in [13, 14, 13, 14, 1, 2, 4, 5, 7, 8, 10, 11] * 250:
        hand = hands.dealt(rng, size)
        copies = [hand.concealed.count(tile) for tile in range(34)]
        expected = peer.calculate_shanten(copies)
        assert analysis.shanten(hand, "riichi") == expected, hand
        assert analysis.riichi_shanten_of_ids([4 * tile for tile in hand.concealed]) == expected


@pytest.mark.parametrize(
    ("ids", "code"),
    [
        ([], "tile_count"),
        *[([last] * 8, "five_copies") for last in (35, 71, 107, 135)],
        ([0, 1, 2], "tile_count"),
        (range(16), "tile_count"),
        ([-1], "bad_tile"),
        ([136], "bad_tile"),
        ([0, 1, 2, 3, 3], "five_copies"),
        ([71] * 8, "five_copies"),
        ([135] * 14, "five_copies"),
    ],
)
def test_impossible_tile_ids_are_refused(ids, code):
    with pytest.raises(HandError) as refusal:
        analysis.riichi_shanten_of_ids(ids)
    assert refusal.value.code == code


def test_seen_tiles_lower_the_unseen_numbers_but_not_the_shanten():
    hand = Hand.parse("123456789m23p55s")
    one, four = parse_tiles("14p")
    assert analysis.useful_tiles(hand, seen=parse_tiles("1111p4p")) == {one: 0, four: 3}


def test_a_fifth_copy_among_the_seen_tiles_is_refused():
    with pytest.raises(HandError, match="5 copies of 5s"):
        analysis.useful_tiles(Hand.parse("123456789m23p55s"), seen=parse_tiles("555s"))


def test_discards_come_by_shanten_then_by_unseen_tiles():
    table = analysis.discards(Hand.parse("123456789m235p55s"))
    two, five = parse_tiles("25p")
    assert [(row.tile, row.shanten, row.unseen) for row in table[:2]] == [(five, 0, 8), (two, 0, 4)]
    assert [row.shanten for row in table[2:]] == [1] * 11


def test_a_discarded_tile_is_not_counted_as_unseen():
    (east,) = parse_tiles("E")
    table = analysis.discards(Hand.parse("123456789m234pEE"))
    assert next(row for row in table if row.tile == east).useful == {east: 2}


def test_each_size_of_hand_has_its_own_question():
    with pytest.raises(HandError, match="a tile to discard"):
        analysis.useful_tiles(Hand.parse("12m"))
    with pytest.raises(HandError, match="no tile to discard"):
        analysis.discards(Hand.parse("1m"))


def test_unknown_rules_are_refused():
    with pytest.raises(McrError, match="'sichuan'"):
        analysis.shanten(Hand.parse("1m"), "sichuan")


@pytest.mark.parametrize(
    "function", ["shanten", "shanten_by_form", "useful_tiles", "discards", "routes"]
)
def test_text_in_place_of_a_hand_is_explained(function):
    with pytest.raises(TypeError, match=r"Hand\.parse"):
        getattr(analysis, function)("123456789m234p5s")
