"""Hands and tables for people, in English or Chinese."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mahjong_core.tiles import FIRST_WIND, Tile, Wind
from mcr_rulepack import names
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import format_tiles
from mcr_rulepack.scoring import Profile
from mcr_rulepack.scoring.fans import AnyFan


class Language(NamedTuple):
    """``say`` takes both wordings, so that each message stands beside its translation."""

    chinese: bool

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.chinese else english

    def fan(self, fan: AnyFan) -> str:
        return self.say(fan.english, fan.chinese)

    def wind(self, wind: Wind) -> str:
        return self.say(names.ENGLISH_WINDS[wind], names.CHINESE_WINDS[wind])

    def tile(self, tile: Tile) -> str:
        return self.say(names.ENGLISH[tile], names.CHINESE[tile])

    def tiles(self, tiles: Sequence[Tile]) -> str:
        """A set: ``123m`` or ``一二三万``."""
        if not self.chinese:
            return format_tiles(tiles)
        written = "".join(_short_chinese(tile) for tile in tiles)
        return re.sub(r"([万条饼])(?=.\1)", "", written)

    def listing(self, items: Iterable[str]) -> str:
        return self.say(", ", "，").join(items)

    def setting(self, hand: Hand, profile: Profile) -> list[str]:
        """The winds, flowers and rules under which a hand is scored."""
        context = hand.context
        seat, prevalent = self.wind(context.seat), self.wind(context.prevalent)
        parts = [self.say(f"{seat} seat, {prevalent} round", f"门风{seat}，圈风{prevalent}")]
        if flowers := context.flowers:
            parts.append(self.say(f"{flowers} flower{'s' * (flowers > 1)}", f"花牌 {flowers} 张"))
        return [*parts, self.say(f"{profile.id} rules", f"{profile.id} 规则")]


def _short_chinese(tile: Tile) -> str:
    return names.CHINESE[tile] if tile < FIRST_WIND else "东南西北中发白"[tile - FIRST_WIND]
