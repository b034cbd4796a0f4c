"""What would have come of another move: the bot plays on from it for two turns.

All the rollouts of one decision meet the same luck. Each seat of a duplicate hand has a wall of its
own, and the opponents repeat the discards that they really made, without claiming or winning. So
the difference between two rollouts is mostly that between their moves.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import Final, NamedTuple

from mcr_rulepack.bots import BOTS
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.bots.tables import TURNS, Tables
from mcr_rulepack.bots.weighing import Weighed
from mcr_rulepack.play import PASS, WIN, Act, Event, HandState, Move, apply
from mcr_rulepack.play.turns import next_to_move

_LENGTH: Final = 2
"""The bot's own discards after the move."""
_DEAL_IN_COST: Final = 0.25
"""In wins: dealing in costs about 13 points more than watching, and a win gains about 53."""


class Rollout(NamedTuple):
    """A move turned out to be worth ``settled`` wins, and ``open`` times the last forecast."""

    first: WinFeatures
    last: WinFeatures
    open: float
    """The chance that a real hand would have lasted until then."""
    settled: float
    """A win on the way, less the risks that were run."""


def roll_out(
    state: HandState,
    seat: int,
    move: Weighed,
    future: Sequence[Event],
    best: Callable[[HandState], Weighed],
    tables: Tables,
) -> Rollout:
    """``future`` is what really followed ``state``, and ``best`` gives the bot's later moves."""
    assert move.features
    first = last = move.features
    scripts = [[e.tile for e in future if (e.act, e.seat) == (Act.DISCARD, n)] for n in range(4)]
    forced = [move.candidate.move]
    if forced[0].act in (Act.CHOW, Act.PUNG):
        forced.append(Move(Act.DISCARD, move.candidate.discard))
    lasts, settled, then, discards = 1.0, 0.0, state, 0
    while state.outcome is None and discards < _LENGTH:
        mover = next_to_move(state)
        moves = state.legal_moves(mover)
        if mover != seat:
            chosen = _scripted(state, mover, scripts[mover])
        elif forced:
            chosen = forced.pop(0)
        elif WIN in moves:
            return Rollout(first, last, 0, settled + lasts * _calm(then, state, tables))
        else:
            (chosen, _, estimate, _), features = best(state)
            if features and chosen.act not in (Act.CHOW, Act.PUNG):  # its discard is weighed next
                lasts *= _calm(then, state, tables)
                settled -= lasts * estimate.deal_in * _DEAL_IN_COST
                lasts *= 1 - estimate.deal_in
                last, then = features, state
            discards += chosen.act is Act.DISCARD
        state = apply(state, mover, chosen).state
    return Rollout(first, last, lasts * (state.outcome is None), settled)


def _scripted(state: HandState, seat: int, script: list[int]) -> Move:
    """An opponent's move: a pass, or the next discard of the script, or else any loose tile."""
    moves = state.legal_moves(seat)
    if PASS in moves:
        return PASS
    if script and (discard := Move(Act.DISCARD, script.pop(0))) in moves:
        return discard
    view = state.view(seat)
    return Move(Act.DISCARD, view.concealed[-1]) if WIN in moves else BOTS["simple"](view, 0).move


def _calm(then: HandState, now: HandState, tables: Tables) -> float:
    """The chance that no real opponent would have won in between."""
    start, stop = [sum(e.act is Act.DISCARD for e in each.history) for each in (then, now)]
    return prod(1 - 3 * tables.ending[min(n // 4, TURNS - 1)] for n in range(start, stop))
