"""Self-play in which the estimator studies some decisions, for `correction` to learn from."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from mahjong_core.method import Estimate
from mcr_rulepack.bots import Bot, Estimator
from mcr_rulepack.bots.estimator import weigh
from mcr_rulepack.bots.weighing import Care, Weighed
from mcr_rulepack.bots.win_features import WinFeatures
from mcr_rulepack.fitting.records import Record, move_of, recorded, seated, seed_at
from mcr_rulepack.fitting.rollouts import Rollout, Study
from mcr_rulepack.play import WIN, HandState, Move

_STUDY_EVERY: Final = 11
"""Of the decisions, about one in so many is studied by rollouts."""
_CONTENDERS: Final = 3


class Note(NamedTuple):
    """A move that the bot made."""

    features: WinFeatures
    estimate: Estimate


class Course(NamedTuple):
    """One seat's moves in a hand, in order, and how it came out."""

    notes: list[Note]
    won: bool
    payment: int


class Practice(NamedTuple):
    record: Record
    courses: list[Course]
    """Those of the estimators."""
    studies: list[list[Rollout]]
    """For some decisions, a rollout of each contender."""


def practise(bots: Sequence[Bot], wall: int) -> Practice:
    """`self_play`, with what each estimator made of its moves and of some others. Needs NumPy."""
    notes: defaultdict[int, list[Note]] = defaultdict(list)
    studies = []

    def choose(state: HandState, seat: int) -> Move:
        bot, moves = seated(bots, wall, seat), state.legal_moves(seat)
        if not isinstance(bot, Estimator) or WIN in moves or len(moves) == 1:
            return move_of(bots, wall, state, seat)
        view, seed = state.view(seat), seed_at(wall, state)
        weighed = weigh(bot, view, seed, Care.PLAY)
        if seed % _STUDY_EVERY == 0 and len(weighed) > 1:
            contenders = _contenders(weighed, Random(seed))
            studies.append([*map(Study(bot, view, seed).roll_out, contenders)])
        (move, _, estimate, _), features = weighed[0]
        assert features
        notes[seat].append(Note(features, estimate))
        return move

    record = recorded(wall, choose)
    end = record.end.outcome
    assert end
    courses = [Course(made, seat == end.winner, end.payments[seat]) for seat, made in notes.items()]
    return Practice(record, courses, studies)


def _contenders(weighed: list[Weighed], chance: Random) -> list[Weighed]:
    """The best few moves, each claim with its best discard. One more keeps bad moves known."""
    by_move: dict[Move, Weighed] = {}
    for each in weighed:
        by_move.setdefault(each.candidate.move, each)
    best = [*by_move.values()][:_CONTENDERS]
    rest = [each for each in weighed if each not in best]
    return [*best, chance.choice(rest)] if rest else best
