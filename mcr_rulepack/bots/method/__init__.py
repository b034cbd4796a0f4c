"""The half of the estimator that fits any mahjong: trials, outcomes, rank and trees.

A game supplies its goals, payments and fitted tables. For each candidate move:

1. `Trials.arrivals` says in which trials tiles come, and `wins` turns the goals that they meet into
   a chance for each value. Where claims decide the race, a `Timeline` also keeps their order.
2. `Standing.prospect` prices any distribution of score changes, in points and in final rank.
3. `Estimate.combine` weighs dealing in, winning, a draw and another's win into eight figures.
"""

from mcr_rulepack.bots.method.estimate import Estimate
from mcr_rulepack.bots.method.outcomes import Changes, Outcomes, Prospect, payment
from mcr_rulepack.bots.method.rank import LeadTable, Standing
from mcr_rulepack.bots.method.stored import TableError, member, number, numbers
from mcr_rulepack.bots.method.timeline import Moments, Timeline
from mcr_rulepack.bots.method.tree import Split, Tree
from mcr_rulepack.bots.method.trials import Arrivals, Trials, TrialSet, wins

__all__ = [
    "Arrivals",
    "Changes",
    "Estimate",
    "LeadTable",
    "Moments",
    "Outcomes",
    "Prospect",
    "Split",
    "Standing",
    "TableError",
    "Timeline",
    "Tree",
    "TrialSet",
    "Trials",
    "member",
    "number",
    "numbers",
    "payment",
    "wins",
]
