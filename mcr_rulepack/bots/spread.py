"""What the goals of a hand say together, each counting as often as the trials win it.

Say that half of the wins come from goals that let go of 2m and E, and half from goals that let go
of 7p and E. Then E is sure to go, and its danger lies ahead. The other two are *contested*: a trial
keeps whichever it turns out to need, but a player must give up one of them without knowing.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from mahjong_core.tiles import Tile
from mcr_rulepack.bots.winning import Branch

_FAR: Final = 6
"""The distance of a hand that wins no trial."""


class Spread(NamedTuple):
    distance: float
    """The goals' mean."""
    contested: float
    """For each tile, the share of the goals that let it go times the share that keep it, summed."""
    danger_ahead: float
    """The chance of dealing in with the tiles that must still go, if they went now."""


def spread_of(branches: Sequence[Branch], danger: Callable[[Tile], float]) -> Spread:
    total = distances = 0
    spared: defaultdict[Tile, int] = defaultdict(int)
    for _, surplus, distance, _, _, weight in branches:
        total += weight
        distances += weight * distance
        for tile in surplus:
            spared[tile] += weight
    if not total:
        return Spread(_FAR, 0, 0)
    shares = {tile: weight / total for tile, weight in spared.items()}
    return Spread(
        distances / total,
        sum([share * (1 - share) for share in shares.values()]),
        sum([share * danger(tile) for tile, share in shares.items()]),
    )
