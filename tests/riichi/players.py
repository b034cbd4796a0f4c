"""Players with strong and different tastes, so that a few games reach many rules."""

import random
from typing import NamedTuple

from mahjong_core.shanten import riichi_shanten
from mahjong_core.tiles import FIRST_WIND, ORPHANS
from riichi_rulepack.faces import KIND, ONE_OF
from riichi_rulepack.moves import KANS
from riichi_rulepack.play import Act, Game, Rules, play


class Taste(NamedTuple):
    """The chance of taking each kind of move that is offered, and the tiles that are kept."""

    win: float = 0.95
    riichi: float = 0.8
    call: float = 0.15
    kan: float = 0.8
    keeps: frozenset = frozenset()

    def choose(self, round_, moves, rng):
        discards = [move for move in moves if move.act is Act.DISCARD]
        for move in rng.sample(moves, len(moves)):
            if rng.random() < self._liking(move):
                return move
        if not discards:
            return moves[-1]
        counts = round_.players[discards[0].seat].counts
        return min(
            discards,
            key=lambda move: (
                KIND[move.face] in self.keeps,
                riichi_shanten(counts - ONE_OF[move.face]),
                rng.random(),
            ),
        )

    def _liking(self, move):
        if move.act in (Act.CHI, Act.PON):
            return 1 if move.act is Act.PON and KIND[move.face] in self.keeps else self.call
        likings = {Act.WIN: self.win, Act.RIICHI: self.riichi, Act.NO_WIN: 0.5}
        return self.kan if move.act in KANS else likings.get(move.act, 0)


TASTES = (
    Taste(),
    Taste(call=0, riichi=1),
    Taste(call=0.7, riichi=0.3),
    Taste(win=0.4, kan=1, call=0.4),
    Taste(keeps=frozenset(range(FIRST_WIND, 34))),
    Taste(call=0, keeps=frozenset(range(34)) - frozenset(ORPHANS)),
    Taste(call=0.3, keeps=frozenset(range(9))),
)


def varied_hands(seed, rules=Rules()):  # noqa: B008
    """Each hand of one game, as the game at that hand's end."""
    rng, game = random.Random(seed), Game.start(rules, bytes([seed]) * 32)
    tastes = rng.choices(TASTES[:5], k=4)
    while True:
        hand = game.hand
        while not hand.outcome:
            seat = hand.to_act()[0]
            hand = play(hand, tastes[seat].choose(hand.round, hand.legal_moves(seat), rng))
        game = game.with_hand(hand)
        yield game
        if game.over:
            return
        game = game.next_hand()
