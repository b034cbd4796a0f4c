"""A seat's view as NumPy arrays, and a network's choice as a move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mcr_rulepack.bots import Advice
from mcr_rulepack.bots.flowers import mind_flowers
from mcr_rulepack.errors import StateError
from mcr_rulepack.learning.actions import ACTIONS, MOVES, mask_of, number_of, refusal
from mcr_rulepack.learning.planes import ROW, Board, basic, depth_of
from mcr_rulepack.play import Move, SeatView

Cells: TypeAlias = NDArray[np.int8]


def encode(view: SeatView, planes: str = "full") -> Cells:
    """What the seat knows, as 6 (``basic``) or 68 (``full``) planes of 4 x 9."""
    depth = depth_of(planes)
    if planes == "basic":
        cells = bytearray(basic(view.seat, view.prevalent, view.counts))
    else:
        cells = Board(view.scores, view.hand_number, view.hands).of_view(view)
    return np.ndarray((depth, 4, ROW), np.int8, cells)


def action_mask(view: SeatView) -> Cells:
    """A 1 for each of the 235 actions that is legal."""
    return np.frombuffer(mask_of(_legal_moves(view), view.in_play), np.int8)


def action_of(view: SeatView, move: Move) -> int:
    """The number of a move. One that is not legal raises ``StateError``."""
    legal = _legal_moves(view)
    if move not in legal:
        choices = f"may only: {', '.join(map(str, legal))}" if legal else "has nothing to decide"
        raise StateError("illegal_move", f"'{move}' is not legal: seat {view.seat:d} {choices}")
    return number_of(legal[legal.index(move)], view.in_play)


def move_of(view: SeatView, action: SupportsIndex) -> Move:
    """The move of a number. One that is not legal raises ``StateError``."""
    number, mask = whole(action), mask_of(_legal_moves(view), view.in_play)
    if not (0 <= number < ACTIONS and mask[number]):
        raise refusal(f"seat {view.seat:d}", number, mask)
    return MOVES[number]


def _legal_moves(view: SeatView) -> tuple[Move, ...]:
    if view.minding_flowers:
        raise StateError("kept_flower", "there are no actions for deciding on a flower")
    return view.legal_moves()


def whole(action: SupportsIndex) -> int:
    """An action as an int, from NumPy's or another library's kind of integer."""
    try:
        return action.__index__()
    except (AttributeError, TypeError):
        raise refusal("", action, bytearray()) from None


@dataclass(frozen=True, slots=True)
class PolicyBot:
    """A bot that plays the legal action to which ``policy(planes)`` gives the highest score."""

    policy: Callable[[Cells], ArrayLike]
    planes: str = "full"

    def __call__(self, view: SeatView, seed: int) -> Advice:
        if view.minding_flowers:
            return mind_flowers(view)
        scores = np.ravel(self.policy(encode(view, self.planes)))
        if len(scores) != ACTIONS:
            cause = f"a policy gives a score for each of {ACTIONS} actions, not {len(scores)}"
            raise StateError("bad_advice", cause)
        legal = sorted(np.flatnonzero(action_mask(view)), key=lambda action: -float(scores[action]))
        figures = tuple((str(MOVES[each]), {"score": float(scores[each])}) for each in legal)
        return Advice(MOVES[legal[0]], ("The policy scores it highest.",), figures)
