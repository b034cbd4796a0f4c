"""How a hand may end: distributions of the four players' score changes, and their worth."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

Changes: TypeAlias = tuple[float, ...]
"""What each player gains, by seat."""

Outcomes: TypeAlias = Iterable[tuple[float, Changes]]
"""Score changes, each after its weight. The weights need not add up to 1."""


class Prospect(NamedTuple):
    """What an ending is worth to one player: expected points, and expected final rank (1-4)."""

    points: float
    rank: float

    @staticmethod
    def mix(weighted: "Iterable[tuple[float, Prospect]]") -> "Prospect":
        """The weighted mean; all zeros when nothing has weight."""
        total = points = rank = 0.0
        for weight, prospect in weighted:
            total += weight
            points += weight * prospect.points
            rank += weight * prospect.rank
        return Prospect(points / total, rank / total) if total else Prospect(0.0, 0.0)


def payment(winner: int, paid: Sequence[float], bonus: float = 0) -> Changes:
    """The changes when each other seat pays its entry to the winner, who also gets ``bonus``."""
    changes = [-amount for amount in paid]
    changes[winner] = bonus + sum(paid) - paid[winner]
    return tuple(changes)
