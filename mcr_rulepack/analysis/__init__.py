"""How far a hand is from winning: shanten, useful tiles, and routes to eight points."""

from mahjong_core.shanten.forms import regular_shanten
from mahjong_core.shanten.riichi import riichi_shanten, riichi_useful
from mahjong_core.shanten.targets import Target, regular_targets
from mcr_rulepack.analysis.appraisal import Goal
from mcr_rulepack.analysis.distance import (
    Discard,
    Rules,
    discards,
    shanten,
    shanten_by_form,
    unseen_counts,
    useful_tiles,
)
from mcr_rulepack.analysis.fast import mcr_shanten, mcr_useful, riichi_shanten_of_ids
from mcr_rulepack.analysis.goals import Goals, find_goals
from mcr_rulepack.analysis.routing import Route, Routes, routes

__all__ = [
    "Discard",
    "Goal",
    "Goals",
    "Route",
    "Routes",
    "Rules",
    "Target",
    "discards",
    "find_goals",
    "mcr_shanten",
    "mcr_useful",
    "regular_shanten",
    "regular_targets",
    "riichi_shanten",
    "riichi_shanten_of_ids",
    "riichi_useful",
    "routes",
    "shanten",
    "shanten_by_form",
    "unseen_counts",
    "useful_tiles",
]
