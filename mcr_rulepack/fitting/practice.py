"""Self-play in which the estimator takes notes, for `correction` to learn from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from mcr_rulepack.bots import Advice, Bot, Estimator
from mcr_rulepack.bots.estimator import MAX_TRIALS, weigh
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.bots.weighing import Care, Weighed
from mcr_rulepack.fitting.records import Record, self_play
from mcr_rulepack.play import WIN, Act, SeatView

_STUDY_EVERY: Final = 9
"""Of the decisions, about one in so many is weighed again at greater depth."""
_DEEPER: Final = 4
"""That takes this many times the steps and the trials."""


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


class SecondOpinion(NamedTuple):
    """One candidate of a decision that was weighed twice."""

    features: WinFeatures
    points: float
    deeper_odds: float
    """What ``features.odds`` became at the greater depth."""


class Practice(NamedTuple):
    record: Record
    runs: list[Run]
    """Those of the estimators."""
    studies: list[list[SecondOpinion]]
    """For some decisions, all their candidates."""


def practise(bots: Sequence[Bot], wall: int) -> Practice:
    """`self_play`, with notes of what each estimator made of its moves."""
    steps: dict[int, list[Step]] = {}
    studies = []

    def noting(bot: Bot) -> Bot:
        def play(view: SeatView, seed: int) -> Advice:
            moves = view.legal_moves()
            if not isinstance(bot, Estimator) or WIN in moves or len(moves) == 1:
                return bot(view, seed)
            weighed = weigh(bot, view, seed, Care.PLAY)
            if seed % _STUDY_EVERY == 0:
                studies.append(_study(bot, view, seed, weighed))
            (move, _, estimate, _), features = weighed[0]
            # The discard after a chow or pung is a decision of its own, with the same features.
            if features and move.act not in (Act.CHOW, Act.PUNG):
                steps.setdefault(view.seat, []).append(Step(features, estimate.deal_in))
            return Advice(move)

        return play

    record = self_play([noting(bot) for bot in bots], wall)
    end = record.end.outcome
    assert end
    runs = [Run(made, seat == end.winner, seat == end.discarder) for seat, made in steps.items()]
    return Practice(record, runs, studies)


def _study(bot: Estimator, view: SeatView, seed: int, first: list[Weighed]) -> list[SecondOpinion]:
    """The deeper look has other trials, so that it does not share the luck of the first."""
    trials = min(_DEEPER * bot.trials, MAX_TRIALS)
    deeper = weigh(
        replace(bot, trials=trials, steps=_DEEPER * bot.steps), view, seed + 1, Care.PLAY
    )
    odds = {candidate.label: features.odds for candidate, features in deeper if features}
    return [
        SecondOpinion(features, candidate.estimate.points, odds[candidate.label])
        for candidate, features in first
        if features
    ]
