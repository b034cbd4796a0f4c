"""Self-play in which the estimator takes notes, for `correction` to learn from."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from mcr_rulepack.bots import Bot, Estimator
from mcr_rulepack.bots.estimator import weigh
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.bots.tables import packaged_tables
from mcr_rulepack.bots.weighing import Care, Weighed
from mcr_rulepack.fitting.records import Record, move_of, recorded, seated, seed_at
from mcr_rulepack.fitting.rollouts import Rollout, roll_out
from mcr_rulepack.play import PASS, WIN, Act, HandState, Move

_STUDY_EVERY: Final = 3
"""Of the decisions, about one in so many is studied by rollouts."""
_CONTENDERS: Final = 4
_CLOSE: Final = 3.5
"""A move contends if it is within this many points of the best."""


class Note(NamedTuple):
    """A move that the bot made."""

    features: WinFeatures
    deal_in: float
    """The chance that it saw of dealing in with this move."""


class Run(NamedTuple):
    """One seat's moves in one hand, and how the hand ended for it."""

    notes: list[Note]
    won: bool
    dealt_in: bool


class Practice(NamedTuple):
    record: Record
    runs: list[Run]
    """Those of the estimators."""
    studies: list[list[Rollout]]
    """For some decisions, a rollout of each contender."""


def practise(bots: Sequence[Bot], wall: int) -> Practice:
    """`self_play`, with notes of what each estimator made of its moves and of some others."""
    notes: defaultdict[int, list[Note]] = defaultdict(list)
    to_study: list[tuple[Estimator, int, HandState, list[Weighed]]] = []

    def choose(state: HandState, seat: int) -> Move:
        bot, moves = seated(bots, wall, seat), state.legal_moves(seat)
        if not isinstance(bot, Estimator) or WIN in moves or len(moves) == 1:
            return move_of(bots, wall, state, seat)
        weighed = weigh(bot, state.view(seat), seed_at(wall, state), Care.PLAY)
        # Another's claim could outrank the move that a rollout is to begin with.
        unopposed = all(answer == PASS for _, answer in state.answers)
        if unopposed and seed_at(wall, state) % _STUDY_EVERY == 0:
            to_study.append((bot, seat, state, _contenders(weighed)))
        (move, _, estimate, _), features = weighed[0]
        # The discard after a chow or pung is a decision of its own, with the same features.
        if features and move.act not in (Act.CHOW, Act.PUNG):
            notes[seat].append(Note(features, estimate.deal_in))
        return move

    record = recorded(wall, choose)
    history, end = record.end.history, record.end.outcome
    assert end
    runs = [Run(made, seat == end.winner, seat == end.discarder) for seat, made in notes.items()]
    studies = []
    for bot, seat, state, moves in to_study:
        if len(moves) > 1:
            future, best = history[state.decision :], partial(_best, bot, wall, seat)
            tables = bot.tables or packaged_tables()
            studies.append([roll_out(state, seat, move, future, best, tables) for move in moves])
    return Practice(record, runs, studies)


def _contenders(weighed: list[Weighed]) -> list[Weighed]:
    """The best few moves. A claim counts once, with its best discard."""
    by_move: dict[Move, Weighed] = {}
    for each in weighed:
        if each.candidate.estimate.points > weighed[0].candidate.estimate.points - _CLOSE:
            by_move.setdefault(each.candidate.move, each)
    return [*by_move.values()][:_CONTENDERS]


def _best(bot: Estimator, wall: int, seat: int, state: HandState) -> Weighed:
    return weigh(bot, state.view(seat), seed_at(wall, state), Care.PLAY)[0]
