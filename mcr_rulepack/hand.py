"""A player's tiles."""

from collections import Counter
from collections.abc import Iterable
from operator import index
from typing import Any, Final

from mahjong_core.counts import Counts, pack_counts, size, too_many
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import CHOW_STARTS, FLOWERS, KINDS, SHORT_NAMES, Tile, Wind
from mcr_rulepack import notation
from mcr_rulepack.context import Context
from mcr_rulepack.errors import ContextError, HandError

_PLAIN: Final = Context()
_WINDS: Final[dict[int, Wind]] = {wind: wind for wind in Wind}
_FLAGS: Final[dict[bool, bool]] = {False: False, True: True}
_POSSIBLE_MELDS: Final[dict[Meld, tuple[Meld, Counts]]] = {
    meld: (meld, pack_counts(meld.tiles))
    for meld in (Meld(kind, tile) for kind in MeldKind for tile in range(KINDS))
    if meld.kind is not MeldKind.CHOW or meld.tile in CHOW_STARTS
}


class Hand:
    """Concealed tiles, melds and how the hand is won. Immutable, and possible by construction.

    There are 3n+1 concealed tiles, or 3n+2, of which the last is the winning (or drawn) tile.
    With three for each meld they come to at most 14; scoring asks for exactly 14. Hands are equal
    whatever the order of their melds, and of their tiles other than the winning one.
    """

    __slots__ = ("_concealed", "_context", "_counts", "_melds")

    def __init__(
        self, concealed: Iterable[Tile], melds: Iterable[Meld] = (), context: Context = _PLAIN
    ) -> None:
        try:
            # Going through bytes refuses all but small integers, and makes NumPy's plain.
            tiles = tuple(bytes(tuple(concealed)))
            counts = pack_counts(tiles)
        except (TypeError, ValueError, IndexError):
            raise HandError(
                "bad_tile", "concealed tiles are numbers from 0 to 33; Hand.parse reads text"
            ) from None
        held = counts
        copies = len(tiles)
        checked = []
        try:
            for given in melds:
                meld, melded = _POSSIBLE_MELDS[given]
                checked.append(meld)
                held += melded
                copies += 3 if meld.kind < MeldKind.KONG else 4
        except (TypeError, KeyError):
            raise HandError(
                "bad_meld", "a meld is a pung, a kong, or a chow of three in a row of one suit"
            ) from None
        self._concealed: tuple[Tile, ...] = tiles
        self._melds: tuple[Meld, ...] = tuple(checked)
        self._counts: Counts = counts
        self._context: Context = context if context is _PLAIN else _checked(context)
        size = len(tiles) + 3 * len(checked)
        if size > 14 or size % 3 == 0:
            raise HandError(
                "tile_count",
                f"a hand cannot have {size} tiles; a full one has 13, or 14 with the winning tile"
                + (" (a kong counts as three)" if copies > size else ""),
            )
        if not _at_most_four_each(held, copies):
            raise self._five_copies()

    @staticmethod
    def parse(text: str) -> "Hand":
        """Read a hand in any notation: ``[123m]456p789sEEECC|ES1000``, ``W1 W2 ...``, Chinese."""
        parts = notation.parse_hand(text)
        try:
            return Hand(*parts)
        except HandError as error:
            raise HandError(error.code, f"{notation.quote(text)}: {error}") from None

    @staticmethod
    def from_json(value: object) -> "Hand":
        """Read a decoded JSON object, such as ``to_json`` gives."""
        return Hand(*notation.hand_from_object(value))

    def to_json(self) -> dict[str, object]:
        return notation.hand_to_object(self._concealed, self._melds, self._context)

    def with_context(self, **changes: Any) -> "Hand":
        """The same tiles, won another way: ``hand.with_context(self_draw=True)``."""
        if unknown := changes.keys() - Context._fields:
            raise TypeError(f"a context has no {min(unknown)!r}")
        return Hand(self._concealed, self._melds, self._context._replace(**changes))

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

    def __str__(self) -> str:
        return notation.format_hand(self._concealed, self._melds, self._context)

    def __repr__(self) -> str:
        return f"Hand.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[type["Hand"], tuple[object, ...]]:
        return Hand, (self._concealed, self._melds, self._context)

    def _identity(self) -> tuple[object, ...]:
        winning = self._concealed[-1] if len(self._concealed) % 3 == 2 else -1
        return self._counts, winning, tuple(sorted(self._melds)), self._context

    def _five_copies(self) -> HandError:
        tiles = [*self._concealed, *(tile for meld in self._melds for tile in meld.tiles)]
        [(tile, copies)] = Counter(tiles).most_common(1)
        return HandError("five_copies", f"{copies} copies of {SHORT_NAMES[tile]}; only 4 exist")


def _at_most_four_each(counts: Counts, copies: int) -> bool:
    # Eight copies carry into the next tile's digit, and then the digits no longer add up.
    return size(counts) == copies and not too_many(counts)


def _checked(context: object) -> Context:
    """The context with each field of its proper type. Whether it can happen is for the scorer."""
    if not isinstance(context, Context):
        raise ContextError("bad_context", f"expected a Context, not {notation.quote(context)}")
    seat, prevalent, self_draw, last_of_kind, last_of_wall, kong, flowers = context
    if (
        type(seat) is type(prevalent) is Wind
        and type(self_draw) is type(last_of_kind) is type(last_of_wall) is type(kong) is bool
        and type(flowers) is int
    ):
        if not 0 <= flowers <= FLOWERS:
            raise ContextError(
                "bad_flowers", f"flowers number 0 to {FLOWERS}, not {notation.quote(flowers)}"
            )
        return context
    try:
        converted = Context(
            _WINDS[seat],
            _WINDS[prevalent],
            _FLAGS[self_draw],
            _FLAGS[last_of_kind],
            _FLAGS[last_of_wall],
            _FLAGS[kong],
            int(index(flowers)),
        )
    except (TypeError, KeyError):
        raise ContextError(
            "bad_context",
            "a context has two winds (a Wind, or 0 to 3), four flags and a whole number of flowers,"
            f" not {', '.join(map(notation.quote, context))}",
        ) from None
    return _checked(converted)


def check_hand(hand: object) -> None:
    if not isinstance(hand, Hand):
        raise TypeError(f"expected a Hand, such as Hand.parse() gives, not {type(hand).__name__}")
