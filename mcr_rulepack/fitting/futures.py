"""Guesses at every tile to come, which all the rollouts of one decision share.

Unlike a trial, a future takes each copy out of play as it comes. So a wait can die, a tile can
become the last of its kind, and a hand that keeps several ways open can follow the live one.
"""

from collections.abc import Iterator, Sequence
from operator import mul
from random import Random
from typing import Final, NamedTuple

from mahjong_core.tiles import KINDS, Tile
from mcr_rulepack.bots.hidden import LEFT
from mcr_rulepack.bots.supply import Supply
from mcr_rulepack.bots.tells import SOON

OURS: Final = LEFT + 1
"""Our place in a turn, after the three opponents'."""
_MELD: Final = 0.09
"""The chance that an opponent's turn begins with a meld, which shows two more tiles."""
_CUT_OFF: Final = 0.045
"""The chance that another's pung takes away our draw, or our chow."""
_FLOOR: Final = 0.25
"""At least this share of a tile's copies is expected to remain."""


class Play(NamedTuple):
    """An opponent's discard, or our draw."""

    place: int
    tile: Tile
    shown: list[Tile]
    """What else comes on view."""
    cut_off: bool
    per_copy: Sequence[float]
    """For each tile, the chance that a given one of its unseen copies was to be this ``tile``."""


def futures(supply: Supply, plays: int, count: int, seed: int) -> Iterator[list[Play]]:
    """Each begins with the player to the right, and ends early if no tile is left."""
    chance, weights = Random(seed), [*_weights(supply, plays)]

    def take(unseen: list[int], per_copy: Sequence[float]) -> Tile:
        [tile] = chance.choices(range(KINDS), [*map(mul, per_copy, unseen)])
        unseen[tile] -= 1
        return tile

    for _ in range(count):
        unseen, future = list(supply.unseen), []
        for number, per_copy in enumerate(weights):
            if not (total := sum(map(mul, per_copy, unseen))):
                break
            tile, place = take(unseen, per_copy), number % 4
            melds = place != OURS and sum(unseen) >= 2 and chance.random() < _MELD
            shown = [take(unseen, [1] * KINDS) for _ in range(2 * melds)]
            chances = [each / total for each in per_copy]
            future.append(Play(place, tile, shown, chance.random() < _CUT_OFF, chances))
        yield future


def _weights(supply: Supply, plays: int) -> Iterator[list[float]]:
    """For each play, a copy's weight. It grows as copies go, so that each tile keeps its rate."""
    expected = [float(copies) for copies in supply.unseen]
    for number in range(plays):
        turn, place = divmod(number, 4)
        discards = supply.left if place == LEFT else supply.others
        rates = supply.draws if place == OURS else discards.soon if turn < SOON else discards.later
        yield [rate / (copies or 1) for rate, copies in zip(rates, expected, strict=True)]
        for tile, copies in enumerate(supply.unseen):
            gone = rates[tile] + (place != OURS) * 2 * _MELD * supply.draws[tile]
            expected[tile] = max(expected[tile] - gone, _FLOOR * copies)
