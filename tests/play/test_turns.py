"""Playing a hand out from one program."""

import pytest

from mcr_rulepack import StateError
from mcr_rulepack.play import WIN, Phase, Wall, deal, play_out


def test_each_seat_is_asked_only_when_it_has_a_move_and_the_hand_ends():
    asked = []

    def first(state, seat):
        asked.append((state.phase, seat == state.turn))
        return state.legal_moves(seat)[0]

    assert play_out(deal(Wall.shuffled(1)), first).phase is Phase.ENDED
    assert set(asked) == {(Phase.TURN, True), (Phase.CLAIMS, False)}


def test_an_illegal_move_is_refused_with_its_seat():
    with pytest.raises(StateError, match="seat 0 chose 'win', which is not legal"):
        play_out(deal(Wall.shuffled(1)), lambda state, seat: WIN)
