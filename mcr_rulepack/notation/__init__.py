"""Tiles and hands as people write them. ``Hand.parse`` and ``Hand.from_json`` are built on this."""

from mcr_rulepack.notation._objects import hand_from_object, hand_to_object
from mcr_rulepack.notation._reading import parse_hand, parse_tiles, parse_wind
from mcr_rulepack.notation._source import MAX_LENGTH, quote
from mcr_rulepack.notation._writing import format_hand, format_meld, format_tiles, sort_tiles

__all__ = [
    "MAX_LENGTH",
    "format_hand",
    "format_meld",
    "format_tiles",
    "hand_from_object",
    "hand_to_object",
    "parse_hand",
    "parse_tiles",
    "parse_wind",
    "quote",
    "sort_tiles",
]
