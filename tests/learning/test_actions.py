"""The starter kit's 235 actions."""

import numpy as np
import pytest

from mcr_rulepack import Hand, StateError
from mcr_rulepack.bots import view_of
from mcr_rulepack.learning import ACTIONS, PolicyBot, action_mask, action_of, move_of
from mcr_rulepack.learning.actions import MOVES
from mcr_rulepack.learning.episode import mask_for
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.play import PASS, WIN
from tests.learning.play import decisions


def offered(hand, tile):
    return view_of(Hand.parse(hand), offered=parse_tiles(tile)[0])


def test_the_numbers_are_the_starter_kits():
    expected = {
        0: "pass",
        1: "win",
        2: "discard 1m",
        11: "discard 1s",
        20: "discard 1p",
        29: "discard E",
        33: "discard C",
        35: "discard P",
        36: "chow 123m",
        57: "chow 123s",
        98: "chow 789p",
        99: "pung 1m",
        133: "kong 1m",
        167: "concealed kong 1m",
        201: "added kong 1m",
        234: "added kong P",
    }
    assert (ACTIONS, {number: str(MOVES[number]) for number in expected}) == (235, expected)


def test_a_chows_number_says_which_tile_was_claimed():
    view = offered("345567s123m99pEE", "5s")
    chows = [36 + 21 + 3 * (lowest - 1) + place for lowest, place in [(3, 2), (4, 1), (5, 0)]]
    assert action_mask(view).nonzero()[0].tolist() == [0, *chows, 99 + 13]
    with pytest.raises(StateError, match=r"may not take action 63 \(chow 345s\)"):
        move_of(view, 63)


def test_the_mask_has_the_legal_moves_and_numbers_lead_back_to_them():
    acts = set()
    for state, seat in decisions(every=5):
        view = state.view(seat)
        mask, legal = action_mask(view), state.legal_moves(seat)
        numbers = [action_of(view, move) for move in legal]
        assert sorted(numbers) == mask.nonzero()[0].tolist()
        assert move_of(view, np.int32(numbers[0])) == legal[0]
        assert mask.tobytes() == mask_for(state, seat)
        acts |= {move.act for move in legal}
    assert len(acts) == 8


@pytest.mark.parametrize("action", [-1, 235, 2.0, "0", None, np.array([0, 1])])
def test_what_is_no_action_is_refused(action):
    with pytest.raises(StateError, match="a whole number from 0 to 234"):
        move_of(offered("345567s123m99pEE", "5s"), action)


def test_an_illegal_move_has_no_number():
    with pytest.raises(StateError, match="'win' is not legal: seat 0 may only"):
        action_of(offered("345567s123m99pEE", "1p"), WIN)


def test_a_policy_bot_plays_the_best_legal_action():
    view = offered("345567s123m99pEE", "5s")
    assert str(PolicyBot(lambda planes: np.arange(235))(view, 0).move) == "pung 5s"
    assert PolicyBot(lambda planes: -np.arange(235)[None], "basic")(view, 0).move == PASS
    with pytest.raises(StateError, match="each of 235 actions, not 34"):
        PolicyBot(lambda planes: np.zeros(34))(view, 0)
