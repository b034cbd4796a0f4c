"""How hands and matches end, as figures for programs and labelled lines for people."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mahjong_spi.actions import NO_DATA
from mahjong_spi.codec import Plain


class Line(NamedTuple):
    """Such as ``Line("Mixed Straight", "8")``."""

    label: str
    value: str = ""


class HandResult(NamedTuple):
    title: str
    """Which hand it was."""
    summary: str
    """What happened, in a sentence."""
    winners: tuple[int, ...]
    payments: tuple[int, ...]
    """Each player's change of score, in starting order."""
    lines: tuple[Line, ...] = ()
    facts: Mapping[str, Plain] = NO_DATA


class Results(NamedTuple):
    """The standings so far, which are public. Tuples run in the players' starting order."""

    finished: bool
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    """From 1. Tied players share the best of their places."""
    hands: tuple[HandResult, ...] = ()
    """Every hand that has ended."""
    table_points: tuple[float, ...] = ()
    """Empty if the rules give none."""


def ranks_of(scores: Sequence[int]) -> tuple[int, ...]:
    """Rank by score, highest first: ``(5, 9, 5, 0)`` gives ``(2, 1, 2, 4)``."""
    return tuple(1 + sum(other > score for other in scores) for score in scores)
