"""Tiles and hands for people, in the running command's language."""

import re
from collections.abc import Iterable

from mahjong_core.melds import Meld
from mahjong_core.tiles import FIRST_WIND, SHORT_NAMES, Tile
from mcr_rulepack import names
from mcr_rulepack.cli.language import in_chinese, say
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import format_meld, format_tiles, sort_tiles
from mcr_rulepack.scoring import Profile


def tile_name(tile: Tile) -> str:
    """``8s  8 Bamboo`` or ``八条``."""
    return names.CHINESE[tile] if in_chinese() else f"{SHORT_NAMES[tile]:2}  {names.ENGLISH[tile]}"


def written(tiles: Iterable[Tile]) -> str:
    """In the order given: ``123m`` or ``一二三万``."""
    if not in_chinese():
        return format_tiles(tiles)
    return re.sub(r"([万条饼])(?=.\1)", "", "".join(map(_short_chinese, tiles)))


def in_order(tiles: Iterable[Tile]) -> str:
    return written(sort_tiles(tiles))


def written_meld(meld: Meld) -> str:
    return format_meld(meld).replace(format_tiles(meld.tiles), written(meld.tiles))


def setting(hand: Hand, profile: Profile) -> list[str]:
    """The winds, flowers and rules under which a hand is scored."""
    context = hand.context
    seat, prevalent = names.ENGLISH_WINDS[context.seat], names.ENGLISH_WINDS[context.prevalent]
    parts = [say(f"{seat} seat, {prevalent} round")]
    if flowers := context.flowers:
        parts.append(say(f"{flowers} flower{'s' * (flowers > 1)}"))
    return [*parts, say(f"{profile.id} rules")]


def _short_chinese(tile: Tile) -> str:
    return names.CHINESE[tile] if tile < FIRST_WIND else "东南西北中发白"[tile - FIRST_WIND]
