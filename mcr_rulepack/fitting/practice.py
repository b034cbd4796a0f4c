"""Fit the correction of the estimator's chance of winning to its own play.

Whether a hand was won says little about a move made ten turns before. So each forecast is taught
the seat's *next* forecast, blended with those after it and at last with the result. That is
temporal-difference learning, and it gets a lesson from every decision.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from mahjong_core.method import Logistic
from mahjong_core.method.fitting import Calibration, calibration, fit_logistic
from mcr_rulepack.bots import Advice, Bot, Estimator
from mcr_rulepack.bots.estimator import weigh
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.bots.weighing import Care
from mcr_rulepack.fitting.records import Record, self_play
from mcr_rulepack.play import WIN, Act, SeatView

_CARRY: Final = 0.6
"""How much of a lesson comes from beyond the next forecast: the lambda of TD(lambda)."""
_SWEEPS: Final = 8
"""Lessons depend on the correction, so the two are worked out in turn this many times."""
_FREEDOM: Final = 0.02
"""How readily a weight leaves zero. The trials' own odds are not held back."""


class Step(NamedTuple):
    """A move that the bot made."""

    features: WinFeatures
    deal_in: float
    """The chance that it saw of dealing in with this move."""


class Run(NamedTuple):
    """One seat's moves in one hand, and how the hand ended for it."""

    steps: list[Step]
    won: bool
    dealt_in: bool


class Practice(NamedTuple):
    record: Record
    runs: list[Run]
    """Those of the estimators."""


def practise(bots: Sequence[Bot], wall: int) -> Practice:
    """`self_play`, with a note of what each estimator made of its moves."""
    steps: dict[int, list[Step]] = {}

    def noting(bot: Bot) -> Bot:
        def play(view: SeatView, seed: int) -> Advice:
            moves = view.legal_moves()
            if not isinstance(bot, Estimator) or WIN in moves or len(moves) == 1:
                return bot(view, seed)
            (move, _, estimate, _), features = weigh(bot, view, seed, Care.PLAY)[0]
            # The discard after a chow or pung is a decision of its own, with the same features.
            if features and move.act not in (Act.CHOW, Act.PUNG):
                steps.setdefault(view.seat, []).append(Step(features, estimate.deal_in))
            return Advice(move)

        return play

    record = self_play([noting(bot) for bot in bots], wall)
    end = record.end.outcome
    assert end
    runs = [Run(made, seat == end.winner, seat == end.discarder) for seat, made in steps.items()]
    return Practice(record, runs)


def fit_correction(runs: Sequence[Run], start: Logistic) -> Logistic:
    correction = start
    for _ in range(_SWEEPS):
        lessons = [lesson for run in runs for lesson in _lessons(run, correction)]
        correction = fit_logistic(WinFeatures._fields, lessons, _FREEDOM, unheld="odds")
    return correction


def _lessons(run: Run, correction: Logistic) -> Iterator[tuple[WinFeatures, float]]:
    """Last move first: each one's features, and the chance that it should have been given.

    That chance supposes that the move does not deal in, so a move that did has no lesson.
    """
    later = None if run.dealt_in else float(run.won)
    for features, deal_in in reversed(run.steps):
        chance = correction.chance(features)
        if later is not None:
            yield features, later
            chance += _CARRY * (later - chance)
        later = (1 - deal_in) * chance


def calibrate_correction(runs: Iterable[Run], correction: Logistic) -> Calibration:
    """Forecasts against results."""
    moves = [(step, run.won) for run in runs for step in run.steps]
    chances = [(1 - step.deal_in) * correction.chance(step.features) for step, _ in moves]
    return calibration(chances, [won for _, won in moves])
