"""Every hand of sets and a pair within some distance, with no regard to its worth."""

import sys
from typing import NamedTuple

from mahjong_core.counts import FOURS, ONE, Counts, size
from mahjong_core.melds import Meld
from mahjong_core.shanten.walk import ANY_PAIR, Budget, Walk, sets_lacking, without_pair
from mahjong_core.tiles import Tile
from mahjong_core.tuples import make


class Target(NamedTuple):
    """One reading of a complete hand. Its concealed tiles are ``counts - surplus + needs``."""

    distance: int
    """The number of tiles in ``needs``: one more than the shanten that this target stands for."""
    needs: Counts
    surplus: Counts
    """Held tiles with no place in it. A discard keeps the targets that have it as surplus."""
    sets: tuple[Meld, ...]
    """The chows and pungs besides the melds, in tile order."""
    pair: Tile


def regular_targets(
    counts: Counts,
    within: int,
    available: Counts | None = None,
    *,
    empty_sets: bool = True,
    steps: int | None = None,
) -> list[Target]:
    """The targets that lack at most ``within`` tiles, nearest first. Nothing is checked.

    ``counts`` are 3n+1 or 3n+2 concealed tiles, and a target has n sets. It needs no more than is
    ``available``; by default that is every copy not in ``counts``, so a hand with melds should say.
    With ``empty_sets`` false, each set has a kind of tile that is held; the pair need not.
    ``steps`` caps the work, and so cuts the list short. A step is a set tried or a target made.
    """
    gone = 0 if available is None else FOURS - counts - available
    slot = sets_lacking(counts, 3 if empty_sets else 2)
    walk = Walk(counts, gone, [slot] * (size(counts) // 3), ANY_PAIR)
    budget = Budget(sys.maxsize if steps is None else steps)
    targets = []
    for distance in range(walk.nearest, within + 1):
        for sets, rest, taken, pairs in walk.frames(distance, budget):
            for pair in pairs:
                target = taken - gone + 2 * ONE[pair]
                surplus = without_pair(rest, pair)
                needs = target + surplus - counts
                targets.append(make(Target, (distance, needs, surplus, sets, pair)))
        if budget.steps < 0:
            break
    return targets
