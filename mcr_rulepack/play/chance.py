"""Shuffles and dice."""

from mahjong_core.chance import Chance, KeyedStream, SplitMix64

__all__ = ["Chance", "KeyedStream", "SplitMix64"]
