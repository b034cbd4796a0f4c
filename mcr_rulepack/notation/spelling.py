"""The ways to spell a run of tiles: Botzone's codes, or ranks before their suit."""

import re
from typing import Final

from mahjong_core.tiles import BY_CODE, FIRST_DRAGON, FIRST_FLOWER, FIRST_WIND, Tile
from mcr_rulepack.errors import NotationError
from mcr_rulepack.notation.source import Source
from mcr_rulepack.notation.suit_letters import INITIALS, usual_letter

_CHARACTERS, _BAMBOO, _DOTS = 0, 9, 18
_RED, _GREEN, _WHITE = range(FIRST_DRAGON, FIRST_FLOWER)
_WINDS: Final = tuple(range(FIRST_WIND, FIRST_DRAGON))
_TENHOU_HONORS: Final = (*_WINDS, _WHITE, _GREEN, _RED)

_RANKS: Final = {
    **{
        numeral: rank
        for numerals in ("123456789", "一二三四五六七八九", "壹贰叁肆伍陆柒捌玖", "壹貳參肆伍陸")
        for rank, numeral in enumerate(numerals, 1)
    },
    "0": 5,
    "幺": 1,
    "么": 1,
    "两": 2,
    "兩": 2,
}
_SUITS: Final = {
    **dict.fromkeys("mM万萬", _CHARACTERS),
    **dict.fromkeys("sS条條索", _BAMBOO),
    **dict.fromkeys("pP饼餅筒", _DOTS),
    **dict.fromkeys("zZ", FIRST_WIND),
}
_UNICODE_ORDER: Final = (*range(FIRST_WIND, FIRST_FLOWER), *range(FIRST_WIND))
_SINGLES: Final[dict[str, Tile]] = {
    **{chr(0x1F000 + offset): tile for offset, tile in enumerate(_UNICODE_ORDER)},
    **{
        name: tile
        for tile, names in enumerate(
            ("Ee东東", "Ss南", "Ww西", "Nn北", "Cc中", "Ff发發発", "Pp白"), FIRST_WIND
        )
        for name in names
    },
}
_WORDS: Final = {
    **{name + wind: _SINGLES[name] for name in "东東南西北" for wind in "风風"},
    "红中": _RED,
    "紅中": _RED,
    "发财": _GREEN,
    "發財": _GREEN,
    "白板": _WHITE,
    **dict.fromkeys(("幺鸡", "幺雞", "么雞"), _BAMBOO),
}
_FLOWERS: Final = "春夏秋冬梅兰蘭竹菊" + "".join(map(chr, range(0x1F022, 0x1F02A)))

_CODE: Final = re.compile(r"(?<![A-Za-z])[WTBFJHwtbfjh][0-9]")
_RANK_AND_SUIT: Final = re.compile(f"[0-9],*[{''.join(_SUITS)}]")
_RANK_FIRST: Final = re.compile(r"[\[,]*[0-9]")
_AS_ONLY_CODES_ARE: Final = re.compile(r"[0-9],*(?:$|[\[+])|^(?:[WTBFJH][0-9],*){2}")
"""A digit with no suit after it, or two codes to begin with."""
_RED_FIVE: Final = re.compile("(?<=5[mpsMPS])[rR]|[rR赤红紅](?=[5五伍])")


