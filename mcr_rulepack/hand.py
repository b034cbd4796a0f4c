"""A player's tiles."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from mcr_rulepack.context import Context
from mcr_rulepack.errors import HandError
from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.tiles import FIRST_WIND, KINDS, SHORT_NAMES, Counts, Tile, pack_counts

_PLAIN: Final = Context()


class Hand:
    """Concealed tiles, melds and how the hand is won. Immutable, and possible by construction.

    There are 3n+1 concealed tiles, or 3n+2, of which the last is the winning (or drawn) tile.
    With three for each meld they come to at most 14; scoring asks for exactly 14.
    """

    __slots__ = ("_concealed", "_context", "_counts", "_melds")

    def __init__(
        self, concealed: Iterable[Tile], melds: Iterable[Meld] = (), context: Context = _PLAIN
    ) -> None:
        self._concealed = tuple(concealed)
        self._melds = tuple(melds)
        self._context = context
        _check(self._concealed, self._melds)
        self._counts = pack_counts(self._concealed)

    @property
    def concealed(self) -> tuple[Tile, ...]:
        return self._concealed

    @property
    def melds(self) -> tuple[Meld, ...]:
        return self._melds

    @property
    def context(self) -> Context:
        return self._context

    @property
    def counts(self) -> Counts:
        """The concealed tiles, packed."""
        return self._counts


def _check(concealed: tuple[Tile, ...], melds: tuple[Meld, ...]) -> None:
    size = len(concealed) + 3 * len(melds)
    if size > 14 or size % 3 == 0:
        raise HandError("tile_count", f"a hand cannot have {size} tiles (a kong counts as three)")
    for meld in melds:
        if meld.kind is MeldKind.CHOW and (meld.tile >= FIRST_WIND or meld.tile % 9 > 6):
            raise HandError("bad_meld", "a chow is three tiles in a row of one suit")
    tiles = [*concealed, *(tile for meld in melds for tile in meld.tiles)]
    for tile, copies in Counter(tiles).items():
        if not 0 <= tile < KINDS:
            raise HandError("bad_tile", f"{tile} is not a tile that a hand can hold")
        if copies > 4:
            raise HandError("five_copies", f"{copies} copies of {SHORT_NAMES[tile]}; only 4 exist")
