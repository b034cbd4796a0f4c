"""`--lang`: the commands are written in English, and ``say`` puts what they print into Chinese.

The Chinese is in the phrase books, ``chinese/*.toml``, whose entries look like this:

    "line {number}: {cause}" = "第 {number} 行：{cause:say}"

A field stands for any text, but ``{count}`` for a number and ``{s}`` for a plural's ending. It is
copied as it is or, with ``:say``, translated in its turn. As finished sentences are matched, the
library below the commands needs to know nothing of languages: its errors and the bots' reasons are
translated on their way out.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Final

import click

FIELD: Final = re.compile(r"\{(\w+)(:say)?\}")
_NARROW_FIELDS: Final = {"count": r"-?[\d,.]+", "s": "s?"}
_CHOSEN: Final = "mcr.language"
# Messages may quote input, which must not make matching slow or endless.
_LONGEST: Final = 1000
_DEEPEST: Final = 8


def choose_language(context: click.Context, language: str | None) -> None:
    context.meta[_CHOSEN] = language


def in_chinese() -> bool:
    context = click.get_current_context(silent=True)
    return context is not None and context.meta.get(_CHOSEN) == "zh"


def say(english: str, sense: str = "") -> str:
    """A word or a sentence in the running command's language. What no entry fits stays English.

    A word with a second meaning has a second entry, ``sense|word``.
    """
    if not in_chinese():
        return english
    return phrases()[f"{sense}|{english}"] if sense else to_chinese(english)


def say_each(*english: str) -> tuple[str, ...]:
    """Such as a table's headings."""
    return tuple(map(say, english))


def listing(items: Iterable[str]) -> str:
    """Items that are in the command's language already, with its commas between."""
    return ("，" if in_chinese() else ", ").join(items)


@lru_cache(maxsize=4096)
def to_chinese(english: str, depth: int = 0) -> str:
    """Of several entries that fit, the one that leaves the least English wins."""
    if english in phrases():
        return phrases()[english]
    if len(english) > _LONGEST or depth > _DEEPEST:
        return english
    return min(_renderings(english, depth), key=_latin_letters, default=english)


@cache
def phrases() -> dict[str, str]:
    """Every phrase book's entries, and the names of tiles, winds and fans."""
    import tomllib  # English, the usual case, should not wait for these
    from importlib.resources import files

    from mahjong_core.tiles import SHORT_NAMES
    from mcr_rulepack import names
    from mcr_rulepack.scoring import ALL_FANS
    from mcr_rulepack.scoring.catalogue import USUAL_CHINESE

    entries = {
        **dict(zip(SHORT_NAMES, names.CHINESE, strict=True)),
        **dict(zip(names.ENGLISH, names.CHINESE, strict=True)),
        **dict(zip(names.ENGLISH_WINDS, names.CHINESE_WINDS, strict=True)),
        **{fan.english: USUAL_CHINESE.get(fan, fan.chinese) for fan in ALL_FANS},
    }
    for book in sorted(files("mcr_rulepack.cli").joinpath("chinese").iterdir(), key=str):
        if book.name.endswith(".toml"):
            entries |= tomllib.loads(book.read_text(encoding="utf-8"))
    return entries


@cache
def _templates() -> list[tuple[list[str], list[str], str]]:
    """For each entry with fields: the English around them, their names, and the Chinese."""
    split = ((FIELD.split(english), chinese) for english, chinese in phrases().items())
    return [(parts[::3], parts[1::3], chinese) for parts, chinese in split if len(parts) > 1]


def _renderings(english: str, depth: int) -> Iterator[str]:
    for words, fields, chinese in _templates():
        if not all(each in english for each in words):
            continue  # far quicker than compiling the pattern
        pattern = re.escape(words[0]) + "".join(
            f"(?P<{field}>{_NARROW_FIELDS.get(field, '.*?')}){re.escape(after)}"
            for field, after in zip(fields, words[1:], strict=True)
        )
        if found := re.fullmatch(pattern, english, re.DOTALL):
            yield _filled(chinese, found.groupdict(), depth)


def _filled(chinese: str, values: dict[str, str], depth: int) -> str:
    def value(field: re.Match[str]) -> str:
        return to_chinese(values[field[1]], depth + 1) if field[2] else values[field[1]]

    return FIELD.sub(value, chinese)


def _latin_letters(text: str) -> int:
    return len(re.findall("[A-Za-z]", text))
