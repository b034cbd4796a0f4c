"""Tiles' Chinese names, simplified and traditional, from the contract's suits and ranks."""

import re
from typing import Final

from mahjong_spi import Face

DISCARD_VERBS: Final = ("打", "出", "切")
_RANKS: Final = (
    "1一壹幺么",
    "2二贰貳两兩",
    "3三叁參",
    "4四肆",
    "5五伍",
    "6六陆陸",
    "7七柒",
    "8八捌",
    "9九玖",
)
_SUITS: Final = {"characters": "万萬", "bamboo": "条條索", "dots": "饼餅筒"}
_NAMES: Final = {
    "wind": ("东 東 东风 東風", "南 南风 南風", "西 西风 西風", "北 北风 北風"),
    "dragon": ("中 红中 紅中", "发 發 発 发财 發財", "白 白板"),
    "season": ("春", "夏", "秋", "冬"),
    "flower": ("梅", "兰 蘭", "竹", "菊"),
    "bamboo": ("幺鸡 幺雞 么雞",),
}
_RUN: Final = re.compile(f"([红紅赤]?)([{''.join(_RANKS)}]+)([{''.join(_SUITS.values())}])")


def chinese_names(face: Face) -> list[str]:
    """Whatever its look: a red five is called 五万 here too."""
    place, numerals = face.rank - 1, dict(enumerate(_RANKS))
    words = dict(enumerate(_NAMES.get(face.suit, ()))).get(place, "").split()
    return [r + s for r in numerals.get(place, "") for s in _SUITS.get(face.suit, "")] + words


def exact_chinese_names(face: Face) -> list[str]:
    """Those that tell a red tile from its plain twin."""
    prefixes = "红紅赤" if face.look == "red" else [""]
    return [prefix + name for prefix in prefixes for name in chinese_names(face)]


def spelt_out(text: str) -> str:
    """一二三万 as 一万 二万 三万."""
    return _RUN.sub(lambda run: f" {run[1]}{''.join(f'{r}{run[3]} ' for r in run[2])}", text)
