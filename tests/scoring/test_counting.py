"""The counting principles, the rulings on which the profiles differ, and who earned what."""

from itertools import combinations_with_replacement, islice

import pytest

from benchmarks.winning_hands import rich
from mahjong_core.counts import ONE
from mahjong_core.tiles import SHORT_NAMES
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import BOTZONE, GREEN_BOOK, Fan, qualifying_points, score
from mcr_rulepack.scoring.combinations import matches
from mcr_rulepack.scoring.groups import CHOWS
from tests.scoring.cases import numbers

AGREED = {
    "four chows make at most three fans": ("[123m][789m]123789pNN", "55 70x2 72 75 79"),
    "three chows make at most two fans": ("[234m][234m]234p888sNN", "69 70 79"),
    "the fourth chow joins a straight once": ("[123m][456m]789m123mNN", "28 50 69 79"),
    "the fourth pung joins three once": ("[333m][444m][555m]333pNN", "24 49 65 75 79"),
    "terminal chows need their pair of fives": ("[123s][789s]12378944s", "22 63 69x2 72"),
    "the best reading is taken": ("11223344556677p", "6"),
    "a wait for seven pairs spoils a wait fan": ("11112222335mNN4m", "50 62 64x2 66 73"),
    "one pung can be both winds": ("[EEE][234m]567pNN678s", "60 61"),
    "a discard opens the pung it completes": ("[234m]333pNN77788s8s", "66"),
    "unless it also fits a chow": ("[234m]333pNN66678s6s", "64 66"),
    "a closed wait comes before a single wait": ("[234m][888p]NNN5667s6s", "73 78"),
    "an edge wait comes before a single wait": ("[234m][888p]NNN1233s3s", "73 77"),
    "seven pairs beats cheap chows": ("223344m556677pNN", "19 75"),
    "but four chows alike beat seven pairs": ("222233334444mNN", "14 50 62 79"),
    "a kong is no tile hog": ("[2222m,1][345m]678pNN456s", "74"),
    "three melded copies make a last tile": ("[666s][234m]567pNN45s6s", "58 64"),
    "a whole knit counts as three chows": ("[234m]147s258m369p99p", "35 63 79"),
    "a knit among singles still scores": ("147m258p369sESWNC", "34 35"),
    "flowers do not spoil a chicken hand": ("[234m][666p]345s78pNN9p|EE0000|3", "43 81x3"),
    "a fifth copy spoils a wait": ("[1111m,1][456s][888p]23mNN4m", "73 74"),
}

DIFFERING = {
    "two concealed kongs": ("[3333m][8888s]23456pWW7p", "48 62 71", 11, "48 62 71", 9),
    "mixed kongs": ("[3333m,1][8888s]23456pWW7p", "82 71", 7, "82 71", 6),
    "fully concealed": ("2255m3388p4477sNN|EE1000", "19 56", 28, "19 80", 25),
    "all green": ("[234s][888s]23466sFF6s", "3 50 69", 95, "3 69", 89),
    "nine gates": ("1112345678999m2m", "4 66 71", 91, "4 66 71 73", 92),
    "all terminals": ("[111m][999p][111s]99m11p9m", "8 65x2", 68, "8", 64),
    "many kongs": ("[3333m,1][8888s][5555p]23pWW4p", "17 48", 40, "17 66", 34),
    "pairs with a hog": ("1199m1199p119999s", "8 19", 88, "8 19 64", 90),
}


@pytest.mark.parametrize(("text", "expected"), AGREED.values(), ids=AGREED)
def test_both_profiles_count_by_the_principles(text, expected):
    hand = Hand.parse(text)
    assert numbers(score(hand, GREEN_BOOK)) == numbers(score(hand, BOTZONE)) == expected


@pytest.mark.parametrize("case", DIFFERING.values(), ids=DIFFERING)
def test_the_profiles_differ_as_documented(case):
    hand = Hand.parse(case[0])
    green, botzone = score(hand, GREEN_BOOK), score(hand, BOTZONE)
    assert (numbers(green), green.total, numbers(botzone), botzone.total) == case[1:]


