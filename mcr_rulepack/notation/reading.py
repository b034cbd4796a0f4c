"""The grammar of a hand: loose tiles, ``[melds]`` and words, then ``|context|flowers``."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, TypeAlias

from mahjong_core.tiles import CHOW_STARTS
from mahjong_textio.quoting import quote
from mcr_rulepack.context import Context
from mcr_rulepack.errors import HandError, NotationError
from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.notation.source import Source
from mcr_rulepack.notation.spelling import Speller
from mcr_rulepack.notation.words import take_words
from mcr_rulepack.notation.writing import format_tiles
from mcr_rulepack.tiles import FIRST_WIND, FLOWERS, Tile, Wind

Parts: TypeAlias = tuple[tuple[Tile, ...], tuple[Meld, ...], Context]
"""Concealed tiles, melds and context: what a ``Hand`` is made from."""

_BRACKET: Final = re.compile(r"[\[\]]")
_WINDS: Final = {
    name: wind
    for wind, chinese in zip(Wind, ("东東", "南", "西", "北"), strict=True)
    for name in (
        wind.name,
        wind.name[0],
        f"F{wind + 1}",
        *(character + suffix for character in chinese for suffix in ("", "风", "風")),
    )
}


def parse_wind(text: str) -> Wind:
    """Read ``S``, ``south``, ``F2`` or ``南``, in any letter case."""
    wind = _WINDS.get(Source(text).text.upper())
    if wind is None:
        raise NotationError("bad_notation", f"{quote(text)} is not a wind (E, S, W or N)")
    return wind


def parse_tiles(text: str) -> tuple[Tile, ...]:
    """Read any number of loose tiles, in the order written."""
    source = Source(text)
    end = len(source.text)
    source.unwrap(end)
    if bracket := _BRACKET.search(source.text):
        raise source.error(bracket.start(), "only loose tiles go here, without brackets")
    return tuple(Speller(source, end).read(0, end))


def parse_hand(text: str) -> Parts:
    """Read a hand's parts, without asking whether a player could hold them."""
    source = Source(text)
    end = len(source.text.partition("|")[0])
    if not end:
        raise NotationError("bad_notation", f"{quote(text)} has no tiles")
    words = take_words(source, end)
    source.unwrap(end)
    concealed, melds = _read_tiles(source, end, words.melds)
    context = _read_context(source, end + 1)
    return concealed, melds, context._replace(**words.context) if words.context else context


def parse_shown(text: str) -> tuple[tuple[Tile, ...], tuple[Meld, ...]]:
    """Read what an opponent has on the table: discards, in the order written, and melds."""
    source = Source(text)
    end = len(source.text)
    words = take_words(source, end)
    if words.context:
        raise NotationError("bad_notation", f"{quote(text)}: only melds and discards go here")
    source.unwrap(end)
    return _read_tiles(source, end, words.melds)


def _read_tiles(
    source: Source, end: int, named: Mapping[int, MeldKind]
) -> tuple[tuple[Tile, ...], tuple[Meld, ...]]:
    """Loose tiles and melds. ``named`` tells where a word has announced a meld."""
    speller = Speller(source, end)
    loose: list[Tile] = []
    melds: list[Meld] = []
    for start, stop, bracketed in _stretches(source, end, named):
        if bracketed:
            meld = _read_meld(source, speller, start, stop)
            if start - 1 in named:
                meld = _named_meld(source, start, named[start - 1], meld.tiles)
            melds.append(meld)
            continue
        tiles = (
            _read_last(source, speller, start, end) if stop == end else speller.read(start, stop)
        )
        if start in named and source.text[start : start + 1] != "[":
            size = len(Meld(named[start], 0).tiles)
            abridged = named[start] is not MeldKind.CHOW and tiles[:size] != tiles[:1] * size
            if abridged and speller.begins_with_one_tile(start):
                tiles[:1] *= size  # 碰东 is 碰东东东
            melds.append(_named_meld(source, start, named[start], tiles[:size]))
            del tiles[:size]
        loose += tiles
    return tuple(loose), tuple(melds)