class Speller:
    """Reads runs of tiles in the notation that ``source.text[:end]``, as a whole, is in."""

    __slots__ = ("_body", "_source", "codes")

    def __init__(self, source: Source, end: int) -> None:
        self._source = source
        self._body = source.text[:end]
        # W and F are Botzone suits and also compact honors, as in W123m. But there each run of
        # digits has a suit after it, so codes can outnumber those only in Botzone's notation.
        codes = len(_CODE.findall(self._body))
        self.codes = (
            codes > 0
            and codes > len(_RANK_AND_SUIT.findall(self._body))
            # 1B2B3B and 123w456b have such pairs too, but with each suit after its ranks.
            and not _RANK_FIRST.match(self._body)
            and _AS_ONLY_CODES_ARE.search(self._body) is not None
        )

    def read(self, start: int, end: int) -> list[Tile]:
        return self._read_codes(start, end) if self.codes else self._read_ranks(start, end)

    def begins_with_one_tile(self, start: int) -> bool:
        """As ``5m 67m`` does, and ``567m`` does not."""
        first_two = self._body[start:].lstrip(",")[:2]
        return not all(character in _RANKS for character in first_two)

    def _read_codes(self, index: int, end: int) -> list[Tile]:
        tiles = []
        while index < end:
            if self._body[index] == ",":
                index += 1
                continue
            code = self._body[index : min(index + 2, end)]
            tile = BY_CODE.get(code.upper())
            if tile is None:
                raise self._source.error(
                    index,
                    f"{code!r} is not a Botzone code (W1-W9, B1-B9, T1-T9, F1-F4, J1-J3), "
                    "as the other tiles are",
                )
            if tile >= FIRST_FLOWER:
                raise self._flower(index)
            tiles.append(tile)
            index += 2
        return tiles

    def _read_ranks(self, index: int, end: int) -> list[Tile]:
        text = self._body
        tiles: list[Tile] = []
        ranks: list[int] = []  # where the ranks stand that still wait for their suit
        while index < end:
            character = text[index]
            if character > "z" and (word := text[index : min(index + 2, end)]) in _WORDS:
                if ranks:
                    raise self._no_suit(ranks)
                tiles.append(_WORDS[word])
                index += 1
            elif character in _RANKS:
                ranks.append(index)
            elif ranks and character in _SUITS:
                tiles += self._suited(ranks, index)
                ranks = []
            elif ranks and character in INITIALS:
                first = _SUITS[usual_letter(self._source, text, index)]
                tiles += [first + _RANKS[text[place]] - 1 for place in ranks]
                ranks = []
            elif character != "," and (character in _SINGLES or not _RED_FIVE.match(text, index)):
                tiles.append(self._single(ranks, index))
            index += 1
        if ranks:
            raise self._no_suit(ranks)
        return tiles

    def _suited(self, ranks: list[int], index: int) -> list[Tile]:
        text = self._body
        letter = text[index]
        if letter in "SP" and re.search("[0-9][mpsz]", text):
            raise self._ambiguous(index)
        first = _SUITS[letter]
        if first != FIRST_WIND:
            return [first + _RANKS[text[place]] - 1 for place in ranks]
        for place in ranks:
            if text[place] not in "1234567":
                raise self._source.error(place, f"there is no {text[place]}z; honors are 1z to 7z")
        return [_TENHOU_HONORS[int(text[place]) - 1] for place in ranks]

    def _single(self, ranks: list[int], index: int) -> Tile:
        character = self._body[index]
        if character in _FLOWERS or (ranks and character == "f"):
            raise self._flower(index)
        if character in _SINGLES:
            if ranks:
                raise self._no_suit(ranks)
            if character in "sp" and not re.search("[ewncf]", self._body):
                raise self._ambiguous(index)
            return _SINGLES[character]
        if character in _SUITS:
            raise self._source.error(index, f"the suit {character!r} has no ranks before it")
        expected = "a suit (m, p, s or z)" if ranks else "a tile"
        hint = "; melds go in square brackets" if character in "(){}<>" else ""
        raise self._source.error(index, f"{character!r} is not {expected}{hint}")

    def _no_suit(self, ranks: list[int]) -> NotationError:
        written = "".join(self._body[place] for place in ranks[:14])
        return self._source.error(ranks[0], f"{written} has no suit (m, p, s or z) after it")

    def _ambiguous(self, index: int) -> NotationError:
        letter = self._body[index]
        suit, honor = ("bamboo", "South") if letter in "sS" else ("dots", "the white dragon")
        return self._source.error(
            index,
            f"{letter!r} is ambiguous: write {letter.lower()} after ranks for {suit}, "
            f"or {letter.upper()} without ranks for {honor}",
            "ambiguous",
        )

    def _flower(self, index: int) -> NotationError:
        return self._source.error(
            index, "a flower is set aside, not held; give their number, as in ...|EE0000|2"
        )
