"""Sharing the parts of a view that a move leaves alone, between one state and the next.

Whatever is remembered here is immutable, and is found again only by all that it was made from. So
an answer never depends on which calls came before, and any thread may ask.
"""

from collections.abc import Callable
from operator import getitem
from typing import Final, Generic, TypeVar

from mahjong_core.tuples import make

K = TypeVar("K")
E = TypeVar("E")
S = TypeVar("S")
T = TypeVar("T", bound=tuple[object, ...])

HANDS_KEPT: Final = 256
"""How many hands in play a memo serves. With more, views are built afresh, and take longer."""

_LARGEST_HAND: Final = 14


class Recap(Generic[K, E, S]):
    """Sums up a hand's history, going on from the last summary if the history has only grown.

    ``extend(key, summary, entries)`` adds entries to a summary. The key tells hands apart, and
    holds whatever else the summary depends on.

    >>> recap = Recap(0, lambda stake, total, entries: total + stake * sum(entries))
    >>> recap.of(10, (1, 2)), recap.of(10, (1, 2, 3)), recap.of(10, (5,))
    (30, 60, 50)
    """

    def __init__(self, empty: S, extend: Callable[[K, S, tuple[E, ...]], S]) -> None:
        self._empty = empty
        self._extend = extend
        self._latest: dict[K, tuple[tuple[E, ...], S]] = {}

    def of(self, key: K, history: tuple[E, ...]) -> S:
        summary, entries = self._empty, history
        latest = self._latest.get(key)
        if latest is not None:
            earlier, its_summary = latest
            if earlier is history:
                return its_summary
            if history[: len(earlier)] == earlier:
                summary, entries = its_summary, history[len(earlier) :]
        elif len(self._latest) >= HANDS_KEPT:
            self._latest.clear()
        summary = self._extend(key, summary, entries)
        self._latest[key] = history, summary
        return summary


class Rows(Generic[T]):
    """Lays out pieces as named tuples of (piece, the name of its face or None, slot)."""

    def __init__(self, tile_view: type[T], names: tuple[str, ...], pieces: int) -> None:
        self._tile_view = tile_view
        self._names = names
        self._backs = [
            [make(tile_view, (piece, None, slot)) for piece in range(pieces)]
            for slot in range(_LARGEST_HAND)
        ]

    def hand(self, pieces: bytes) -> tuple[T, ...]:
        """All face down."""
        return tuple(map(getitem, self._backs, pieces))

    def face_up(self, pieces: bytes, faces: bytes, begun: tuple[T, ...] = ()) -> tuple[T, ...]:
        """``faces`` are the wall's, by piece. ``begun`` is the row of the first few pieces."""
        row = begun
        for slot in range(len(begun), len(pieces)):
            piece = pieces[slot]
            row += (make(self._tile_view, (piece, self._names[faces[piece]], slot)),)
        return row

    def partly_up(self, pieces: bytes, shown: bytes, faces: bytes) -> tuple[T, ...]:
        """Only the pieces in ``shown`` have faces."""
        view, names = self._tile_view, self._names
        return tuple(
            [
                make(view, (piece, names[faces[piece]] if piece in shown else None, slot))
                for slot, piece in enumerate(pieces)
            ]
        )

    def wall(self, order: bytes, first_slot: int, slots: int) -> tuple[T, ...]:
        """Face down, from ``first_slot`` on round a ring of so many slots."""
        view = self._tile_view
        return tuple(
            [make(view, (order[n], None, (first_slot + n) % slots)) for n in range(len(order))]
        )
