"""Shuffles and dice."""

from mahjong_core.chance import Chance
from mahjong_core.chance import KeyedStream
from mahjong_core.chance import SplitMix64

__all__ = ['Chance', 'KeyedStream', 'SplitMix64']
