"""How easily a goal comes, by arithmetic: the twin of the trials in `race`, without their noise.

A goal's *ease* is about the chance that its tiles all come in the next few turns. It multiplies
their rates where the trials say "and", and adds where they say "or". So it tells apart goals that
are too rare for any trial, but it overrates a hand whose goals overlap, which the trials do not.

Say that every tile is one draw in 30, and one discard in 30. A chow that lacks one tile is then
completed at a rate of 2/30 a turn, by a draw or from the left. If that tile wins, the rate is 4/30.
"""

from collections.abc import Collection, Sequence
from math import factorial
from typing import Final, NamedTuple

from mahjong_core.tiles import Tile
from mcr_rulepack.bots.finishes import Finish
from mcr_rulepack.bots.supply import Supply

_PATIENCE: Final = 1.25
"""The turns that each tile but the last is given to come."""
ORDERS: Final = [0.0, *(factorial(n) * _PATIENCE**n for n in range(15))]
"""By distance: the tiles before the last may come in any order."""


class Ease(NamedTuple):
    """Of a set, a pair or a lone tile that lacks some ``tiles``."""

    tiles: list[Tile]
    complete: tuple[float, float]
    """By draws alone, and by draws or a claim."""
    finishes: tuple[float, ...]
    """By `Finish`: with its last tile as the winning one."""


class Rates:
    """How often in a turn each tile is ``drawn``, comes ``from_left``, and is ``discarded``."""

    def __init__(self, supply: Supply) -> None:
        self._unseen = supply.unseen
        self.drawn = supply.draws
        self.from_left = supply.left.mean()
        others = supply.others.mean()
        self.discarded = [a + 2 * b for a, b in zip(self.from_left, others, strict=True)]

    def ease(
        self,
        lacking: Sequence[tuple[Tile, int]],
        claim_rates: Sequence[float],
        waits: Collection[Tile],
    ) -> Ease:
        """``lacking`` has each tile and which copy it is. A pair has no ``claim_rates``."""
        all_drawn = 1.0
        for tile, copy in lacking:
            # Copies are alike, so their order is not one of the `ORDERS`.
            remains = max(0, self._unseen[tile] - copy + 1) / (self._unseen[tile] or 1)
            all_drawn *= self.drawn[tile] * remains / copy
        drawn = claimed = discarded = drawn_wait = plain_discard = 0.0
        for tile, _ in lacking if all_drawn else ():
            others_drawn = all_drawn / self.drawn[tile]
            by_discard = others_drawn * self.discarded[tile]
            drawn += all_drawn
            claimed += others_drawn * claim_rates[tile] if claim_rates else 0
            discarded += by_discard
            if tile in waits:
                drawn_wait += all_drawn
            else:
                plain_discard += by_discard
        wait = drawn_wait + discarded - plain_discard
        return Ease(
            [tile for tile, _ in lacking],
            (all_drawn, all_drawn + claimed / len(lacking)),
            (drawn + discarded, drawn, wait, drawn_wait, plain_discard, discarded),  # by Finish
        )


def ease_of(groups: list[Ease], claims: bool, finish: Finish) -> float:
    """That one of the groups gets such a last tile, and all the others are complete."""
    wins, earlier_complete = 0.0, 1.0
    for _, complete, finishes in groups:
        wins = wins * complete[claims] + earlier_complete * finishes[finish]
        earlier_complete *= complete[claims]
    return wins


def ease_on(tile: Tile, groups: list[Ease], claims: bool) -> float:
    """That this tile comes last, as the only one that its group lacks."""
    wins, alone = 1.0, False
    for tiles, complete, finishes in groups:
        alone |= tiles == [tile]
        wins *= finishes[Finish.ANY] if tiles == [tile] else complete[claims]
    return wins if alone else 0.0
