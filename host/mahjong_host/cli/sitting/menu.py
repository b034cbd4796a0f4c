"""Telling which offer a player means by what they type."""

import unicodedata

from mahjong_host.cli.sitting.board import Sight
from mahjong_host.tables.table import Offer


class Menu:
    """The hand's tiles are numbered from 1 if they can be played, and the other offers follow."""

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        offers = sight.view.offers
        alone = {offer.action.tiles: offer for offer in offers}  # the last for each tile stands
        self.by_tile = {tile: alone[tile,] for tile in sight.hand if (tile,) in alone}
        others = {o.action.label: o for o in offers if o not in self.by_tile.values()}
        first = len(sight.hand) + 1 if self.by_tile else 1
        self.calls = dict(enumerate(others.values(), first))
        tiles = {n: self.by_tile[t] for n, t in enumerate(sight.hand, 1) if t in self.by_tile}
        self._numbers = {str(number): offer for number, offer in (tiles | self.calls).items()}

    def meant_by(self, text: str) -> list[Offer]:
        """The offers that fit a number, a tile's name or the start of a label, one to a label."""
        typed = _plain(text)
        if typed in self._numbers:
            return [self._numbers[typed]]
        named = []
        for tile, offer in self.by_tile.items():
            face = self._sight.faces.get(tile)
            names = (face.short, face.name, face.id, face.glyph) if face else ()
            wanted = _plain(offer.action.label.partition(" ")[0])
            if typed in (_plain(prefix + name) for name in names for prefix in ("", wanted)):
                named.append(offer)
        begun = [o for o in self.calls.values() if _plain(o.action.label).startswith(typed)]
        return (
            list({offer.action.label: offer for offer in named + begun}.values()) if typed else []
        )


def _plain(text: str) -> str:
    """Without case, spaces, hyphens, full-width forms or variation selectors."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if not c.isspace() and c not in "-\ufe0e\ufe0f")
