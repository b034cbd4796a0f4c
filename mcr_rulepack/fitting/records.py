"""Hands to fit to: from bots playing each other, or from a log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mahjong_core.tiles import FIRST_FLOWER, Wind
from mcr_rulepack.bots import Bot
from mcr_rulepack.botzone import Log, LogError
from mcr_rulepack.play import Act, HandState, Move, Rules, Wall, deal, play_out
from mcr_rulepack.records import PlayedHand
from mcr_rulepack.records.duplicate import DuplicateHand
from mcr_rulepack.scoring import BOTZONE


class Record(NamedTuple):
    """One hand: the state before each of its discards, and at its end."""

    turns: Sequence[HandState]
    end: HandState


def self_play(bots: Sequence[Bot], wall: int) -> Record:
    """Four bots play Botzone's duplicate hand on the wall of that seed, which also seats them."""
    return recorded(wall, lambda state, seat: move_of(bots, wall, state, seat))


def move_of(bots: Sequence[Bot], wall: int, state: HandState, seat: int) -> Move:
    return seated(bots, wall, seat)(state.view(seat), seed_at(wall, state)).move


def seated(bots: Sequence[Bot], wall: int, seat: int) -> Bot:
    return bots[(seat + wall) % 4]


def seed_at(wall: int, state: HandState) -> int:
    return wall * 1000 + state.decision


def recorded(wall: int, choose: Callable[[HandState, int], Move]) -> Record:
    """The hand of `self_play`, with ``choose(state, seat)`` making every move."""
    dealt = deal(Wall.shuffled(wall, duplicate=True), Rules(BOTZONE), Wind(wall // 4 % 4))
    turns: list[HandState] = []

    def noting(state: HandState, seat: int) -> Move:
        move = choose(state, seat)
        if move.act is Act.DISCARD:
            turns.append(state)
        return move

    return Record(turns, play_out(dealt, noting))


def record_of(log: Log) -> Record:
    """Raises ``LogError`` for a log that does not replay clean, or that a foul cut short."""
    [hand] = DuplicateHand(log).play()
    return record_of_hand(hand)


def record_of_hand(hand: PlayedHand) -> Record:
    """As ``record_of``, for a hand of any format."""
    if hand.checked().end.outcome is None:
        raise LogError("the hand was not played to its end", hand.file, hand.line)
    discards = [each for each in hand.decisions if each.move.act is Act.DISCARD]
    return Record([each.state for each in discards if each.move.tile < FIRST_FLOWER], hand.end)
