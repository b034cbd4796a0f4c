"""Telling which offer a player means by what they type."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from mahjong_host import Offer
from mahjong_host.cli.sitting.board import TerminalScene
from mahjong_host.cli.sitting.chinese import (
    DISCARD_VERBS,
    chinese_names,
    exact_chinese_names,
    spelt_out,
)


class Selection(NamedTuple):
    offer: Offer
    picked: tuple[int, ...] | None = None


class Menu:
    """The hand's tiles are numbered from 1 if they can be chosen, and the other offers follow."""

    def __init__(self, scene: TerminalScene) -> None:
        self._scene = scene
        self.picks = [offer for offer in scene.view.offers if offer.action.key in scene.picks]
        offers = [offer for offer in scene.view.offers if offer not in self.picks]
        alone = {offer.action.tiles: offer for offer in offers}  # the last for each tile stands
        self.by_tile = {tile: alone[tile,] for tile in scene.hand if (tile,) in alone}
        self.numbers_hand = bool(self.by_tile or self.picks)
        others = {o.action.label: o for o in offers if o not in self.by_tile.values()}
        self.calls = dict(enumerate(others.values(), len(scene.hand) * self.numbers_hand + 1))
        tiles = {n: self.by_tile[t] for n, t in enumerate(scene.hand, 1) if t in self.by_tile}
        self._numbers = {str(number): offer for number, offer in (tiles | self.calls).items()}

    def meant_by(self, text: str) -> list[Selection]:
        """What fits a number, a tile's name, the start of a label or some tiles, one to a label."""
        typed = _plain(text)
        if typed in self._numbers and not (self.picks and len(text.split()) > 1):
            return [Selection(self._numbers[typed])]
        named = self._named(typed, loosely=False) or self._named(typed, loosely=True)
        begun = [o for o in self.calls.values() if _plain(o.action.label).startswith(typed)]
        replies = [*map(Selection, named + begun), *self._picked(text)] if typed else []
        return list({reply.offer.action.label: reply for reply in replies}.values())

    def _named(self, typed: str, loosely: bool) -> list[Offer]:
        return [
            offer
            for tile, offer in self.by_tile.items()
            for verb in ("", _plain(offer.action.label.partition(" ")[0]), *DISCARD_VERBS)
            if typed in (verb + name for name in self._names(tile, loosely))
        ]

    def _picked(self, text: str) -> Iterator[Selection]:
        """Tiles are parted by commas, or else by spaces; ``123m`` is short for ``1m 2m 3m``."""
        text = unicodedata.normalize("NFKC", text)
        if not text.isascii() and (spelt := spelt_out(text)) != text:
            text = re.sub("[,、]", " ", spelt)
        words: list[str] = []
        for word in filter(None, map(_plain, text.split("," if "," in text else None))):
            run = re.fullmatch(r"(\d\d+)([a-z])", word)
            words += [rank + run[2] for rank in run[1]] if run else [word]
        numbers = {tile: str(number) for number, tile in enumerate(self._scene.hand, 1)}
        for offer in self.picks:
            picked: list[int] = []
            for word in sorted(words, key=str.isdecimal, reverse=True):  # a number has no twin
                fitting = (
                    tile
                    for tile in offer.action.tiles
                    if tile not in picked and word in (numbers.get(tile), *self._names(tile))
                )
                picked += list(fitting)[:1]
            if len(picked) == len(words) == self._scene.picks[offer.action.key]:
                yield Selection(offer, tuple(picked))

    def _names(self, tile: int, loosely: bool = False) -> list[str]:
        """Loosely, a red five answers to the Chinese name of a plain one."""
        face = self._scene.faces.get(tile)
        if face is None:
            return []
        chinese = chinese_names(face) if loosely else exact_chinese_names(face)
        return [*map(_plain, (face.short, face.name, face.id, face.glyph)), *chinese]


def _plain(text: str) -> str:
    """Without case, spaces, hyphens, full-width forms or variation selectors."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if not c.isspace() and c not in "-\ufe0e\ufe0f")
