"""What each way for a hand to end is worth to one seat, in points and in final rank."""

from functools import lru_cache
from typing import NamedTuple

from mahjong_core.method import Changes, LeadTable, Prospect, Standing, payment
from mcr_rulepack.bots.tables import Tables
from mcr_rulepack.play import SeatView
from mcr_rulepack.scoring.evaluation import BASE_PAYMENT


class WinValue(NamedTuple):
    """A win's points, flowers aside, and the chance that it is self-drawn."""

    points: int
    self_draw: float

    def gain(self) -> float:
        """What the winner gets beyond the base payments."""
        return self.points * (1 + 2 * self.self_draw)


class Stakes:
    """Lists are by seat. The stakes seldom change during a hand, so `of` remembers them."""

    def __init__(
        self,
        seat: int,
        scores: tuple[int, ...],
        flowers: tuple[int, ...],
        leads: LeadTable | None,
        values: tuple[float, ...],
        self_draw: float,
    ) -> None:
        self._seat = seat
        self._flowers = flowers
        self._standing = Standing(seat, scores, [leads] * 4, share_ties=True)
        self._wins: dict[WinValue, Prospect] = {}
        self.draw = self._standing.after((0, 0, 0, 0))
        self.deal_ins = [self._win(winner, [(1, seat)], values) for winner in range(4)]
        self.other_wins = [self._win(w, _payers(w, self_draw), values) for w in range(4)]

    @staticmethod
    def of(view: SeatView, tables: Tables) -> "Stakes":
        to_come = min(view.hands - view.hand_number - 1, len(tables.ranks))
        leads = tables.ranks[to_come - 1] if to_come > 0 else None
        return _stakes(view.seat, view.scores, view.flowers, leads, tables.values, tables.self_draw)

    def win(self, value: WinValue) -> Prospect:
        if value not in self._wins:
            payers = _payers(self._seat, value.self_draw)
            self._wins[value] = self._win(self._seat, payers, (value.points,))
        return self._wins[value]

    def _win(
        self, winner: int, payers: list[tuple[float, int]], values: tuple[float, ...]
    ) -> Prospect:
        return self._standing.prospect(
            (chance, _paid(winner, payer, points + self._flowers[winner]))
            for chance, payer in payers
            for points in values
        )


_stakes = lru_cache(maxsize=64)(Stakes)


def _payers(winner: int, self_draw: float) -> list[tuple[float, int]]:
    """Who gives up the winning tile: for a self-draw, the winner."""
    return [(self_draw if seat == winner else (1 - self_draw) / 3, seat) for seat in range(4)]


def _paid(winner: int, payer: int, total: float) -> Changes:
    return payment(winner, [BASE_PAYMENT + total * (payer in (seat, winner)) for seat in range(4)])
