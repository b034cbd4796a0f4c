"""How far a hand is from winning: shanten, useful tiles, and routes to eight points."""

from mcr_rulepack.analysis._fast import (
    mcr_shanten,
    mcr_useful,
    regular_shanten,
    riichi_shanten,
    riichi_shanten_of_ids,
    riichi_useful,
)
from mcr_rulepack.analysis._shanten import (
    Discard,
    Rules,
    discards,
    shanten,
    shanten_by_form,
    unseen_counts,
    useful_tiles,
)
from mcr_rulepack.analysis._targets import Target, regular_targets

__all__ = [
    "Discard",
    "Rules",
    "Target",
    "discards",
    "mcr_shanten",
    "mcr_useful",
    "regular_shanten",
    "regular_targets",
    "riichi_shanten",
    "riichi_shanten_of_ids",
    "riichi_useful",
    "shanten",
    "shanten_by_form",
    "unseen_counts",
    "useful_tiles",
]
