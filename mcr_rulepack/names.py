"""What players call the tiles and winds, in English and in Chinese. Index by tile or by wind."""

from typing import Final

__all__ = ["CHINESE", "ENGLISH"]

ENGLISH_WINDS: Final[tuple[str, ...]] = ("East", "South", "West", "North")
CHINESE_WINDS: Final[tuple[str, ...]] = ("东", "南", "西", "北")

ENGLISH: Final[tuple[str, ...]] = (
    *(f"{rank} {suit}" for suit in ("Characters", "Bamboo", "Dots") for rank in range(1, 10)),
    *(f"{wind} Wind" for wind in ENGLISH_WINDS),
    *(f"{colour} Dragon" for colour in ("Red", "Green", "White")),
    *("Spring", "Summer", "Autumn", "Winter", "Plum", "Orchid", "Bamboo", "Chrysanthemum"),
)

CHINESE: Final[tuple[str, ...]] = (
    *(rank + suit for suit in "万条饼" for rank in "一二三四五六七八九"),
    *(wind + "风" for wind in CHINESE_WINDS),
    *("红中", "发财", "白板"),
    *"春夏秋冬梅兰竹菊",
)
