"""How a hand ends, and who pays whom."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Final, NamedTuple

from mahjong_core.tiles import ENGLISH_WINDS, FIRST_DRAGON, FIRST_WIND, KINDS
from riichi_rulepack.moves import NOBODY, SEATS
from riichi_rulepack.play.round import DEPOSIT, STARTING_SCORE, opponents
from riichi_rulepack.scoring import Value, WinningHand, shares

HONBA: Final = 300
NOTEN_PAYMENT: Final = 3000
_MANGAN_HAN: Final = 5
_LIABLE_SETS: Final = (range(FIRST_DRAGON, KINDS), range(FIRST_WIND, FIRST_DRAGON))
"""Big Three Dragons and Big Four Winds. Tenhou has no liability for four kans."""


class Standing(NamedTuple):
    """Where a game stands as a hand is dealt. ``number`` counts from 0 for East 1."""

    number: int = 0
    honba: int = 0
    deposits: int = 0
    scores: tuple[int, ...] = (STARTING_SCORE,) * 4

    @property
    def dealer(self) -> int:
        return self.number % 4

    def __str__(self) -> str:
        wind = ENGLISH_WINDS[self.number // 4]
        return f"{wind} {self.dealer + 1}" + (f", {self.honba} honba" if self.honba else "")


class Ending(StrEnum):
    """State bytes hold these values. All after the first three are abortive draws."""

    WIN = "win"
    EXHAUSTED = "exhausted"
    NAGASHI_MANGAN = "nagashi_mangan"
    NINE_TERMINALS = "nine_terminals"
    FOUR_WINDS = "four_winds"
    FOUR_RIICHI = "four_riichi"
    FOUR_KANS = "four_kans"
    TRIPLE_RON = "triple_ron"

    @property
    def abortive(self) -> bool:
        return self not in (Ending.WIN, Ending.EXHAUSTED, Ending.NAGASHI_MANGAN)


class Win(NamedTuple):
    seat: int
    giver: int
    """Whose tile it was: on a self-draw, the winner's own."""
    hand: WinningHand
    value: Value

    @property
    def liable(self) -> int:
        """Pao: who fed the last set of dragons or winds to a player who showed the others."""
        for tiles in _LIABLE_SETS:
            sets = [meld for meld in self.hand.melds if meld.tile in tiles]
            if len(sets) == len(tiles):
                return sets[-1].giver
        return NOBODY

    def shares(self, *, self_draw: bool) -> tuple[int, int]:
        _, han, fu, yakuman = self.value
        dealer = self.hand.seat_wind == FIRST_WIND
        return shares(han, fu, dealer=dealer, self_draw=self_draw, yakuman=yakuman > 0)

    @property
    def points(self) -> int:
        """The hand's price, without honba and deposits."""
        first, each_other = self.shares(self_draw=self.giver == self.seat)
        return first + 2 * each_other


class _Debt(NamedTuple):
    payer: int
    payee: int
    points: int


@dataclass(frozen=True)
class Outcome:
    before: Standing
    ending: Ending
    deposited: tuple[int, ...] = ()
    """The seats that paid for a riichi in this hand."""
    wins: tuple[Win, ...] = ()
    """In turn order from the discarder."""
    ready: tuple[int, ...] = ()
    """The seats that show their hands in a draw: at the wall's end, those that are tenpai."""
    nagashi: tuple[int, ...] = ()

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(win.seat for win in self.wins)

    @property
    def sticks(self) -> int:
        """The deposits that were on the table at the end, this hand's included."""
        return self.before.deposits + len(self.deposited)

    @cached_property
    def payments(self) -> tuple[int, ...]:
        """Each seat's change of score over the whole hand, riichi deposits included."""
        changes = [-DEPOSIT * (seat in self.deposited) for seat in SEATS]
        for settlement in self.settlements:
            changes = [a + b for a, b in zip(changes, settlement, strict=True)]
        return tuple(changes)

    @property
    def settlements(self) -> list[list[int]]:
        """What changes hands at the end: by seat for each win, or once for a draw."""
        if not self.wins:
            return [_by_seat(self._debts_of_a_draw())]
        # Of two winners, the first in turn order takes the honba and the sticks.
        first, *others = self.wins
        settled = _by_seat(self._debts_of(first, self.before.honba))
        settled[first.seat] += DEPOSIT * self.sticks
        return [settled, *(_by_seat(self._debts_of(win, honba=0)) for win in others)]

    def _debts_of(self, win: Win, honba: int) -> Iterator[_Debt]:
        seat, giver, liable = win.seat, win.giver, win.liable
        ron, bonus = win.shares(self_draw=False)[0], HONBA * honba
        if liable != NOBODY:
            # The liable player pays the honba, and all of a self-draw or half of a ron.
            yield _Debt(liable, seat, ron // 2 + bonus)
            yield _Debt(liable if giver == seat else giver, seat, ron // 2)
        elif giver != seat:
            yield _Debt(giver, seat, ron + bonus)
        else:
            yield from self._self_draw(seat, win.shares(self_draw=True), bonus // 3)

    def _debts_of_a_draw(self) -> Iterator[_Debt]:
        # Nagashi mangan is paid as a self-draw with no honba, instead of the noten payments.
        for seat in self.nagashi:
            mangan = shares(_MANGAN_HAN, 0, dealer=seat == self.before.dealer, self_draw=True)
            yield from self._self_draw(seat, mangan, 0)
        if self.ending is Ending.EXHAUSTED:
            noten = [seat for seat in SEATS if seat not in self.ready]
            for payer in noten:
                for payee in self.ready:
                    yield _Debt(payer, payee, NOTEN_PAYMENT // (len(noten) * len(self.ready)))

    def _self_draw(self, seat: int, price: tuple[int, int], bonus: int) -> Iterator[_Debt]:
        from_dealer, from_others = price
        for payer in opponents(seat):
            share = from_dealer if payer == self.before.dealer else from_others
            yield _Debt(payer, seat, share + bonus)


def _by_seat(debts: Iterator[_Debt]) -> list[int]:
    changes = [0] * 4
    for payer, payee, points in debts:
        changes[payer] -= points
        changes[payee] += points
    return changes
