"""What a bot is, and what it answers."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple, TypeAlias

from mcr_rulepack.play import WIN, Move, SeatView


class Advice(NamedTuple):
    move: Move
    reasons: tuple[str, ...] = ()
    estimates: tuple[tuple[str, Mapping[str, float]], ...] = ()
    """Each candidate's label and figures, best first."""


TAKE_WIN: Final = Advice(WIN, ("The hand is a legal win.",))

Bot: TypeAlias = Callable[[SeatView, int], Advice]
"""Chooses among a view's legal moves. The same view and seed give the same advice."""
