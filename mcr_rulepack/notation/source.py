"""Text being read: cleaned of what carries no meaning, yet able to point back at the original."""

import re
from typing import Final

from mahjong_textio.quoting import quote
from mcr_rulepack.errors import NotationError

MAX_LENGTH: Final = 2000
"""The most characters read as one hand or list of tiles."""

# Variation selectors, zero-width marks and direction marks come along when text is pasted.
_INVISIBLE: Final = frozenset("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060")
# Code puts each tile in quotes, and a word processor curls them.
_QUOTES: Final = "\"'`‘’“”"
_TO_ASCII: Final = {
    **{0xFEE0 + code: code for code in range(0x21, 0x7F)},  # full-width forms
    **{ord(typed): ord(meant) for typed, meant in zip("【】、", "[],", strict=True)},
}
_LINK: Final = re.compile(r"(?:https?://)?[\w.:-]+/(?!/)[^?\s]*\?(?:[^#]*&)?[qp]=([^&#]+)")
"""Tenhou's and tziakcha's calculators keep the hand in the query."""
_LONGEST_MELD: Final = len("[W1,W1,W1,W1,1]")


def _is_blank(character: str) -> bool:
    return character.isspace() or character in _INVISIBLE or character in _QUOTES


def _hand_in_link(link: str) -> str:
    from urllib.parse import unquote_plus  # slow to import, and rarely needed

    if found := _LINK.match(link.strip().strip(f"<>{_QUOTES}")):
        return unquote_plus(found[1])
    raise NotationError("bad_notation", f"{quote(link)}: the link has no hand after ?q=")


class Source:
    """``text`` is the input without blanks or quotes, and with full-width characters made ASCII.

    Of a link, which is never fetched, it is the hand in the query.
    """

    __slots__ = ("_original", "text")

    def __init__(self, original: object) -> None:
        if not isinstance(original, str):
            raise NotationError("bad_notation", f"tiles are written as text, not {quote(original)}")
        if len(original) > MAX_LENGTH:
            raise NotationError(
                "too_long", f"{quote(original)} is longer than {MAX_LENGTH} characters"
            )
        if "/" in original and ("?" in original or "://" in original):
            original = _hand_in_link(original)
        self._original = original
        if original.isascii() and not ('"' in original or "'" in original or "`" in original):
            self.text = "".join(original.split())
        else:
            self.text = "".join(c for c in original if not _is_blank(c)).translate(_TO_ASCII)

    def blank(self, start: int, end: int) -> None:
        """Put commas, which mean nothing, over what has been read. The rest keeps its place."""
        self.text = self.text[:start] + "," * (end - start) + self.text[end:]

    def unwrap(self, end: int) -> None:
        """Blank the brackets of a tuple or a list that takes up all of ``text[:end]``."""
        body = self.text[:end].rstrip(",")
        ends = body[:1] + body[-1:]
        if ends not in ("[]", "()", "{}"):
            return
        is_list = (
            ends == "[]"
            and (len(body) > _LONGEST_MELD or any(mark in self._original for mark in _QUOTES))
            and "]" not in re.sub(r"\[[^][]*\]", "", body[1:-1])
        )
        if is_list or (ends != "[]" and body.count(body[0]) == 1):
            self.blank(0, 1)
            self.blank(len(body) - 1, len(body))

    def error(self, index: int, cause: str, code: str = "bad_notation") -> NotationError:
        """An error at ``text[index]``, which it names by its place in the original."""
        places = [place for place, c in enumerate(self._original, 1) if not _is_blank(c)]
        where = f"at character {places[index]}" if index < len(places) else "at the end"
        return NotationError(code, f"{quote(self._original)}, {where}: {cause}")
