"""A game: up to sixteen hands, with scores kept by player (3.4.8).

Players are 0 to 3, after the winds that they start with.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from mahjong_core.tiles import Wind
from mahjong_core.tuples import make
from mcr_rulepack.errors import StateError
from mcr_rulepack.play.engine import deal
from mcr_rulepack.play.seat_view import SeatView
from mcr_rulepack.play.state import ENDED, HandState, Outcome, Rules
from mcr_rulepack.play.wall import Wall

FULL_GAME: Final = 16

# Appendix 4: who is East, South, West and North as each round opens, if seats are changed.
_ROUND_OPENINGS: Final = ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 1, 0), (3, 2, 0, 1))
_WINDS: Final = tuple(Wind)
_TABLE_POINTS: Final = (4, 2, 1, 0)
_GREEN_BOOK: Final = Rules()


@dataclass(frozen=True, slots=True)
class Schedule:
    """Which hands are played, and who sits where in each. Hands are numbered from 0."""

    rules: Rules = _GREEN_BOOK
    hands: int = FULL_GAME
    change_seats: bool = False
    duplicate: bool = False
    first_wind: Wind = Wind.EAST
    starters: tuple[int, ...] = (0, 1, 2, 3)
    """The players East to North in the first hand. A site may list them in another order."""

    def __post_init__(self) -> None:
        if self.hands not in range(1, FULL_GAME + 1):
            raise StateError("bad_game", f"a game has 1 to {FULL_GAME} hands, not {self.hands}")

    def prevalent(self, number: int) -> Wind:
        return _WINDS[(self.first_wind + number // 4) % 4]

    def chairs(self, number: int) -> tuple[int, ...]:
        """The players round the table, from the round's first dealer."""
        opening = _ROUND_OPENINGS[number // 4 if self.change_seats else 0]
        return tuple([self.starters[place] for place in opening])

    def seating(self, number: int) -> tuple[int, ...]:
        """The players East to North. The deal passes on after every hand, whoever won."""
        chairs = self.chairs(number)
        return chairs[number % 4 :] + chairs[: number % 4]

    def payments(self, number: int, outcome: Outcome) -> tuple[int, ...]:
        """A hand's payments by player."""
        seating, by_seat = self.seating(number), outcome.payments
        return tuple(by_seat[seating.index(player)] for player in range(4))


class Game(NamedTuple):
    schedule: Schedule
    seed: bytes
    """Of the hands still to be dealt."""
    past: tuple[Outcome, ...]
    """The hands before this one."""
    carried: tuple[int, ...]
    """The players' scores from those hands."""
    seating: tuple[int, ...]
    hand: HandState
    stopped: bool = False
    """Time ran out before the last hand."""

    @classmethod
    def start(cls, schedule: Schedule, seed: bytes, past: tuple[Outcome, ...] = ()) -> "Game":
        """Deal the hand that follows ``past``."""
        number = len(past)
        if len(seed) != 32 or number >= schedule.hands:
            raise StateError("bad_game", "a game needs a 32-byte seed and a hand left to play")
        wall = Wall.keyed(seed, number, duplicate=schedule.duplicate)
        hand = deal(wall, schedule.rules, schedule.prevalent(number))
        payments = [schedule.payments(n, outcome) for n, outcome in enumerate(past)]
        carried = tuple(sum(paid[player] for paid in payments) for player in range(4))
        return cls(schedule, seed, past, carried, schedule.seating(number), hand)

    def with_hand(self, hand: HandState) -> "Game":
        """The game after a step of its hand."""
        return make(
            Game, (self.schedule, self.seed, self.past, self.carried, self.seating, hand, False)
        )

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        outcome = self.hand.outcome
        return self.past if outcome is None else (*self.past, outcome)

    @property
    def over(self) -> bool:
        return self.hand.phase is ENDED and (
            self.stopped or len(self.past) + 1 == self.schedule.hands
        )

    def next_hand(self) -> "Game":
        self._require_pause()
        return Game.start(self.schedule, self.seed, self.outcomes)

    def stop(self) -> "Game":
        """End a timed game. The host keeps the clock; a hand once dealt is played out."""
        self._require_pause()
        return self._replace(stopped=True)

    def _require_pause(self) -> None:
        if self.hand.phase is not ENDED or self.over:
            raise StateError("not_between_hands", "the game is not between two hands")

    def scores(self) -> tuple[int, ...]:
        if self.hand.outcome is None:
            return self.carried
        paid = self.schedule.payments(len(self.past), self.hand.outcome)
        return tuple(score + change for score, change in zip(self.carried, paid, strict=True))

    def view(self, player: int) -> SeatView:
        return self.hand.view(self.seating.index(player))._replace(
            scores=tuple(self.carried[other] for other in self.seating),
            hand_number=len(self.past),
            hands=self.schedule.hands,
        )


def table_points(scores: Sequence[int]) -> tuple[float, ...]:
    """3.9.2: 4, 2, 1 and 0 by place."""
    return by_place(scores, _TABLE_POINTS)


def by_place(scores: Sequence[int], awards: Sequence[int]) -> tuple[float, ...]:
    """Each player's award. Tied players share those of the places that they cover."""
    order = sorted(scores, reverse=True)
    return tuple(
        sum(p for p, s in zip(awards, order, strict=True) if s == score) / order.count(score)
        for score in scores
    )
