from dataclasses import replace

import pytest

from mahjong_host import check_record
from mahjong_spi import HandResult, PackError, Record, RecordedHand
from tests.pack.matches import PACK, SCENARIOS

WON = SCENARIOS["three players win on one discard"]


def checked(**changes):
    hand = replace(RecordedHand("East 1", WON.state, WON.script), **changes)
    (result,) = check_record(PACK, Record("", "test", WON.setup.players, (hand,)))
    return result


def test_the_scores_are_the_engines_and_a_changed_payment_is_caught():
    paid = checked().scores
    assert paid[1] > 0
    assert checked(payments=paid).ok
    wrong = checked(payments=(0, 8, -8, 0))
    assert wrong.scores == paid
    assert "the record pays 0 +8 -8 0, and the rules pay" in wrong.problems[0]


def test_a_record_that_stops_early_is_a_problem():
    assert checked(script=WON.script[:2]).problems == ("the record stops before the hand ends",)


def test_a_ruling_ends_a_hand_that_the_rules_cannot():
    foul = HandResult("East 1", "A false win", (), (-30, 10, 10, 10))
    result = checked(script=(), ruling=foul, payments=foul.payments)
    assert (result.ok, result.scores) == (True, foul.payments)


def test_a_pack_that_refuses_its_own_script_is_at_fault():
    with pytest.raises(PackError, match="refuses a move that it read"):
        checked(script=((2, "win"),))
