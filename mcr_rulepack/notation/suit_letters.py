"""Suits by their English initials (``123c 456d 789b``) or their pinyin ones (``123w 456b 789t``).

``b`` is bamboo in the one and dots in the other, ``C`` is also the red dragon and ``W`` also West.
So the whole text decides what a letter means, and where it does not, the text is refused.
"""

import re
from typing import Final

from mcr_rulepack.errors import NotationError
from mcr_rulepack.notation.source import Source

INITIALS: Final = "bcdtwBCDTW"
_USUAL: Final = {"c": "m", "d": "p", "w": "m", "t": "s"}
_HONORS: Final = {"c": "the red dragon", "w": "West"}


def usual_letter(source: Source, body: str, index: int) -> str:
    """``m``, ``p`` or ``s``, for the initial at ``body[index]``, which follows ranks."""
    letter = body[index]
    used = set(re.findall("[0-9一二三四五六七八九],*([A-Za-z])", body))
    lowered = {each.lower() for each in used}

    def ambiguous(doubt: str) -> NotationError:
        cause = f"{letter!r} is ambiguous: it could be {doubt}; write the suits as m, p and s"
        return source.error(index, cause, "ambiguous")

    english, pinyin = bool(lowered & {"c", "d"}), bool(lowered & {"w", "t"})
    if letter in "bB" and english == pinyin:
        raise ambiguous("bamboo, or dots (bing)")
    usual = _USUAL.get(letter.lower(), "s" if english else "p")
    suit_is_taken = usual in lowered or lowered >= {"c", "w"}
    if letter.lower() in _HONORS:
        stands_alone = re.search(f"(?:^|[^0-9一二三四五六七八九,]),*{letter}", body)
        odd_case = letter.isupper() and any(each.islower() for each in used - {"z"})
        if stands_alone or odd_case or suit_is_taken:
            raise ambiguous(f"characters, or {_HONORS[letter.lower()]}")
    elif usual in lowered:
        raise ambiguous(f"the same suit as {usual!r}, or another")
    return usual
