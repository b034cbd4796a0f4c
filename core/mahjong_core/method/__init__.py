"""The half of Manue's method that fits any mahjong: trials, outcomes, rank and trees.

A variant supplies its goals, payments and fitted tables. For each candidate move:

1. A `Timeline` says when, in each of many trials, the tiles that a goal needs come. `share_out`
   gives each trial that is won to one value of win.
2. A `Standing` prices any change of the four scores, in points and in final rank.
3. `Estimate.combine` weighs dealing in, winning, a draw and another's win into eight figures.

`Tree`, `Logistic`, `Perceptron`, `Network` and `LeadTable` are fitted: see
`mahjong_core.method.fitting`.
"""

from mahjong_core.method.estimate import Estimate
from mahjong_core.method.logistic import Logistic
from mahjong_core.method.network import Network
from mahjong_core.method.outcomes import Changes, Prospect, payment
from mahjong_core.method.perceptron import Perceptron
from mahjong_core.method.rank import LeadTable, Standing
from mahjong_core.method.stored import FittedTableError, Probability, TableFormat
from mahjong_core.method.timeline import NEVER, Moments, Timeline, share_out
from mahjong_core.method.tree import Tree

__all__ = [
    "NEVER",
    "Changes",
    "Estimate",
    "FittedTableError",
    "LeadTable",
    "Logistic",
    "Moments",
    "Network",
    "Perceptron",
    "Probability",
    "Prospect",
    "Standing",
    "TableFormat",
    "Timeline",
    "Tree",
    "payment",
    "share_out",
]
