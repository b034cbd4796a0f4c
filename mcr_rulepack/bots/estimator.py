"""The strong bot: it estimates how the hand ends after each candidate move. See docs/bots.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Final

from mahjong_core.method import Estimate
from mcr_rulepack.bots.advice import TAKE_WIN, Advice
from mcr_rulepack.bots.flowers import mind_flowers
from mcr_rulepack.bots.tables import Tables, packaged_tables
from mcr_rulepack.bots.weighing import Candidate, Care, Weighed, Weigher
from mcr_rulepack.errors import McrError
from mcr_rulepack.play import WIN, SeatView

MAX_TRIALS: Final = 20_000
_NOTICEABLE: Final = 0.1
"""The least difference of points that the reasons show."""
_FIGURES: Final = ("points", "rank", "win", "win_points", "deal_in", "draw", "other_win")
"""The weightiest first, as a narrow screen cuts off the last. A draw pays nothing in MCR."""


@dataclass(frozen=True, slots=True)
class Estimator:
    """A bot. More ``trials`` give steadier figures, and more ``steps`` find more goals."""

    tables: Tables | None = None
    """By default, those that come with the package."""
    trials: int = 500
    steps: int = 780

    def __post_init__(self) -> None:
        if not 1 <= self.trials <= MAX_TRIALS:
            raise McrError("bad_trials", f"trials number 1 to {MAX_TRIALS:,}, not {self.trials}")

    def __call__(self, view: SeatView, seed: int) -> Advice:
        moves = view.legal_moves()
        if WIN in moves:
            return TAKE_WIN
        if view.minding_flowers:
            return mind_flowers(view)
        if len(moves) == 1:
            return Advice(moves[0], ("There is no other move.",))
        candidates = [each.candidate for each in weigh(self, view, seed, Care.PLAY)]
        estimates = tuple((each.label, figures(each.estimate)) for each in candidates)
        return Advice(candidates[0].move, tuple(reasons(candidates)), estimates)

    def candidates(self, view: SeatView, seed: int) -> list[Candidate]:
        """Every move, best first: a win, then by rank in a game or points in a single hand.

        This takes longer than play does, since it searches as hard for bad moves as for good.
        """
        return [each.candidate for each in weigh(self, view, seed, Care.STUDY)]


def weigh(bot: Estimator, view: SeatView, seed: int, care: Care) -> list[Weighed]:
    """Every move, best first."""
    if not view.legal_moves():
        raise McrError("nothing_to_decide", "this seat has no move to make")
    if view.minding_flowers:
        raise McrError("flower_held", "a hand is weighed once its flowers are set aside")
    return Weigher(view, seed, bot.tables or packaged_tables(), bot.trials, bot.steps).weigh(care)


def figures(estimate: Estimate) -> dict[str, float]:
    return {name: getattr(estimate, name) for name in _FIGURES}


def reasons(
    candidates: list[Candidate], name: Callable[[Candidate], str] = attrgetter("label")
) -> Iterator[str]:
    """Why the first of these is best, in a few sentences. ``name`` words a candidate."""
    best = candidates[0]
    if best.move == WIN:
        yield from TAKE_WIN.reasons
        return

    def with_worth(each: Candidate) -> str:
        return f"{name(each)} ({each.estimate.points:+.1f} points, rank {each.estimate.rank:.2f})"

    yield (
        f"Best is {with_worth(best)}, with {best.estimate.win:.0%} to win"
        f" and {best.estimate.deal_in:.1%} to deal in."
    )
    if goal := best.goal:
        tiles = "1 tile" if goal.distance == 1 else f"{goal.distance} tiles"
        yield f"The likeliest goal has {goal.fan.english}, and is {tiles} away."
    for other in candidates[1:2]:
        yield f"Next is {with_worth(other)}."
    richest = max(candidates, key=lambda each: each.estimate.points)
    if richest.estimate.points > best.estimate.points + _NOTICEABLE:
        yield f"The most points go with {with_worth(richest)}, but a game is played for rank."
