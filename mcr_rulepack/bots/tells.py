"""What a player's discards and melds give away about the rest of the hand.

A player who let 8s go early seldom holds 9s, and one who keeps discarding dots holds more of the
other suits. No rule here says so: a `Network` learns it from hands in which every tile is known.

The network is told *facts*. Most come in planes, which have a fact for each tile and one more for a
tile that is not known. A discard is in two planes, for how early it came and for how long ago.
"""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from mahjong_core.melds import Meld, MeldKind
from mahjong_core.method import Network
from mahjong_core.tiles import KINDS, Tile
from mcr_rulepack.play import HIDDEN

_HOW_EARLY: Final = (2, 5)
"""A discard goes in the next plane once the player has made so many before it."""
_HOW_OLD: Final = (1, 3, 6)
"""And likewise for those made after it."""
_FIRST_OLD: Final = len(_HOW_EARLY) + 1
_CHOWS: Final = _FIRST_OLD + len(_HOW_OLD) + 1
_PUNGS: Final = _CHOWS + 1
PLANES: Final = _PUNGS + 1
PLANE: Final = KINDS + 1
_COUNTS: Final = (16, 5, 4)
"""The facts after the planes: for so many numbers of discards, melds and discards since a meld."""
FACTS: Final = PLANES * PLANE + sum(_COUNTS)
_SUREST: Final = 20.0
"""Outputs are kept within this of zero, so that no stored network can overflow `exp`."""


class Shown(NamedTuple):
    """All that a player has put on the table."""

    discards: tuple[Tile, ...]
    """The oldest first, claimed ones too. Any may be ``HIDDEN``."""
    melds: tuple[Meld, ...]
    since_meld: int
    """Discards since the last meld."""

    def facts(self) -> Iterator[int]:
        for before, tile in enumerate(self.discards):
            after = len(self.discards) - 1 - before
            yield _fact(bisect(_HOW_EARLY, before), tile)
            yield _fact(_FIRST_OLD + bisect(_HOW_OLD, after), tile)
        for kind, tile in self.melds:
            # By its middle tile, a chow is mirrored as a tile is when ranks are reversed.
            yield _fact(_CHOWS, tile + 1) if kind is MeldKind.CHOW else _fact(_PUNGS, tile)
        first = PLANES * PLANE
        counts = len(self.discards), len(self.melds), self.since_meld
        for count, told_apart in zip(counts, _COUNTS, strict=True):
            yield first + min(count, told_apart - 1)
            first += told_apart


def _fact(plane: int, tile: Tile) -> int:
    return plane * PLANE + (KINDS if tile == HIDDEN else tile)


class Tells(NamedTuple):
    """For each tile, the logarithm of how many copies the player is expected to..."""

    holds: list[float]
    """...have concealed."""
    sheds: list[float]
    """...discard in the next `SOON` turns."""
    waits: list[float]
    """...be able to win on, which is at most one."""


SOON: Final = 3
OUTPUTS: Final = len(Tells._fields) * KINDS


@lru_cache(maxsize=64)
def tells_of(shown: Shown, network: Network) -> Tells:
    """Remembered, since a player shows nothing new between two turns."""
    logs = [max(-_SUREST, min(each, _SUREST)) for each in network.outputs(shown.facts())]
    return Tells(logs[:KINDS], logs[KINDS : 2 * KINDS], logs[2 * KINDS :])
