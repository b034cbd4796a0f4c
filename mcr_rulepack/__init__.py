"""Mahjong Competition Rules: hands, scoring, analysis, play and bots.

Scoring is here. The rest is imported only when asked for, from ``analysis``, ``play``, ``bots``,
``botzone``, ``pack`` and ``mahjonggb``.
"""

from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import Wind
from mcr_rulepack.context import Context
from mcr_rulepack.errors import ContextError, HandError, McrError, NotationError, StateError
from mcr_rulepack.hand import Hand
from mcr_rulepack.scoring import BOTZONE, GREEN_BOOK, Evaluation, Fan, score, settle, waits

__all__ = [
    "BOTZONE",
    "GREEN_BOOK",
    "Context",
    "ContextError",
    "Evaluation",
    "Fan",
    "Hand",
    "HandError",
    "McrError",
    "Meld",
    "MeldKind",
    "NotationError",
    "StateError",
    "Wind",
    "score",
    "settle",
    "waits",
]
