"""Bots and Botzone programs compared on duplicate walls. See docs/arena.md."""

from mcr_rulepack.arena._compare import compare
from mcr_rulepack.arena._programs import Program
from mcr_rulepack.arena._results import Results, Standing, Timing

__all__ = ["Program", "Results", "Standing", "Timing", "compare"]
