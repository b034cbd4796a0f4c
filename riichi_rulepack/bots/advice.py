"""What a bot is, and what it answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from mahjong_core.method import Estimate
from mahjong_core.tiles import Tile
from riichi_rulepack.faces import Face
from riichi_rulepack.moves import Event
from riichi_rulepack.play import Round


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move, and what the estimator expects of it."""

    move: Event
    discard: Face | None
    """The tile let go, whether by the move or after a riichi, chi or pon."""
    estimate: Estimate
    shanten: int
    useful: Sequence[Tile]
    """The tiles that would then advance the hand: at a shanten of 0, its waits."""
    folds: bool = False
    """Whether the estimate is of giving up the hand from the next turn on."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: Event
    reasons: tuple[str, ...] = ()
    candidates: Sequence[Candidate] = ()
    """Best first."""
    readiness: Mapping[int, float] = field(default_factory=dict)
    """By seat, the chance that an opponent is ready."""


Bot: TypeAlias = Callable[[Round, Sequence[Event], int], Advice]
"""Chooses among one seat's legal moves. The same view and seed give the same advice."""


def seed_at(view: Round, seed: int) -> int:
    """A seed for this point of the game, since a client gives the same one at every decision.

    It stays the same from a riichi to its discard, so the estimator then plays what it planned.
    """
    point = (view.number * 1001 + view.honba) * 100 + view.tiles_left
    return ((seed % 2**64) << 32) + point
