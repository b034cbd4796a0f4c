"""The six shanten functions, beside PyMahjongGB's."""

import random

import pytest

from mahjong_core.melds import MeldKind
from mahjong_core.tiles import CODES
from mcr_rulepack import mahjonggb
from mcr_rulepack.analysis import shanten
from mcr_rulepack.hand import Hand
from tests.analysis import hands

FORMS = {
    "RegularShanten": (1, 4, 7, 10, 13),
    "SevenPairsShanten": (13,),
    "ThirteenOrphansShanten": (13,),
    "HonorsAndKnittedTilesShanten": (13,),
    "KnittedStraightShanten": (10, 13),
}
HAND = ("W1", "W2", "W3", "T4", "T5", "T7", "B1", "B1", "B9", "F1", "F1", "J3", "J2")


@pytest.fixture(scope="module")
def peer():
    return pytest.importorskip("MahjongGB")


def codes(hand):
    return tuple(CODES[tile] for tile in hand.concealed)


def packs(hand):
    names = {MeldKind.CHOW: "CHI", MeldKind.PUNG: "PENG"}
    return tuple(
        (names.get(meld.kind, "GANG"), CODES[meld.tiles[1]], int(meld.exposed))
        for meld in hand.melds
    )


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except TypeError as error:
        return str(error)


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("number", [1000, pytest.param(10_000, marks=pytest.mark.slow)])
def test_each_form_agrees_outside_fifth_copy_cases(peer, name, number):
    rng = random.Random(number)
    for _ in range(number):
        hand = codes(hands.dealt(rng, rng.choice(FORMS[name])))
        if max(map(hand.count, hand)) < 4 or name not in (
            "RegularShanten",
            "KnittedStraightShanten",
        ):
            assert getattr(mahjonggb, name)(hand=hand) == getattr(peer, name)(hand=hand), hand


def test_the_shanten_over_all_forms_agrees_outside_fifth_copy_cases(peer):
    rng = random.Random(1)
    for melds in [0, 0, 0, 1, 1, 2, 3, 4] * 250:
        hand = hands.near(rng, melds, rng.randrange(14))
        hand = Hand(hand.concealed[: 13 - 3 * melds], hand.melds)
        ours = mahjonggb.MahjongShanten(pack=packs(hand), hand=codes(hand))
        assert ours == shanten(hand)
        tiles = [*hand.concealed, *(tile for meld in hand.melds for tile in meld.tiles)]
        if max(map(tiles.count, tiles)) < 4:
            assert ours == peer.MahjongShanten(packs(hand), codes(hand)), hand


def test_no_hand_counts_on_a_fifth_copy():
    hand = codes(Hand.parse("123456789m1111p"))
    number, useful = mahjonggb.RegularShanten(hand)
    assert number == mahjonggb.MahjongShanten((), hand) == 1
    assert "B1" not in useful
    melded = Hand.parse("12mEE[3333m][111m][222m]")
    assert mahjonggb.MahjongShanten(packs(melded), codes(melded)) == 2


@pytest.mark.parametrize(
    "hand",
    [
        *(HAND[:size] for size in range(13)),
        (*HAND, "W1"),
        HAND * 100,
        list(HAND),
        None,
        *((*HAND[:12], wrong) for wrong in ("X1", "w1", "H1", "W1x", 1, None, [])),
    ],
    ids=lambda hand: str(hand)[-20:],
)
def test_wrong_hands_get_the_same_errors(peer, hand):
    if isinstance(hand, tuple) and len(hand) > 14:  # more than the peer can safely be given
        assert outcome(mahjonggb.RegularShanten, hand) == "ERROR_INVALID_HAND"
        return
    for name in FORMS:
        assert outcome(getattr(mahjonggb, name), hand) == outcome(getattr(peer, name), hand)
    assert outcome(mahjonggb.MahjongShanten, (), hand) == outcome(peer.MahjongShanten, (), hand)


@pytest.mark.parametrize(
    "pack", [[], None, (["PENG", "W9", 1],), (("PENG", "W9", 9),), (("PON", "W9", 1),)], ids=str
)
def test_wrong_packs_get_the_same_errors(peer, pack):
    expected = outcome(peer.MahjongShanten, pack, HAND[:10])
    assert outcome(mahjonggb.MahjongShanten, pack, HAND[:10]) == expected
    assert isinstance(expected, str)


def test_impossible_hands_are_refused():
    for copies in (5, 8, 13):
        with pytest.raises(TypeError, match="more than four J3"):
            mahjonggb.RegularShanten(("J3",) * copies + HAND[: 13 - copies])
    with pytest.raises(TypeError, match="more than four B1"):
        mahjonggb.MahjongShanten((("PENG", "B1", 1),), HAND[:10])
    with pytest.raises(TypeError, match="ERROR_INVALID_HAND_OR_PACK"):
        mahjonggb.MahjongShanten((("PENG", "W9", 1),), HAND)
