"""Expected final rank, from the chance of finishing ahead of each opponent."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Final

from msgspec import Meta

from mahjong_core.method.outcomes import Changes, Outcomes, Prospect
from mahjong_core.method.stored import FittedTableError, Number, Probability

_MAX_LEADS: Final = 10_000


@dataclass(frozen=True, slots=True)
class LeadTable:
    """The chance of finishing ahead of one opponent, by the lead over them.

    It is a straight line between the given leads, and level outside them.
    """

    leads: Annotated[tuple[Number, ...], Meta(max_length=_MAX_LEADS)]
    chances: tuple[Probability, ...]

    def __post_init__(self) -> None:
        if not self.leads or len(self.leads) != len(self.chances):
            raise FittedTableError("a lead table needs one chance for each lead")
        if any(a >= b for a, b in pairwise(self.leads)):
            raise FittedTableError("a lead table's leads must rise")
        if any(a > b for a, b in pairwise(self.chances)):
            raise FittedTableError("a lead table's chances must never fall")

    def chance(self, lead: float) -> float:
        leads, chances = self.leads, self.chances
        above = bisect_right(leads, lead)
        if above == 0:
            return chances[0]
        if above == len(leads):
            return chances[-1]
        share = (lead - leads[above - 1]) / (leads[above] - leads[above - 1])
        return chances[above - 1] + share * (chances[above] - chances[above - 1])

    @classmethod
    def from_swings(cls, swings: Iterable[float], leads: Sequence[float]) -> "LeadTable":
        """Fit to samples of how much the opponent went on to gain on us. A tie counts half."""
        ordered = sorted(swings)
        if not ordered:
            raise FittedTableError("a lead table needs at least one sample")
        ahead = (bisect_left(ordered, lead) + bisect_right(ordered, lead) for lead in leads)
        return cls(tuple(leads), tuple(round(n / (2 * len(ordered)), 4) for n in ahead))


class Standing:
    """One player's place in the game, which prices the endings of the hand in play.

    ``tables[other]`` holds for our lead over that seat once this hand is paid; our own entry is
    ignored. Without tables the game ends with this hand, and a tie goes to the lower seat, or is
    shared if ``share_ties``.
    """

    __slots__ = ("_rivals", "_seat")

    def __init__(
        self,
        seat: int,
        scores: Sequence[float],
        tables: Sequence[LeadTable | None] | None,
        *,
        share_ties: bool = False,
    ) -> None:
        self._seat = seat
        self._rivals = [
            (
                other,
                scores[seat] - score,
                tables[other] if tables else None,
                0.5 if share_ties else float(seat < other),
            )
            for other, score in enumerate(scores)
            if other != seat
        ]

    def rank(self, changes: Changes) -> float:
        """The expected final rank after these score changes."""
        gain = changes[self._seat]
        rank = len(self._rivals) + 1.0
        for other, lead, table, tie in self._rivals:
            lead += gain - changes[other]
            if table is not None:
                rank -= table.chance(lead)
            else:
                rank -= tie if lead == 0 else lead > 0
        return rank

    def after(self, changes: Changes) -> Prospect:
        return Prospect(changes[self._seat], self.rank(changes))

    def prospect(self, outcomes: Outcomes) -> Prospect:
        return Prospect.mix((weight, self.after(changes)) for weight, changes in outcomes)
