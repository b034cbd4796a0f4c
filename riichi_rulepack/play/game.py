"""A game: who deals next, when it ends, and the final points."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from mahjong_core.tuples import make
from riichi_rulepack.errors import RulesError
from riichi_rulepack.moves import SEATS
from riichi_rulepack.play.engine import deal
from riichi_rulepack.play.outcome import Outcome, Standing
from riichi_rulepack.play.round import DEPOSIT, Rules
from riichi_rulepack.play.state import HandState
from riichi_rulepack.play.wall import Wall

TARGET: Final = 30_000
"""The game goes into one more wind until someone has this much. Final points count from it."""
UMA: Final = (20, 10, -10, -20)


def standing_after(outcome: Outcome) -> Standing:
    """Where the game stands for the next hand, if there is one."""
    number, honba, _, scores = outcome.before
    repeats = dealer_repeats(outcome)
    return Standing(
        number if repeats else number + 1,
        0 if outcome.wins and not repeats else honba + 1,
        0 if outcome.wins else outcome.sticks,
        tuple(score + paid for score, paid in zip(scores, outcome.payments, strict=True)),
    )


def dealer_repeats(outcome: Outcome) -> bool:
    """After a win of their own, an abortive draw, or tenpai at the wall's end."""
    dealer = outcome.before.dealer
    return outcome.ending.abortive or dealer in outcome.winners or dealer in outcome.ready


def ends_game(outcome: Outcome, rules: Rules) -> bool:
    number, dealer = outcome.before.number, outcome.before.dealer
    scores = standing_after(outcome).scores
    if min(scores) < 0:
        return True
    if number < rules.rounds - 1 or outcome.ending.abortive:
        return False
    if dealer_repeats(outcome):
        return scores[dealer] >= TARGET and placing(scores)[0] == dealer  # the dealer's stop
    return max(scores) >= TARGET or number + 1 >= rules.rounds + 4


def placing(scores: Sequence[int]) -> list[int]:
    """The seats from first to last. Of two that tie, the one that dealt earlier goes first."""
    return sorted(SEATS, key=lambda seat: -scores[seat])


def final_scores(standing: Standing) -> tuple[int, ...]:
    """Sticks that are still on the table go to the leader."""
    scores = list(standing.scores)
    scores[placing(scores)[0]] += DEPOSIT * standing.deposits
    return tuple(scores)


def final_points(scores: Sequence[int], *, rounded: bool = True) -> tuple[float, ...]:
    """Thousands above the target, with uma. The leader gets the oka, and what rounding leaves."""
    points = [0.0] * 4
    first, *others = placing(scores)
    for seat, uma in zip(others, UMA[1:], strict=True):
        score = _to_the_thousand(scores[seat]) if rounded else scores[seat]
        points[seat] = (score - TARGET + 1000 * uma) / 1000
    points[first] = round(-sum(points), 1)
    return tuple(points)


def _to_the_thousand(score: int) -> int:
    """Halves go away from zero."""
    return (abs(score) + 500) // 1000 * (1000 if score >= 0 else -1000)


class Game(NamedTuple):
    seed: bytes
    """Of the hands still to be dealt."""
    past: tuple[Outcome, ...]
    """The hands before this one."""
    hand: HandState
    stopped: bool = False
    """Time ran out before the last hand."""

    @classmethod
    def start(cls, rules: Rules, seed: bytes, *, always_ask: bool = False) -> "Game":
        wall = Wall.keyed(seed, 0, red_fives=rules.red_fives)
        return cls(seed, (), deal(wall, rules, Standing(), always_ask=always_ask))

    @property
    def rules(self) -> Rules:
        return self.hand.round.rules

    def with_hand(self, hand: HandState) -> "Game":
        """The game after a step of its hand."""
        return make(Game, (self.seed, self.past, hand, False))

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        outcome = self.hand.outcome
        return self.past if outcome is None else (*self.past, outcome)

    @property
    def over(self) -> bool:
        outcome = self.hand.outcome
        return outcome is not None and (self.stopped or ends_game(outcome, self.rules))

    def next_hand(self) -> "Game":
        standing = standing_after(self._between_hands())
        wall = Wall.keyed(self.seed, len(self.outcomes), red_fives=self.rules.red_fives)
        hand = deal(wall, self.rules, standing, always_ask=self.hand.setting.always_ask)
        return Game(self.seed, self.outcomes, hand)

    def stop(self) -> "Game":
        """End a timed game. The host keeps the clock; a hand once dealt is played out."""
        self._between_hands()
        return self._replace(stopped=True)

    def _between_hands(self) -> Outcome:
        if self.hand.outcome is None or self.over:
            raise RulesError("the game is not between two hands")
        return self.hand.outcome

    def scores(self) -> tuple[int, ...]:
        if self.hand.outcome is None:
            return self.hand.round.scores
        standing = standing_after(self.hand.outcome)
        return final_scores(standing) if self.over else standing.scores

    def sticks(self) -> int:
        """The riichi deposits that lie on the table."""
        if self.hand.outcome is None:
            return self.hand.round.deposits
        return 0 if self.over else standing_after(self.hand.outcome).deposits

    def ranks(self) -> tuple[int, ...]:
        """By seat, from 1."""
        order = placing(self.scores())
        return tuple(order.index(seat) + 1 for seat in SEATS)
