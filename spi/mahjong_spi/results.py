"""How hands and matches end, as figures for programs and labelled lines for people."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from mahjong_spi.actions import NO_DATA
from mahjong_spi.codec import Plain

Ties: TypeAlias = Literal["shared", "seat"]
"""Tied players share the best of their places, or the one who started earlier goes first."""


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
    """From 1, with ties as the profile declares."""
    hands: tuple[HandResult, ...] = ()
    """Every hand that has ended."""
    table_points: tuple[float, ...] = ()
    """Empty if the rules give none."""


def ranks_of(scores: Sequence[int], ties: Ties = "shared") -> tuple[int, ...]:
    """Rank by score: ``(5, 9, 5, 0)`` gives ``(2, 1, 2, 4)``, or by seat ``(2, 1, 3, 4)``."""
    merits = [(score, -seat if ties == "seat" else 0) for seat, score in enumerate(scores)]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
