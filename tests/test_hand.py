"""A hand is a value: possible by construction, comparable, and written so that it reads back."""

import json
import pickle
import random

import pytest

from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import KINDS, Wind
from mcr_rulepack.context import Context
from mcr_rulepack.errors import ContextError, HandError
from mcr_rulepack.hand import Hand


def random_hands(count):
    rng = random.Random(3)
    while count:
        sets = rng.randrange(5)
        melds = [
            Meld(rng.choice(list(MeldKind)), rng.randrange(KINDS))
            for _ in range(rng.randint(0, sets))
        ]
        concealed = rng.choices(range(KINDS), k=3 * (sets - len(melds)) + rng.randint(1, 2))
        flags = rng.choices([False, True], k=4)
        context = Context(*rng.choices(list(Wind), k=2), *flags, rng.randrange(9))
        try:
            yield Hand(concealed, melds, rng.choice([context, Context()]))
        except HandError:
            continue
        count -= 1


def test_text_repr_json_and_pickle_all_read_back():
    for hand in random_hands(500):
        copies = [
            Hand.parse(str(hand)),
            eval(repr(hand)),
            Hand.from_json(json.loads(json.dumps(hand.to_json()))),
            pickle.loads(pickle.dumps(hand)),
        ]
        assert set(copies) == {hand}
        assert set(map(str, copies)) == {str(hand)}


def test_the_canonical_form_sorts_all_but_the_winning_tile():
    hand = Hand.parse("[EEE] C 97s [321m] 654p C 8s")
    assert str(hand) == "[123m][EEE]456p79sCC8s"


def test_order_matters_only_for_the_winning_tile():
    assert Hand.parse("[EEE][123p]12m11s3m") == Hand.parse("[123p][EEE]11s21m3m")
    assert Hand.parse("12m11s3m") != Hand.parse("13m11s2m")
    assert Hand.parse("123m1s") == Hand.parse("1s321m")
    assert Hand.parse("11m") != Hand.parse("11m|EE1000")
    assert Hand.parse("11m") != "11m"


def test_with_context_changes_only_what_is_named():
    hand = Hand.parse("11m|SW0000|2")
    assert hand.with_context(self_draw=True, seat=3) == Hand.parse("11m|SN1000|2")
    assert hand.with_context(seat=3).context.seat is Wind.NORTH
    with pytest.raises(TypeError, match="tsumo"):
        hand.with_context(tsumo=True)


@pytest.mark.parametrize("copies", [5, 7, 8, 10, 11, 13, 14])
@pytest.mark.parametrize("tile", [0, KINDS - 1])
def test_no_number_of_copies_past_four_slips_through(tile, copies):
    with pytest.raises(HandError, match=f"{copies} copies"):
        Hand([tile] * copies)


@pytest.mark.parametrize("concealed", [None, 2, "11m", [1.0, 1.0], [-1], [34], [[1]], [10**30]])
def test_concealed_tiles_must_be_tiles(concealed):
    with pytest.raises(HandError) as caught:
        Hand(concealed)
    assert caught.value.code == "bad_tile"


@pytest.mark.parametrize(
    "melds",
    [None, ["123m"], [[0, 0]], [(9, 0)], [Meld(MeldKind.CHOW, 7)], [Meld(MeldKind.CHOW, 27)]],
)
def test_melds_must_be_melds(melds):
    with pytest.raises(HandError) as caught:
        Hand([5], melds)
    assert caught.value.code == "bad_meld"


@pytest.mark.parametrize(
    "context",
    [None, Context(seat=4), Context(kong="no"), Context(flowers=-1), Context(flowers=1.5)],
)
def test_a_context_must_be_a_context(context):
    with pytest.raises(ContextError):
        Hand([5], (), context)
