"""What each way of ending the hand is worth to us, with honba, deposits and dealer repeats."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import add, sub
from typing import Final, NamedTuple

from mahjong_core.method import Changes, Prospect, Standing, payment
from riichi_rulepack.bots.goals import Manner, WinValue
from riichi_rulepack.bots.tables import ROUNDS, Tables, dealership_edge
from riichi_rulepack.moves import SEATS
from riichi_rulepack.play.game import TARGET
from riichi_rulepack.play.outcome import HONBA, NOTEN_PAYMENT
from riichi_rulepack.play.round import DEPOSIT, Round
from riichi_rulepack.scoring import YAKUMAN_HAN, shares

_RIICHI_HAN: Final = ((0.55, 1), (0.33, 2), (0.12, 3))
"""The chance of each number of han from riichi, with ippatsu and ura dora."""
_KAN_DORA: Final = 0.3
"""The chance that one more indicator adds a han to a hand; twice that under riichi."""
_KAN_GROWTH: Final = 1.25
"""What one more indicator does to an opponent's hand."""


class _Game(NamedTuple):
    """All that the prices depend on, of a round."""

    number: int
    """Counted as in a half game, by the rounds to come: East 1 of an East-only game is 4."""
    dealer: int
    honba: int
    deposits: int
    scores: tuple[int, ...]


class Stakes:
    """Prices are kept, since they change only with the scores."""

    def __init__(self, tables: Tables, seat: int, game: _Game, riichi: bool, kan: bool) -> None:
        self._number, self._dealer, self._honba, deposits, scores = game
        self._tables, self._seat, self._scores, self._kan = tables, seat, scores, kan
        self._staked = [DEPOSIT * (riichi and other == seat) for other in SEATS]
        self._pot = DEPOSIT * (deposits + riichi)
        self._final = Standing(seat, scores, None)
        self._repeat = self._standing(self._number, self._dealer)
        self._next = self._standing(self._number + 1, (self._dealer + 1) % 4)
        self.our_win = cache(self._our_win)
        self._ron = cache(self._ron_for)
        self.deal_in = cache(self._deal_in)
        self.their_win = cache(self._their_win)
        self._drawn = cache(self._draw_with)

    @staticmethod
    def of(round_: Round, seat: int, tables: Tables, *, riichi: bool, kan: bool) -> "Stakes":
        """The stakes now, or after we put down a deposit or make a kan."""
        number = round_.number + ROUNDS - round_.rules.rounds
        game = _Game(number, round_.dealer, round_.honba, round_.deposits, round_.scores)
        return _stakes(tables, seat, game, riichi, kan)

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

    def _our_win(self, value: WinValue) -> Prospect:
        """A win that is still to come, by our own draw or on anyone's discard."""
        self_draw = self._tables.self_draw_share if value.ron else 1
        chances = [self_draw if giver == self._seat else (1 - self_draw) / 3 for giver in SEATS]
        return Prospect.mix(
            (chance, self.win_from(value, giver)) for giver, chance in enumerate(chances) if chance
        )

    def win_from(self, value: WinValue, giver: int) -> Prospect:
        """Our win on that seat's tile: on a self-draw, our own."""
        seat, dealer = self._seat, self._seat == self._dealer
        drawn_closed = giver == seat and value.manner is not Manner.OPEN
        # A closed self-draw is a han, but loses the 10 fu of a closed ron.
        fu = value.fu - 10 * (drawn_closed and value.fu >= 30)
        outcomes = []
        for chance, extra in self._extra_han(value.manner):
            han = min(max(value.han + extra + drawn_closed, 1), YAKUMAN_HAN)
            paid = shares(han, fu, dealer=dealer, self_draw=giver == seat)
            won = (
                self._self_drawn(seat, *paid) if giver == seat else self._ron(seat, giver, paid[0])
            )
            outcomes.append((chance, won))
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
                for loser in SEATS
                if loser not in (winner, self._seat)
            ]
        return Prospect.mix(outcomes)

    def _values(self, winner: int, hand: str) -> list[float]:
        scale = (1.5 if winner == self._dealer else 1) * (_KAN_GROWTH if self._kan else 1)
        return [scale * points for points in getattr(self._tables.values, hand)]

    def _ron_for(self, winner: int, loser: int, points: float) -> Prospect:
        paid = [(points + HONBA * self._honba) * (seat == loser) for seat in SEATS]
        return self._after(payment(winner, paid, self._pot), repeat=winner == self._dealer)

    def _self_drawn(self, winner: int, from_dealer: float, from_others: float) -> Prospect:
        paid = [
            (from_dealer if seat == self._dealer else from_others) + HONBA / 3 * self._honba
            for seat in SEATS
        ]
        return self._after(payment(winner, paid, self._pot), repeat=winner == self._dealer)

    def _after(self, paid: Changes, *, repeat: bool) -> Prospect:
        changes = tuple(map(sub, paid, self._staked))
        scores = list(map(add, self._scores, changes))
        top = max(scores)
        ends = min(scores) < 0 or (
            self._number >= ROUNDS - 1
            and top >= TARGET
            and (not repeat or scores[self._dealer] == top)
        )
        return (self._final if ends else self._repeat if repeat else self._next).after(changes)

    def _standing(self, number: int, dealer: int) -> Standing:
        tables = self._tables.leads[min(number, ROUNDS - 1)]
        edges = [dealership_edge(number, dealer, self._seat, other) for other in SEATS]
        return Standing(self._seat, self._scores, [tables[edge] for edge in edges])


_stakes = lru_cache(maxsize=32)(Stakes)
