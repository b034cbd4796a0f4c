"""PyMahjongGB's functions, with no compiler: import them from here instead of ``MahjongGB``."""

from mcr_rulepack.mahjonggb._fans import MahjongFanCalculator

__all__ = ["MahjongFanCalculator"]