def test_the_profiles_differ_only_where_a_ruling_applies():
    # Each ruling hangs on one of these: the kongs, or a fan with an exclusion of its own.
    rulings = {3, 4, 5, 8, 17, 48, 82}
    always_concealed = {6, 7, 12, 19, 20, 34}
    differing = 0
    for call in islice(rich(12), 3000):
        hand = call._replace(last_of_kind=False, kong=False).won()
        green, botzone = score(hand, GREEN_BOOK), score(hand, BOTZONE)
        if (green.total, green.fans) != (botzone.total, botzone.fans):
            differing += 1
            causes = rulings | always_concealed if call.self_draw else rulings
            assert causes & {award.fan for award in green.awards}, hand
    assert differing > 100


def test_every_fan_among_four_chows_brings_in_a_new_set():
    for chows in combinations_with_replacement(CHOWS.values(), 4):
        if len(set(chows)) < 4:
            continue  # Equal chows are one object, so these sets could not be told apart.
        joined = [{chow} for chow in chows]
        for _, sets in matches(chows):
            touched = [part for part in joined if part & set(sets)]
            assert len(touched) == len(sets)
            joined = [part for part in joined if part not in touched] + [set().union(*touched)]


@pytest.mark.parametrize(
    ("text", "fan", "sets"),
    [
        ("[123s]456789s234mNN", Fan.PURE_STRAIGHT, "1s2s3s 4s5s6s 7s8s9s"),
        ("[123m][789m]123789pNN", Fan.MIXED_DOUBLE_CHOW, "1m2m3m 1p2p3p 7m8m9m 7p8p9p"),
        ("[CCC]FFF678m234sPP", Fan.LITTLE_THREE_DRAGONS, "CCC FFF PP"),
        ("[SSS][WWW]999m345p88m|SE0000", Fan.PREVALENT_WIND, "SSS"),
        ("[SSS][WWW]999m345p88m|SE0000", Fan.PUNG_OF_TERMINALS_OR_HONORS, "WWW 9m9m9m"),
        ("[2222m]333pNN77788s8s", Fan.THREE_CONCEALED_PUNGS, "2m2m2m2m 7s7s7s 3p3p3p"),
        ("[2222m,1][5555p][7777s,3]678mNN", Fan.CONCEALED_KONG, "5p5p5p5p"),
        ("[234m][222m]345pNN456s", Fan.TILE_HOG, "2m3m4m 2m2m2m"),
        ("[234m][888p]345pNN46s5s", Fan.CLOSED_WAIT, "4s5s6s"),
        ("[234m]147s258m369pNN", Fan.KNITTED_STRAIGHT, "2m5m8m 1s4s7s 3p6p9p"),
        ("[234m][888p]345p77m456s", Fan.ALL_SIMPLES, "2m3m4m 8p8p8p 7m7m 4s5s6s 3p4p5p"),
        ("[234m][888p]345pNN456s|EE1000", Fan.SELF_DRAWN, ""),
    ],
)
def test_an_award_names_the_sets_that_earned_it(text, fan, sets):
    [award] = [award for award in score(Hand.parse(text)).awards if award.fan is fan]
    assert " ".join("".join(SHORT_NAMES[tile] for tile in tiles) for tiles in award.sets) == sets


def test_awards_reading_and_quick_points_agree_with_the_total():
    for call in islice(rich(13), 1500):
        hand = call._replace(last_of_kind=False, kong=False).won()
        scored, tile = score(hand), hand.concealed[-1]
        held = [*hand.concealed, *(tile for meld in hand.melds for tile in meld.tiles)]
        assert sorted(tile for group in scored.reading for tile in group) == sorted(held)
        assert sum(award.points for award in scored.awards) == scored.total
        assert {award.fan.id: award.count for award in scored.awards} == scored.fans
        for award in scored.awards:
            assert set(award.sets) <= set(scored.reading)
            assert bool(award.sets) != (award.fan in (44, 45, 46, 47, 56, 58, 62, 80, 81))
        waiting = hand.counts - ONE[tile]
        points = qualifying_points(waiting, hand.melds, tile, hand.context, GREEN_BOOK)
        assert points == scored.qualifying == scored.total - call.flowers


def test_quick_points_ignore_a_flag_that_cannot_be():
    hand = Hand.parse("[123s]456789s234mNN|EE1101")
    tile = hand.concealed[-1]
    points = qualifying_points(hand.counts - ONE[tile], hand.melds, tile, hand.context, GREEN_BOOK)
    assert points == score(hand.with_context(last_of_kind=False, kong=False)).qualifying
