"""What players call the tiles and winds, in English and in Chinese. Index by tile or by wind."""

from typing import Final

from mahjong_core.tiles import ENGLISH
from mahjong_core.tiles import ENGLISH_WINDS as ENGLISH_WINDS

__all__ = ["CHINESE", "ENGLISH"]

CHINESE_WINDS: Final[tuple[str, ...]] = ("东", "南", "西", "北")

CHINESE: Final[tuple[str, ...]] = (
    *(rank + suit for suit in "万条饼" for rank in "一二三四五六七八九"),
    *(wind + "风" for wind in CHINESE_WINDS),
    *("红中", "发财", "白板"),
    *"春夏秋冬梅兰竹菊",
)
