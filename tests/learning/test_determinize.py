"""Whole hands that agree with a seat's view."""

from collections import Counter

import pytest

from mahjong_core.counts import count_of
from mcr_rulepack import Hand, StateError
from mcr_rulepack.bots import view_of
from mcr_rulepack.learning import determinize
from mcr_rulepack.play import HIDDEN, apply, play_out
from tests.learning.play import decisions, hand


def without_pieces(view):
    return view._replace(history=tuple(event._replace(piece=HIDDEN) for event in view.history))


def test_every_seat_sees_in_the_new_state_just_what_it_saw():
    for number, (state, asked) in enumerate(decisions(every=15)):
        for seat in {asked, number % 4}:
            view = state.view(seat)
            other = determinize(view, number)
            assert other.view(seat) == view
            assert other.legal_moves(seat) == view.legal_moves()


def test_a_view_from_botzones_requests_which_names_no_pieces_will_do():
    for state, seat in decisions(every=60):
        if state.wall.duplicate:
            view = without_pieces(state.view(seat))
            assert without_pieces(determinize(view, 1).view(seat)) == view


def test_any_legal_move_can_be_played_out():
    for state, seat in decisions(every=200)[::5]:
        view = state.view(seat)
        step = apply(determinize(view, 2), seat, view.legal_moves()[-1])
        assert step.violation is None
        assert play_out(step.state, lambda now, who: now.legal_moves(who)[0]).outcome


def test_a_tile_that_nobody_can_claim_any_more_does_not_stall_the_hand():
    state = next(state for state, seat in hand(0)[0] if seat != state.turn)
    dealt = [determinize(state.view(state.turn), seed) for seed in range(10)]
    stalled = next(each for each in dealt if not any(each.calls))
    assert play_out(stalled, lambda now, who: now.legal_moves(who)[0]).outcome


def test_the_seed_decides_and_hidden_hands_are_drawn_evenly_from_the_unseen_tiles():
    state, seat = hand(1)[0][0]
    view = state.view(seat)
    assert determinize(view, 7) == determinize(view, 7) != determinize(view, 8)
    held = Counter(t for n in range(100) for t in determinize(view, n).view(2).concealed)
    unseen = {tile: count_of(view.unseen(), tile) for tile in range(34)}
    expected = {tile: 100 * 13 * copies / 122 for tile, copies in unseen.items() if copies}
    assert sum((held[tile] - mean) ** 2 / mean for tile, mean in expected.items()) < 60


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        (lambda: hand(0)[1].view(0), "the hand is over"),
        (lambda: view_of(Hand.parse("123m345p2478sCCEN"), turn=5), "typed hand"),
        (lambda: view_of(Hand.parse("[123m]345p2478sCCEN")), "typed hand"),
    ],
)
def test_a_view_without_a_hand_in_play_is_refused(view, cause):
    with pytest.raises(StateError, match=cause):
        determinize(view(), 0)
