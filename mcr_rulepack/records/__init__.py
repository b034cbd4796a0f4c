"""Records of MCR games from other sites, played on our engine. See docs/records.md."""

from mcr_rulepack.records.hands import PlayedHand
from mcr_rulepack.records.reading import read_hands

__all__ = ["PlayedHand", "read_hands"]