def _stretches(source: Source, end: int, cuts: Iterable[int]) -> Iterator[tuple[int, int, bool]]:
    """The text between brackets and cuts: where it starts and stops, and if it is in brackets."""
    start, inside = 0, False
    marks = [(bracket.start(), bracket[0]) for bracket in _BRACKET.finditer(source.text, 0, end)]
    for index, mark in sorted([*marks, *((cut, "") for cut in cuts)]):
        if mark == "]" and not inside:
            raise source.error(index, "']' closes no meld")
        if mark != "]" and inside:
            break
        yield start, index, inside
        start, inside = index + len(mark), mark == "["
    if inside:
        raise source.error(start - 1, "'[' is never closed")
    yield start, end, False


def _read_last(source: Source, speller: Speller, start: int, end: int) -> list[Tile]:
    """Many people set the winning tile off with a plus."""
    plus = source.text.find("+", start, end)
    if plus < 0:
        return speller.read(start, end)
    before, last = speller.read(start, plus), speller.read(plus + 1, end)
    if len(last) != 1:
        raise source.error(plus, "only the winning tile may follow '+'")
    return before + last


def _named_meld(source: Source, start: int, kind: MeldKind, tiles: Sequence[Tile]) -> Meld:
    meld = Meld(kind, min(tiles, default=0))
    beyond_suit = kind is MeldKind.CHOW and meld.tile not in CHOW_STARTS
    if list(meld.tiles) != sorted(tiles) or beyond_suit:
        cause = f"[{format_tiles(tiles)}] is not a {kind.name.lower().replace('_', ' ')}"
        raise HandError("bad_meld", source.error(start, cause).message)
    return meld


def meld_of(tiles: Sequence[Tile]) -> Meld:
    """The exposed meld that these tiles make, in whatever order."""
    low = min(tiles, default=0)
    if len(tiles) in (3, 4) and low == max(tiles):
        return Meld(MeldKind.PUNG if len(tiles) == 3 else MeldKind.KONG, low)
    if sorted(tiles) == [low, low + 1, low + 2]:
        if low >= FIRST_WIND:
            raise HandError("bad_meld", f"[{format_tiles(tiles)}]: honors make no chow")
        if low % 9 <= 6:
            return Meld(MeldKind.CHOW, low)
    raise HandError("bad_meld", f"[{format_tiles(tiles[:14])}] is not a chow, pung or kong")


def _read_meld(source: Source, speller: Speller, start: int, end: int) -> Meld:
    text = source.text
    # A last digit is the offer, unless it is the rank of a Botzone code.
    offered = text[end - 1] in "0123456789" and not (speller.codes and text[end - 2].isalpha())
    if offered and not speller.codes and text[end - 2] in "0123456789":
        offered = False  # [123] lacks a suit, and is better told so
    try:
        meld = meld_of(speller.read(start, end - offered))
    except HandError as error:
        raise HandError(error.code, source.error(start - 1, error.message).message) from None
    offer = text[end - 1] if offered else ""
    if meld.kind is MeldKind.KONG and offer in ("", "0"):
        return Meld(MeldKind.CONCEALED_KONG, meld.tile)
    if offer not in ("123567" if meld.kind is MeldKind.KONG else "123") and offered:
        raise source.error(end - 1, "the offer digit is 1 to 3, or 5 to 7 for an added kong")
    return meld


def _read_context(source: Source, start: int) -> Context:
    marks, _, flowers = source.text[start:].partition("|")
    count = _read_flowers(source, start + len(marks) + 1, flowers)
    if not marks:
        return Context(flowers=count)
    for place in range(max(6, len(marks))):
        allowed = "ESWNeswn" if place < 2 else "01" if place < 6 else ""
        if place >= len(marks) or marks[place] not in allowed:
            raise source.error(
                start + place,
                "the context is the prevalent and the seat wind, then 0 or 1 for each of "
                "self-draw, last of kind, last of wall and kong, as in |ES1000",
            )
    prevalent, seat = (_WINDS[mark.upper()] for mark in marks[:2])
    self_draw, last_of_kind, last_of_wall, kong = (mark == "1" for mark in marks[2:])
    return Context(seat, prevalent, self_draw, last_of_kind, last_of_wall, kong, count)


def _read_flowers(source: Source, start: int, flowers: str) -> int:
    if len(flowers) == 1 and "0" <= flowers <= str(FLOWERS):
        return int(flowers)
    for place, letter in enumerate(flowers):
        if letter not in "abcdefghABCDEFGH":
            raise source.error(start + place, "flowers are a number up to 8, or letters a to h")
        if letter.lower() in flowers[:place].lower():
            raise source.error(start + place, f"there is only one flower {letter!r}")
    return len(flowers)
