"""Bots, by name. Each sees one seat's view of the round and nothing else."""

from collections.abc import Mapping
from types import MappingProxyType

from riichi_rulepack.bots.advice import Advice, Bot, Candidate
from riichi_rulepack.bots.basic import plain, random
from riichi_rulepack.bots.estimator import Estimator
from riichi_rulepack.bots.tables import Tables

BOTS: Mapping[str, Bot] = MappingProxyType(
    {"estimator": Estimator(), "plain": plain, "random": random}
)
"""The first is the default."""

__all__ = ["BOTS", "Advice", "Bot", "Candidate", "Estimator", "Tables"]
