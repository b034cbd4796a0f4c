"""Bots, by name. Each sees one seat's view and nothing else."""

from collections.abc import Mapping
from types import MappingProxyType

from mcr_rulepack.bots.advice import Advice, Bot
from mcr_rulepack.bots.basic import efficient, random, simple

BOTS: Mapping[str, Bot] = MappingProxyType(
    {"simple": simple, "efficient": efficient, "random": random}
)
"""The first is the default."""

__all__ = ["BOTS", "Advice", "Bot"]
