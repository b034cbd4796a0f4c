"""What players write in words among the tiles: a meld's kind, and how the hand was won."""

import re
from typing import Any, Final, NamedTuple

from mahjong_core.melds import MeldKind
from mahjong_core.tiles import Wind
from mcr_rulepack.notation.source import Source


def _each(words: str, meaning: Any) -> dict[str, Any]:
    return dict.fromkeys(words.split(), meaning)


_MELDS: Final[dict[str, MeldKind]] = {
    **_each("吃 chow", MeldKind.CHOW),
    **_each("碰 pung", MeldKind.PUNG),
    **_each("杠 槓 明杠 明槓 加杠 加槓 补杠 補槓 kong", MeldKind.KONG),
    **_each("暗杠 暗槓 concealedkong", MeldKind.CONCEALED_KONG),
}
_CONTEXTS: Final[dict[str, dict[str, Any]]] = {
    **_each("和 胡 和牌 胡牌", {}),
    **_each("自摸 self-draw self-drawn selfdraw selfdrawn tsumo", {"self_draw": True}),
    **_each("点和 點和 点炮 點炮 放炮 荣和 榮和", {"self_draw": False}),
    **_each("绝张 絕張", {"last_of_kind": True}),
    **_each("海底", {"last_of_wall": True}),
    **_each("妙手回春", {"self_draw": True, "last_of_wall": True}),
    **_each("海底捞月 海底撈月", {"self_draw": False, "last_of_wall": True}),
    **_each("杠上开花 槓上開花 杠上花 槓上花 杠开 槓開", {"self_draw": True, "kong": True}),
    **_each("抢杠 搶槓", {"self_draw": False, "kong": True}),
    **{
        word + name + suffix: {field: wind}
        for field, words in (("seat", "门风 門風 自风 自風"), ("prevalent", "圈风 圈風 场风 場風"))
        for word in words.split()
        for wind, names in zip(Wind, ("东東", "南", "西", "北"), strict=True)
        for name in names
        for suffix in ("", "风", "風")
    },
    **{f"{word}{count}": {"flowers": count} for word in ("花", "花牌") for count in range(9)},
}
# The longest first, so that 杠上开花 is not taken for a kong.
_WORD: Final = "|".join(sorted([*_MELDS, *_CONTEXTS], key=len, reverse=True))
_SIGN_OF_A_WORD: Final = re.compile(r"[OoUuLl]|[^\0-\x7f]")
"""Every English word above has one of these letters, and no tile has."""


class Words(NamedTuple):
    melds: dict[int, MeldKind]
    """By where the word ends, and its tiles begin."""
    context: dict[str, Any]
    """Fields of ``Context``."""


_NO_WORDS: Final = Words({}, {})


def take_words(source: Source, end: int) -> Words:
    """Find the words in ``source.text[:end]``, and blank them out."""
    if not _SIGN_OF_A_WORD.search(source.text, 0, end):
        return _NO_WORDS
    words = Words({}, {})
    for found in re.finditer(_WORD, source.text[:end], re.IGNORECASE | re.ASCII):
        word = found[0].lower()
        if word in _MELDS:
            words.melds[found.end()] = _MELDS[word]
        for field, value in _CONTEXTS.get(word, {}).items():
            if words.context.setdefault(field, value) != value:
                raise source.error(found.start(), f"{found[0]!r} contradicts an earlier word")
        source.blank(*found.span())
    return words
