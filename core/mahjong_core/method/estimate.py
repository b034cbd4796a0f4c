"""The eight figures by which candidate moves are compared."""

from collections.abc import Iterable
from typing import NamedTuple

from mahjong_core.method.outcomes import Prospect


class Estimate(NamedTuple):
    """What a move leads to. The four chances add up to 1."""

    win: float
    win_points: float
    deal_in: float
    draw: float
    draw_points: float
    other_win: float
    points: float
    rank: float

    @staticmethod
    def combine(
        *,
        deal_ins: Iterable[tuple[float, Prospect]],
        wins: Iterable[tuple[float, Prospect]],
        draw_share: float,
        draw: Prospect,
        other_win: Prospect,
    ) -> "Estimate":
        """Weigh the ways in which the hand can end.

        ``deal_ins`` has each opponent's chance of winning on this move, in order of precedence.
        ``wins`` has the chances of our own wins, given that the move passes. Of what is then
        left, ``draw_share`` ends in a draw and the rest in another's win.
        """
        passes = 1.0
        endings = []
        for chance, prospect in deal_ins:
            endings.append((passes * chance, prospect))
            passes *= 1 - chance
        ours = [(passes * chance, prospect) for chance, prospect in wins]
        win = sum(chance for chance, _ in ours)
        rest = max(0.0, passes - win)
        drawn = rest * draw_share
        whole = Prospect.mix([*endings, *ours, (drawn, draw), (rest - drawn, other_win)])
        return Estimate(
            win=win,
            win_points=Prospect.mix(ours).points,
            deal_in=1 - passes,
            draw=drawn,
            draw_points=draw.points,
            other_win=rest - drawn,
            points=whole.points,
            rank=whole.rank,
        )

    def by_rank(self) -> tuple[float, float]:
        """A sort key, best first. Rounding keeps float noise from deciding a tie."""
        return round(self.rank, 9), round(-self.points, 6)

    def by_points(self) -> tuple[float, float]:
        """A sort key, best first, for a hand that is played on its own."""
        return round(-self.points, 6), round(self.rank, 9)
