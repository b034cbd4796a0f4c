"""Rebuilding a hand from its wall and the moves that took effect.

A stored hand is replayed rather than trusted, so whatever is restored has passed every rule.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

from riichi_rulepack.errors import RulesError
from riichi_rulepack.moves import CALLS, DISCARD, DRAW, NOBODY, SEATS, Act, Event
from riichi_rulepack.play.engine import claim_options, deal, discard, play, time_out
from riichi_rulepack.play.outcome import Ending
from riichi_rulepack.play.round import Rules
from riichi_rulepack.play.state import HandState, Setting

_NOT_CHOSEN: Final = (DRAW, Act.DORA, Act.DEPOSIT)


class Played(NamedTuple):
    """A move, told by the pieces that it takes or wins on."""

    act: Act
    seat: int
    pieces: bytes


def played(hand: HandState) -> list[Played]:
    moves = [
        Played(event.act, event.seat, pieces)
        for event, pieces in hand.history
        if event.act not in _NOT_CHOSEN and event.seat != NOBODY
    ]
    if hand.outcome and hand.outcome.ending is Ending.TRIPLE_RON:
        moves += [Played(Act.WIN, seat, moves[-1].pieces) for seat in hand.outcome.ready]
    return moves


def answered(hand: HandState) -> list[Played] | None:
    """The answers about the tile on offer, or ``None`` if there is no such tile."""
    if not hand.claiming:
        return None
    return [Played(move.act, move.seat, hand.pieces_for(move)) for move in hand.answers]


def replay(
    setting: Setting, rules: Rules, moves: Iterable[Played], answers: Iterable[Played] | None
) -> HandState:
    # With everyone asked about every tile, the moves alone say who claimed what.
    hand = deal(setting.wall, rules, setting.standing, always_ask=True)
    for move in moves:
        on_offer = hand.history[-1][1]
        claim = move.act in CALLS or (move.act is Act.WIN and move.pieces == on_offer)
        if hand.claiming and not claim:
            hand = time_out(hand)
        hand = _play(hand, move)
        if move.act in CALLS:
            hand = time_out(hand)
    if answers is None:
        return (time_out(hand) if hand.claiming else hand)._replace(setting=setting)
    if not hand.claiming or hand.answers:
        raise RulesError("there are answers, but no tile is on offer")
    return _reopened(hand._replace(setting=setting), answers)


def _play(hand: HandState, move: Played) -> HandState:
    if move.act is DISCARD and len(move.pieces) == 1 and move.pieces in hand.discardable(move.seat):
        return discard(hand, move.pieces[0])
    return play(hand, _option(hand, move))


def _reopened(hand: HandState, answers: Iterable[Played]) -> HandState:
    """The tile stays on offer even with nobody left to ask, as it may after ``resample``."""
    hand = hand._replace(options=claim_options(hand))
    for answer in sorted(answers, key=lambda answer: answer.seat):
        hand = hand._replace(
            answers=(*hand.answers, _option(hand, answer)),
            options=tuple(() if seat == answer.seat else hand.options[seat] for seat in SEATS),
        )
    return hand


def _option(hand: HandState, move: Played) -> Event:
    for option in hand.options[move.seat]:
        if option.act is move.act and hand.pieces_for(option) == move.pieces:
            return option
    raise RulesError(f"seat {move.seat} cannot have played that {move.act.name.lower()}")
