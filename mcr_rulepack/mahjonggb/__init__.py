"""PyMahjongGB's functions, with no compiler: import them from here instead of ``MahjongGB``."""

from mcr_rulepack.mahjonggb.fans import MahjongFanCalculator
from mcr_rulepack.mahjonggb.shanten import (
    HonorsAndKnittedTilesShanten,
    KnittedStraightShanten,
    MahjongShanten,
    RegularShanten,
    SevenPairsShanten,
    ThirteenOrphansShanten,
)

__all__ = [
    "HonorsAndKnittedTilesShanten",
    "KnittedStraightShanten",
    "MahjongFanCalculator",
    "MahjongShanten",
    "RegularShanten",
    "SevenPairsShanten",
    "ThirteenOrphansShanten",
]
