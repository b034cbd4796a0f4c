"""What the goals that a move keeps say together, each counting by its ease.

Say that half of the ease is in goals that let go of 2m and E, and half in goals that let go of 7p
and E. Then E is sure to go, and its danger lies ahead. The other two are *contested*: a trial keeps
whichever it turns out to need, but a player must give up one of them without knowing.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mahjong_core.method import NEVER, Moments, Prospect
from mahjong_core.tiles import Tile
from mcr_rulepack.bots.winning import FAR, Kept, Style


class Spread(NamedTuple):
    """Lists and dictionaries hold shares of the ``ease``."""

    won: Moments
    ease: float
    win: Prospect
    """What the mean win is worth."""
    self_drawn: float
    by_distance: list[float]
    by_style: list[float]
    spared: dict[Tile, float]
    """For a held tile, the goals that let it go."""
    needed: list[float]
    """For each tile, the goals that lack it."""


def spread_of(kept: Sequence[Kept]) -> Spread:
    total = sum([branch.ease for branch, _ in kept])
    won, self_drawn, points, rank = NEVER, 0.0, 0.0, 0.0
    by_distance, by_style = [0.0] * (FAR + 1), [0.0] * len(Style)
    spared: defaultdict[Tile, float] = defaultdict(float)
    for branch, surplus in kept:
        share = branch.ease / total
        won |= branch.won
        self_drawn += share * branch.self_drawn
        points += share * branch.points
        rank += share * branch.rank
        by_distance[branch.distance] += share
        by_style[branch.style] += share
        for tile in surplus:
            spared[tile] += share
    if not kept:
        by_distance[FAR] = 1
    needs = zip(*[branch.needs for branch, _ in kept], strict=True)
    needed = [sum(eases) / total for eases in needs]
    win = Prospect(points, rank)
    return Spread(won, total, win, self_drawn, by_distance, by_style, spared, needed)
