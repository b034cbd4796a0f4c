"""Hands to fit to: from bots playing each other, or from a log."""

from collections.abc import Sequence
from typing import NamedTuple

from mahjong_core.tiles import Wind
from mcr_rulepack.bots import Bot
from mcr_rulepack.botzone import Log, LogError, check_log
from mcr_rulepack.play import Act, HandState, Move, Rules, Wall, deal, play_out
from mcr_rulepack.scoring import BOTZONE


class Record(NamedTuple):
    """One hand: the state before each of its discards, and at its end."""

    turns: Sequence[HandState]
    end: HandState


def self_play(bots: Sequence[Bot], wall: int) -> Record:
    """Four bots play Botzone's duplicate hand on the wall of that seed, which also seats them."""
    dealt = deal(Wall.shuffled(wall, duplicate=True), Rules(BOTZONE), Wind(wall // 4 % 4))
    turns: list[HandState] = []

    def choose(state: HandState, seat: int) -> Move:
        move = bots[(seat + wall) % 4](state.view(seat), wall * 1000 + state.decision).move
        if move.act is Act.DISCARD:
            turns.append(state)
        return move

    return Record(turns, play_out(dealt, choose))


def record_of(log: Log) -> Record:
    """Raises ``LogError`` for a log that does not replay clean, or that a foul cut short."""
    report = check_log(log)
    if report.problems:
        raise LogError(str(report.problems[0]), log.file, log.line)
    if report.foul or report.state.outcome is None:
        raise LogError("the hand was not played to its end", log.file, log.line)
    turns = [each.state for each in report.decisions if each.move.act is Act.DISCARD]
    return Record(turns, report.state)
