"""Rebuilding a hand from its wall and the moves that took effect.

A stored hand is replayed rather than trusted, so whatever is restored has passed every rule.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from mahjong_core.tiles import Wind
from mcr_rulepack.errors import StateError
from mcr_rulepack.play.engine import apply, claims, deal, time_out
from mcr_rulepack.play.moves import DISCARD, HIDDEN, Act, Move
from mcr_rulepack.play.state import CLAIMS, HandState, Rules, Step
from mcr_rulepack.play.wall import Piece, Wall


class Played(NamedTuple):
    """A move that took effect, with the piece that its event names."""

    act: Act
    seat: int
    piece: Piece


def played(state: HandState) -> list[Played]:
    history = state.history
    if not state.rules.keep_flowers:
        return [Played(act, seat, piece) for act, seat, _, piece in history if act <= Act.WIN]
    moves = []
    for before, (act, seat, _, piece) in pairwise(history):
        if before.act is Act.FLOWER_OFFER and act is not Act.FLOWER:
            moves.append(Played(Act.PASS, before.seat, 0))  # the offer moved on
        elif act <= Act.WIN or act is Act.FLOWER or act is Act.FLOWER_DISCARD:
            moves.append(Played(DISCARD if act is Act.FLOWER_DISCARD else act, seat, piece))
    return moves


def replay(
    wall: Wall,
    rules: Rules,
    prevalent: Wind,
    moves: Iterable[Played],
    answers: Iterable[tuple[int, Move]] | None,
) -> HandState:
    """Play the moves again. ``answers`` are those of the open claim window, if there is one."""
    # With every window open, the moves alone say who claimed what.
    state = deal(wall, rules._replace(always_ask=True), prevalent)
    for act, seat, piece in moves:
        if piece not in range(len(wall.faces)):
            raise StateError("bad_history", f"there is no piece {piece}")
        move = Move(act, HIDDEN if act in (Act.WIN, Act.PASS) else wall.faces[piece])
        last = state.history[-1]
        claim = act in (Act.CHOW, Act.PUNG, Act.KONG) or (
            act is Act.WIN and state.phase is CLAIMS and piece == last.piece
        )
        if state.phase is CLAIMS and not claim:
            state = time_out(state).state
        state = _accepted(apply(state, seat, move, piece if act is DISCARD else HIDDEN), move)
        if claim:
            state = time_out(state).state
    if answers is None:
        return (time_out(state).state if state.phase is CLAIMS else state)._replace(rules=rules)
    if state.phase is not CLAIMS:
        raise StateError("bad_history", "there are answers, but no tile is in play")
    return _reopened(state._replace(rules=rules), answers)


def _reopened(state: HandState, answers: Iterable[tuple[int, Move]]) -> HandState:
    """The window stays open even with nobody left to ask, as it may be after ``resample``."""
    calls = list(claims(state))
    given = tuple(sorted(answers))
    for seat, move in given:
        if seat not in range(4) or move not in calls[seat]:
            raise StateError("bad_history", f"seat {seat} cannot have given that answer")
        calls[seat] = ()
    return state._replace(calls=tuple(calls), answers=given)


def _accepted(step: Step, move: Move) -> HandState:
    if step.violation is not None:
        raise StateError("bad_history", f"the move '{move}' cannot have been played")
    return step.state
