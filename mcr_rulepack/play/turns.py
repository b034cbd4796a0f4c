"""Who moves next, where one program plays every seat: the arena, self-play and the environment."""

from collections.abc import Callable

from mcr_rulepack.errors import StateError
from mcr_rulepack.play.engine import apply, time_out
from mcr_rulepack.play.moves import Move
from mcr_rulepack.play.state import CLAIMS, HandState


def next_to_move(state: HandState) -> int:
    """The seat to ask. Claims are asked from East on: answers are secret, so any order is fair."""
    if state.phase is CLAIMS:
        for seat, calls in enumerate(state.calls):
            if calls:
                return seat
    return state.turn


def play_out(state: HandState, choose: Callable[[HandState, int], Move]) -> HandState:
    """Play a hand to its end, asking ``choose(state, seat)`` for every move."""
    if state.phase is CLAIMS and not any(state.calls):
        state = time_out(state).state  # hidden tiles were dealt anew, and now nobody can claim
    while state.outcome is None:
        seat = next_to_move(state)
        move = choose(state, seat)
        state, _, violation = apply(state, seat, move)
        if violation is not None:
            raise StateError("illegal_move", f"seat {seat} chose '{move}', which is not legal")
    return state
