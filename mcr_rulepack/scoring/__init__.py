"""Scoring: the 81 fans in two profiles, waits and payments. docs/rules.md gives the rules."""

from mcr_rulepack.scoring.awards import Award
from mcr_rulepack.scoring.evaluation import Evaluation, score, settle
from mcr_rulepack.scoring.fans import ALL_FANS, AnyFan, Combination, Fan
from mcr_rulepack.scoring.profiles import BOTZONE, GREEN_BOOK, MINIMUM, PROFILES, Profile
from mcr_rulepack.scoring.shapes import winning_tiles
from mcr_rulepack.scoring.waiting import Wait, Waits, qualifying_points, waits

__all__ = [
    "ALL_FANS",
    "BOTZONE",
    "GREEN_BOOK",
    "MINIMUM",
    "PROFILES",
    "AnyFan",
    "Award",
    "Combination",
    "Evaluation",
    "Fan",
    "Profile",
    "Wait",
    "Waits",
    "qualifying_points",
    "score",
    "settle",
    "waits",
    "winning_tiles",
]
