"""Bots playing each other on our engine."""

from collections.abc import Sequence
from hashlib import sha256

from riichi_rulepack.bots import Bot
from riichi_rulepack.errors import RulesError
from riichi_rulepack.play import Game, HandState, Rules, play


def self_play(bots: Sequence[Bot], seed: int) -> tuple[Game, list[HandState]]:
    """Four bots, by seat, play a half game. Gives its end, and the end of each of its hands."""
    game = Game.start(Rules(), sha256(f"self-play {seed}".encode()).digest())
    hands: list[HandState] = []
    while True:
        hands.append(_play_hand(bots, game.hand, seed))
        game = game.with_hand(hands[-1])
        if game.over:
            return game, hands
        game = game.next_hand()


def _play_hand(bots: Sequence[Bot], hand: HandState, seed: int) -> HandState:
    while hand.outcome is None:
        seat = hand.to_act()[0]
        moves = hand.legal_moves(seat)
        move = bots[seat](hand.view(seat), moves, seed).move if len(moves) > 1 else moves[0]
        if move not in moves:
            raise RulesError(f"a bot chose '{move}', which is not legal")
        hand = play(hand, move)
    return hand
