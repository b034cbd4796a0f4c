"""What a table shows beside the tiles: players' badges, marks on tiles, and counters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Badge:
    """A few words beside a player's name, such as ``Badge(2, "Riichi")``."""

    player: int
    text: str
    private: bool = False
    """Whether this player alone sees it, as with furiten or an answer that is still secret."""


class Mark(StrEnum):
    """How a tile is set apart. The set is fixed, so that every host can draw all of it."""

    SIDEWAYS = "sideways"
    AS_DRAWN = "as_drawn"
    """It was discarded straight from the draw."""
    BONUS = "bonus"
    """It adds to a win's value, as a dora does."""
    WINNING = "winning"
    """It completed a winner's hand."""
    PICKED = "picked"
    """It is part of the viewer's pending answer."""


@dataclass(frozen=True, slots=True)
class Counter:
    """A number on the table, such as ``Counter("Riichi sticks", 2, points=2000)``."""

    label: str
    value: int
    points: int = 0
    """The points that lie on the table with it, in a profile that declares a ``pot``."""


@dataclass(frozen=True, slots=True)
class Notes:
    """One viewer's notes. A player's hold all that a spectator's do, and their own besides."""

    badges: tuple[Badge, ...] = ()
    marks: Mapping[int, tuple[Mark, ...]] = field(default_factory=dict)
    """By tile id."""
    counters: tuple[Counter, ...] = ()
