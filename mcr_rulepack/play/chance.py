"""Where version 1.0 had these."""

from mahjong_core.chance import Chance, KeyedStream, SplitMix64

__all__ = ["Chance", "KeyedStream", "SplitMix64"]
