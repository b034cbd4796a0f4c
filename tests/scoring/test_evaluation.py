"""What an evaluation says, what the scorer refuses, and who pays."""

import copy
import pickle

import pytest

from mahjong_core.tiles import Wind
from mcr_rulepack.errors import ContextError, HandError
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import BOTZONE, GREEN_BOOK, Evaluation, Fan, Profile, score, settle

STRAIGHT = "[123s]456789s234mNN"  # 18 points on a discard.
CHEAP = "[234m][888p]345pNN46s5s"  # 7 points.


def scored(text):
    return score(Hand.parse(text))


def test_a_hand_that_is_no_winning_shape_scores_nothing_even_with_flowers():
    result = scored("[123s]456789s235mNN|EE0000|4")
    assert (result.winning_shape, result.legal_win) == (False, False)
    assert (result.total, result.qualifying, result.fans) == (0, 0, {})
    assert result.awards == result.reading == ()


@pytest.mark.parametrize(
    "text", ["11m22p33sEE[123m][456m]", "[123m]1122m3344p55s6s", "147m258p36sESWNCC"]
)
def test_pairs_and_singles_that_only_look_complete_are_no_shape(text):
    assert not scored(text).winning_shape


def test_flowers_count_in_the_total_but_not_towards_the_minimum():
    result = scored(CHEAP + "|EE0000|5")
    assert (result.winning_shape, result.legal_win) == (True, False)
    assert (result.qualifying, result.total, result.fans["flower_tiles"]) == (7, 12, 5)


def test_eight_points_are_a_legal_win():
    result = scored(CHEAP + "|EE1000")
    assert (result.qualifying, result.legal_win) == (8, True)


@pytest.mark.parametrize(
    ("text", "error", "code", "cause"),
    [
        ("[123s]456789s234mN", HandError, "tile_count", "has 13"),
        ("456789s234mNN", HandError, "tile_count", "has 11"),
        (STRAIGHT + "|EE0100", ContextError, "not_last_of_kind", "conceals another"),
        (STRAIGHT + "|EE1001", ContextError, "no_kong", "has none"),
        (STRAIGHT + "|EE0001", ContextError, "cannot_rob", "holds another N"),
        ("[456s][888p]345pNN46s5s|EE0001", ContextError, "cannot_rob", "holds another 5s"),
        (CHEAP + "|EE0011", ContextError, "cannot_rob", "last tile of the wall"),
    ],
)
def test_what_cannot_happen_is_refused_with_its_cause(text, error, code, cause):
    hand = Hand.parse(text)
    with pytest.raises(error, match=cause) as refusal:
        score(hand)
    assert refusal.value.code == code


def test_text_in_place_of_a_hand_or_profile_is_pointed_to_the_real_thing():
    with pytest.raises(TypeError, match=r"Hand\.parse"):
        score(STRAIGHT)
    with pytest.raises(TypeError, match="PROFILES"):
        score(Hand.parse(STRAIGHT), "botzone")


def test_only_the_scorer_issues_evaluations():
    with pytest.raises(TypeError, match="only by score"):
        Evaluation()
    with pytest.raises(TypeError, match="subclassed"):
        type("Forged", (Evaluation,), {})
    with pytest.raises(TypeError, match="needs an Evaluation"):
        settle(object(), Wind.SOUTH)


def test_evaluations_and_profiles_are_immutable():
    result = scored(STRAIGHT)
    for target, name in ((result, "total"), (result, "hand"), (GREEN_BOOK, "kongs_add_up")):
        with pytest.raises(AttributeError):
            setattr(target, name, 88)
        with pytest.raises(AttributeError):
            delattr(target, name)
    result.fans.clear()
    assert result.fans["pure_straight"] == 1


@pytest.mark.parametrize("profile", [GREEN_BOOK, BOTZONE])
def test_a_copy_of_an_evaluation_is_equal_and_keeps_its_profile(profile):
    result = score(Hand.parse(STRAIGHT), profile)
    for twin in (copy.copy(result), copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
        assert (twin, hash(twin), twin.total) == (result, hash(result), 18)
        assert twin.profile is profile
    assert result != scored(CHEAP)


def test_a_profile_is_data():
    house = Profile(
        "house", {Fan.PURE_STRAIGHT: 20}, {Fan.PURE_STRAIGHT: (Fan.SINGLE_WAIT,)}, True, True
    )
    for profile in (house, copy.deepcopy(house)):
        assert score(Hand.parse(STRAIGHT), profile).total == 21


def test_settlement_pays_for_the_hand_and_not_for_tampered_points():
    result = scored(STRAIGHT)
    object.__setattr__(result, "_sheet", scored("19m19p19sESWNCFPP")._sheet)
    assert settle(result, Wind.SOUTH) == (42, -26, -8, -8)


def test_the_discarder_pays_the_points_and_everyone_pays_eight():
    assert settle(scored(STRAIGHT + "|EW0000|2"), Wind.NORTH) == (-8, -8, 44, -28)


def test_everyone_pays_the_points_of_a_self_draw():
    assert settle(scored(STRAIGHT + "|ES1000"), None) == (-27, 81, -27, -27)


@pytest.mark.parametrize(
    ("text", "discarder", "code"),
    [
        (CHEAP + "|EE0000|8", Wind.SOUTH, "below_minimum"),
        ("[123s]456789s235mNN", Wind.SOUTH, "not_a_win"),
        (STRAIGHT, None, "bad_discarder"),
        (STRAIGHT, Wind.EAST, "bad_discarder"),
        (STRAIGHT, 4, "bad_discarder"),
        (STRAIGHT + "|EE1000", Wind.SOUTH, "bad_discarder"),
    ],
)
def test_settlement_refuses_an_illegal_win_or_the_wrong_discarder(text, discarder, code):
    with pytest.raises((HandError, ContextError)) as refusal:
        settle(scored(text), discarder)
    assert refusal.value.code == code
