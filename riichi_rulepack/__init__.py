"""Riichi mahjong as a rule pack."""
