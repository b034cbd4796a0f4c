"""Bots and Botzone programs compared on duplicate walls. See docs/arena.md."""

from mcr_rulepack.arena.comparing import compare
from mcr_rulepack.arena.programs import Program
from mcr_rulepack.arena.results import Results, Standing, Timing

__all__ = ["Program", "Results", "Standing", "Timing", "compare"]
