"""Text being read: cleaned of what carries no meaning, yet able to point back at the original."""

from typing import Final

from mahjong_textio.quoting import quote
from mcr_rulepack.errors import NotationError

MAX_LENGTH: Final = 2000
"""The most characters read as one hand or list of tiles."""

# Variation selectors, zero-width marks and direction marks come along when text is pasted.
_INVISIBLE: Final = frozenset("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060")
_TO_ASCII: Final = {
    **{0xFEE0 + code: code for code in range(0x21, 0x7F)},  # full-width forms
    **{ord(typed): ord(meant) for typed, meant in zip("【】、", "[],", strict=True)},
}


def _is_blank(character: str) -> bool:
    return character.isspace() or character in _INVISIBLE


class Source:
    """``text`` is the input without blanks, and with full-width characters made ASCII."""

    __slots__ = ("_original", "text")

    def __init__(self, original: object) -> None:
        if not isinstance(original, str):
            raise NotationError("bad_notation", f"tiles are written as text, not {quote(original)}")
        if len(original) > MAX_LENGTH:
            raise NotationError(
                "too_long", f"{quote(original)} is longer than {MAX_LENGTH} characters"
            )
        self._original = original
        if original.isascii():
            self.text = "".join(original.split())
        else:
            self.text = "".join(c for c in original if not _is_blank(c)).translate(_TO_ASCII)

    def error(self, index: int, cause: str, code: str = "bad_notation") -> NotationError:
        """An error at ``text[index]``, which it names by its place in the original."""
        places = [place for place, c in enumerate(self._original, 1) if not _is_blank(c)]
        where = f"at character {places[index]}" if index < len(places) else "at the end"
        return NotationError(code, f"{quote(self._original)}, {where}: {cause}")
