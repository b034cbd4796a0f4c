"""What each way of ending the hand is worth to us, with honba, deposits and dealer repeats."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import add, sub
from typing import Final

from mahjong_core.method import Changes, Prospect, Standing, payment
from mjai_bot.goals import Manner, WinValue
from mjai_bot.han import YAKUMAN
from mjai_bot.judge import shares
from mjai_bot.state import DEPOSIT, Round
from mjai_bot.tables import ROUNDS, Tables, dealership_edge

HONBA: Final = 300
NOTEN_PAYMENT: Final = 3000
_GOAL_SCORE: Final = 30_000

_RIICHI_HAN: Final = ((0.55, 1), (0.33, 2), (0.12, 3))
"""The chance of each number of han from riichi, with ippatsu and ura dora."""
_KAN_DORA: Final = 0.3
"""The chance that one more indicator adds a han to a hand; twice that under riichi."""
_KAN_GROWTH: Final = 1.25
"""What one more indicator does to an opponent's hand."""


def stakes_of(round_: Round, seat: int, tables: Tables, *, riichi: bool, kan: bool) -> "Stakes":
    """The stakes now, or after we put down a deposit or make a kan."""
    table = (round_.number, round_.dealer, round_.honba, round_.deposits)
    return _stakes(tables, seat, tuple(round_.scores), table, riichi, kan)


class Stakes:
    """Prices are kept, since they change only with the scores."""

    def __init__(
        self,
        tables: Tables,
        seat: int,
        scores: tuple[int, ...],
        table: tuple[int, int, int, int],
        riichi: bool,
        kan: bool,
    ) -> None:
        self._number, self._dealer, self._honba, deposits = table
        self._tables, self._seat, self._scores, self._kan = tables, seat, scores, kan
        self._staked = [DEPOSIT * (riichi and other == seat) for other in range(4)]
        self._pot = DEPOSIT * (deposits + riichi)
        self._final = Standing(seat, scores, None)
        self._repeat = self._standing(self._number, self._dealer)
        self._next = self._standing(self._number + 1, (self._dealer + 1) % 4)
        self._won = cache(self._win_with)
        self._ron = cache(self._ron_for)
        self.deal_in = cache(self._deal_in)
        self.their_win = cache(self._their_win)
        self._drawn = cache(self._draw_with)

    def abort(self) -> Prospect:
        return self._repeat.after((0, 0, 0, 0))

    def draw(self, ready: Sequence[float]) -> Prospect:
        """An exhaustive draw, at which each seat is ready with its own chance."""
        cases: list[tuple[float, tuple[bool, ...]]] = [(1.0, ())]
        for chance in ready:
            cases = [
                (weight * share, (*case, is_ready))
                for is_ready, share in ((True, chance), (False, 1 - chance))
                if share
                for weight, case in cases
            ]
        return Prospect.mix([(weight, self._drawn(case)) for weight, case in cases])

    def _draw_with(self, ready: tuple[bool, ...]) -> Prospect:
        count = sum(ready)
        changes = tuple(
            0 if count in (0, 4) else NOTEN_PAYMENT / (count if is_ready else count - 4)
            for is_ready in ready
        )
        return self._after(changes, repeat=ready[self._dealer])

    def our_win(self, value: WinValue) -> Prospect:
        return self._won(*value)

    def _win_with(self, base_han: int, fu: int, manner: Manner, ron: bool) -> Prospect:
        seat, dealer = self._seat, self._seat == self._dealer
        self_draw = self._tables.self_draw_share if ron else 1
        outcomes = []
        for chance, extra in self._extra_han(manner):
            han = min(base_han + extra, YAKUMAN)
            drawn_han = min(han + (manner is not Manner.OPEN), YAKUMAN)
            # A closed hand loses the 10 fu of a ron when it draws its own tile.
            drawn_fu = fu - 10 * (manner is not Manner.OPEN and fu >= 30)
            paid = shares(drawn_han, drawn_fu, dealer=dealer, self_draw=True)
            outcomes.append((chance * self_draw, self._self_drawn(seat, *paid)))
            if ron:
                points, _ = shares(max(han, 1), fu, dealer=dealer, self_draw=False)
                outcomes += [
                    (chance * (1 - self_draw) / 3, self._ron(seat, loser, points))
                    for loser in range(4)
                    if loser != seat
                ]
        return Prospect.mix(outcomes)

    def _extra_han(self, manner: Manner) -> Iterator[tuple[float, int]]:
        riichi = manner is Manner.RIICHI
        lucky = _KAN_DORA * (1 + riichi) * self._kan
        for chance, han in _RIICHI_HAN if riichi else ((1.0, 0),):
            yield chance * (1 - lucky), han
            if lucky:
                yield chance * lucky, han + 1

    def _deal_in(self, winner: int, hand: str) -> Prospect:
        values = self._values(winner, hand)
        return Prospect.mix((1, self._ron(winner, self._seat, points)) for points in values)

    def _their_win(self, winner: int, hand: str) -> Prospect:
        """An opponent's win on their own draw, or on a discard that is not ours."""
        share = self._tables.self_draw_share
        outcomes = []
        for points in self._values(winner, hand):
            paid = (points / 3,) * 2 if winner == self._dealer else (points / 2, points / 4)
            outcomes.append((share, self._self_drawn(winner, *paid)))
            outcomes += [
                ((1 - share) / 3, self._ron(winner, loser, points))
                for loser in range(4)
                if loser not in (winner, self._seat)
            ]
        return Prospect.mix(outcomes)

    def _values(self, winner: int, hand: str) -> list[float]:
        scale = (1.5 if winner == self._dealer else 1) * (_KAN_GROWTH if self._kan else 1)
        return [scale * points for points in getattr(self._tables.values, hand)]

    def _ron_for(self, winner: int, loser: int, points: float) -> Prospect:
        paid = [(points + HONBA * self._honba) * (seat == loser) for seat in range(4)]
        return self._after(payment(winner, paid, self._pot), repeat=winner == self._dealer)

    def _self_drawn(self, winner: int, from_dealer: float, from_others: float) -> Prospect:
        paid = [
            (from_dealer if seat == self._dealer else from_others) + HONBA / 3 * self._honba
            for seat in range(4)
        ]
        return self._after(payment(winner, paid, self._pot), repeat=winner == self._dealer)

    def _after(self, paid: Changes, *, repeat: bool) -> Prospect:
        changes = tuple(map(sub, paid, self._staked))
        scores = list(map(add, self._scores, changes))
        top = max(scores)
        ends = min(scores) < 0 or (
            self._number >= ROUNDS - 1
            and top >= _GOAL_SCORE
            and (not repeat or scores[self._dealer] == top)
        )
        return (self._final if ends else self._repeat if repeat else self._next).after(changes)

    def _standing(self, number: int, dealer: int) -> Standing:
        tables = self._tables.leads[min(number, ROUNDS - 1)]
        edges = [dealership_edge(number, dealer, self._seat, other) for other in range(4)]
        return Standing(self._seat, self._scores, [tables[edge] for edge in edges])


_stakes = lru_cache(maxsize=32)(Stakes)
