"""Bots, by name. Each sees one seat's view and nothing else."""

from collections.abc import Mapping
from types import MappingProxyType

from mcr_rulepack.bots.advice import Advice, Bot
from mcr_rulepack.bots.basic import efficient, random, simple
from mcr_rulepack.bots.estimator import Estimator
from mcr_rulepack.bots.situation import Opponent, view_of
from mcr_rulepack.bots.tables import Tables
from mcr_rulepack.bots.weighing import Candidate

BOTS: Mapping[str, Bot] = MappingProxyType(
    {"estimator": Estimator(), "efficient": efficient, "simple": simple, "random": random}
)
"""The first is the default."""

__all__ = ["BOTS", "Advice", "Bot", "Candidate", "Estimator", "Opponent", "Tables", "view_of"]
