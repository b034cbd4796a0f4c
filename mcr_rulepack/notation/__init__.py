"""Tiles and hands as people write them. ``Hand.parse`` and ``Hand.from_json`` are built on this.

Only ``__all__`` is public. The other names are for the rest of the pack.
"""

from mahjong_textio.quoting import quote as quote
from mcr_rulepack.notation.objects import hand_from_object as hand_from_object
from mcr_rulepack.notation.objects import hand_to_object as hand_to_object
from mcr_rulepack.notation.reading import parse_hand as parse_hand
from mcr_rulepack.notation.reading import parse_shown as parse_shown
from mcr_rulepack.notation.reading import parse_tiles
from mcr_rulepack.notation.reading import parse_wind as parse_wind
from mcr_rulepack.notation.source import MAX_LENGTH as MAX_LENGTH
from mcr_rulepack.notation.writing import format_hand as format_hand
from mcr_rulepack.notation.writing import format_meld as format_meld
from mcr_rulepack.notation.writing import format_tiles
from mcr_rulepack.notation.writing import sort_tiles as sort_tiles

__all__ = ["format_tiles", "parse_tiles"]
