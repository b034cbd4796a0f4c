"""What a seat knows, as planes of 4 x 9 cells. docs/learning.md has the layout.

A move changes a few cells, so a `Board` keeps the public ones from move to move, and is shared by
the four seats. It is told only what everyone sees. A seat's own tiles are added to its own copy.
"""

from collections.abc import Sequence
from typing import Final

from mahjong_core.counts import Counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import FIRST_WIND, KINDS, Tile
from mcr_rulepack.errors import McrError
from mcr_rulepack.play.moves import CLAIMABLE, DISCARD, DRAW, DRAWS, HIDDEN, Act, Event
from mcr_rulepack.play.seat_view import MELD_KINDS, SeatView
from mcr_rulepack.play.state import HandState

PLANES_VERSION: Final = 1
"""Of the `full` layout. A trained network depends on every cell, so any change is a new version."""

ROW: Final = 9
PLANE: Final = 4 * ROW
"""Cells in a plane. A tile's cell is its number. Every place below is counted in cells."""

# The planes of the whole table.
_DRAWN: Final = 6 * PLANE
_ON_VIEW: Final = 7 * PLANE
_TABLE: Final = 11 * PLANE
_SEATS: Final = 12 * PLANE
# The cells of the plane `_TABLE`.
_DISCARDS_MADE: Final = _TABLE
_HAND_NUMBER: Final = _TABLE + 1
_HANDS: Final = _TABLE + 2
_DUPLICATE: Final = _TABLE + 3
_AFTER_KONG: Final = _TABLE + 4
_TILES_LEFT: Final = _TABLE + ROW
_HUNDREDS: Final = _TABLE + 2 * ROW
_UNITS: Final = _TABLE + 3 * ROW
# The planes of each seat, from the start of its block.
_RIVER: Final = 0
_ORDER: Final = 4 * PLANE
_MELDS: Final = 8 * PLANE
_IN_PLAY: Final = 12 * PLANE
_MELDED_AT: Final = 13 * PLANE
_CONCEALED: Final = _MELDED_AT + ROW
_FLOWERS: Final = _MELDED_AT + 2 * ROW
_BLOCK: Final = 14 * PLANE

DEPTHS: Final = {"basic": _DRAWN // PLANE, "full": (_SEATS + 4 * _BLOCK) // PLANE}
"""How many planes each layout has."""

_MOST_DISCARDS: Final = 108
"""East's first, and one after each of 91 draws and 16 claims."""
_MOST_SCORE: Final = 12_799
_ALONE: Final = tuple([bytes([cell == tile for cell in range(PLANE)]) for tile in range(KINDS)])
_WINDS: Final = _ALONE[FIRST_WIND : FIRST_WIND + 4]
_AT_LEAST: Final = tuple(
    [bytes([digit >= ord(copies) for digit in range(256)]) for copies in "1234"]
)
"""Tables for ``translate``, from an octal digit to whether it is at least 1, 2, 3 and 4."""
_KONG_TILES: Final = frozenset({Act.KONG_REPLACEMENT, Act.ADDED_KONG})


def depth_of(planes: str) -> int:
    if planes not in DEPTHS:
        raise McrError("bad_planes", f"planes are 'basic' or 'full', not {planes!r:.40}")
    return DEPTHS[planes]


def digits(counts: Counts) -> bytes:
    """A plane of ASCII digits, which count each tile: ``0o2013`` gives ``b"3102000..."``."""
    return oct(counts)[:1:-1].encode().ljust(PLANE, b"0")


def held(counts: Counts) -> bytes:
    """A 1 for each of the 34 tiles that is held."""
    return digits(counts).translate(_AT_LEAST[0])[:KINDS]


def basic(seat: int, prevalent: int, counts: Counts) -> bytes:
    """The starter kit's six planes."""
    hand = digits(counts)
    one, two, three, four = _AT_LEAST
    return b"".join(
        [
            _WINDS[seat],
            _WINDS[prevalent],
            hand.translate(one),
            hand.translate(two),
            hand.translate(three),
            hand.translate(four),
        ]
    )


class Board:
    """The public cells of one hand. ``scores`` run East to North."""

    def __init__(
        self, scores: Sequence[int] = (0, 0, 0, 0), hand_number: int = 0, hands: int = 1
    ) -> None:
        self._table = bytearray(_SEATS)
        self._table[_HAND_NUMBER] = hand_number
        self._table[_HANDS] = hands
        self._blocks = [bytearray(_BLOCK) for _ in range(4)]
        self._hundreds, self._units = _score_cells(scores)
        self._melds: list[list[Meld]] = [[], [], [], []]
        self._discards = 0
        self._events = 0

    def of_state(self, state: HandState, seat: int) -> bytearray:
        """A seat's `full` planes. Each state must follow the one before, in the same hand."""
        history = state.history
        for index in range(self._events, len(history)):
            self._follow(history, index)
        self._events = len(history)
        holding = state.holdings[seat]
        return self._seen_by(
            seat,
            basic(seat, state.prevalent, holding.counts),
            state.wall.faces[holding.pieces[-1]],
            holding.melds,
            [len(pile) for pile in state.piles],
            history[-1],
        )

    def of_view(self, view: SeatView) -> bytearray:
        """The same, drawn afresh on an empty board: a typed position has no true history."""
        for seat in range(4):
            for tile in view.rivers[seat]:
                self._add_to_river(seat, tile)
            for meld in view.melds[seat]:
                self._lay(seat, meld)
            self._blocks[seat][_FLOWERS] = view.flowers[seat]
        made = [0, 0, 0, 0]
        for act, seat, tile, _ in view.history:
            if act is DISCARD:
                self._number_discard(seat, tile)
            elif act in MELD_KINDS:
                self._blocks[seat][_MELDED_AT + made[seat]] = self._discards
                made[seat] += 1
        last = view.history[-1]
        if last.act is Act.ADDED_KONG:
            _stack(self._table, _ON_VIEW + last.tile, 1)
        own = basic(view.seat, view.prevalent, view.counts)
        return self._seen_by(view.seat, own, view.concealed[-1], view.own_melds, view.piles, last)

    def _seen_by(
        self,
        seat: int,
        basic_planes: bytes,
        newest: Tile,
        melds: tuple[Meld, ...],
        piles: Sequence[int],
        last: Event,
    ) -> bytearray:
        """Turn the board to face a seat, and add what is private or lasts only for this move."""
        blocks = self._blocks
        right, across, left = (seat + 1) % 4, (seat + 2) % 4, (seat + 3) % 4
        cells = self._table + blocks[seat]
        cells += blocks[right]
        cells += blocks[across]
        cells += blocks[left]
        cells[:_DRAWN] = basic_planes
        cells[_DISCARDS_MADE] = self._discards
        cells[_DUPLICATE] = len(piles) > 1
        for place, other in enumerate((seat, right, across, left)):
            cells[_TILES_LEFT + place] = piles[other % len(piles)]
            cells[_HUNDREDS + place] = self._hundreds[other]
            cells[_UNITS + place] = self._units[other]
        for place, meld in enumerate(melds):  # the board has no face for a concealed kong
            if meld.kind is MeldKind.CONCEALED_KONG:
                cells[_SEATS + _MELDS + place * PLANE + meld.tile] = 4
        act = last.act
        if act in CLAIMABLE:
            cells[_SEATS + (last.seat - seat) % 4 * _BLOCK + _IN_PLAY + last.tile] = 1
        elif act in DRAWS and last.seat == seat and newest < KINDS:
            cells[_DRAWN + newest] = 1
        if act in _KONG_TILES:
            cells[_AFTER_KONG] = 1
        return cells

    def _follow(self, history: tuple[Event, ...], index: int) -> None:
        act, seat, tile, _ = history[index]
        if act is DRAW:
            return
        block = self._blocks[seat]
        if act is DISCARD:
            self._add_to_river(seat, tile)
            self._number_discard(seat, tile)
        elif act in MELD_KINDS:
            if act is not Act.CONCEALED_KONG:
                claimed = history[index - 1]
                _unstack(self._blocks[claimed.seat], _RIVER + claimed.tile)
                _unstack(self._table, _ON_VIEW + claimed.tile)
            block[_MELDED_AT + len(self._melds[seat])] = self._discards
            self._lay(seat, Meld(MELD_KINDS[act], tile))
        elif act is Act.FLOWER:
            block[_FLOWERS] += 1
        elif act is Act.ADDED_KONG:
            _stack(self._table, _ON_VIEW + tile, 1)
        elif index and history[index - 1].act is Act.ADDED_KONG:
            added = history[index - 1].tile
            if act is Act.KONG_REPLACEMENT:
                place = self._melds[seat].index(Meld(MeldKind.PUNG, added))
                block[_MELDS + place * PLANE + added] = 4
            else:  # robbed
                _unstack(self._table, _ON_VIEW + added)

    def _add_to_river(self, seat: int, tile: Tile) -> None:
        _stack(self._blocks[seat], _RIVER + tile, 1)
        _stack(self._table, _ON_VIEW + tile, 1)

    def _number_discard(self, seat: int, tile: Tile) -> None:
        self._discards += 1
        if tile != HIDDEN:
            _stack(self._blocks[seat], _ORDER + tile, self._discards)

    def _lay(self, seat: int, meld: Meld) -> None:
        block, place = self._blocks[seat], len(self._melds[seat])
        self._melds[seat].append(meld)
        if not meld.exposed:
            block[_CONCEALED + place] = 1
            return
        for tile in meld.tiles:
            block[_MELDS + place * PLANE + tile] += 1
            _stack(self._table, _ON_VIEW + tile, 1)


def _stack(cells: bytearray, cell: int, value: int) -> None:
    """Of four planes that stand for a tile's copies, fill the first whose cell is empty."""
    while cells[cell]:
        cell += PLANE
    cells[cell] = value


def _unstack(cells: bytearray, cell: int) -> None:
    top = cell + 3 * PLANE
    while not cells[top]:
        top -= PLANE
    cells[top] = 0


def _score_cells(scores: Sequence[int]) -> tuple[list[int], list[int]]:
    """A score is too big for a cell, so -308 is -3 hundreds and -8: as bytes, 253 and 248."""
    hundreds, units = [], []
    for score in scores:
        sign = -1 if score < 0 else 1
        size = min(abs(score), _MOST_SCORE)
        hundreds.append(sign * (size // 100) % 256)
        units.append(sign * (size % 100) % 256)
    return hundreds, units


def limits() -> list[tuple[int, int]]:
    """The least and the most that each cell of the `full` planes can hold."""
    most = [1] * (_SEATS + 4 * _BLOCK)
    spans = [(_DISCARDS_MADE, 1, _MOST_DISCARDS), (_HAND_NUMBER, 2, 16), (_TILES_LEFT, 4, 91)]
    spans += [(_HUNDREDS, 4, _MOST_SCORE // 100), (_UNITS, 4, 99)]
    for block in range(_SEATS, len(most), _BLOCK):
        spans += [(block + _ORDER, 4 * PLANE, _MOST_DISCARDS), (block + _MELDS, 4 * PLANE, 4)]
        spans += [(block + _MELDED_AT, 4, _MOST_DISCARDS), (block + _FLOWERS, 1, 8)]
    for first, count, value in spans:
        most[first : first + count] = [value] * count
    return [(-top if _HUNDREDS <= cell < _SEATS else 0, top) for cell, top in enumerate(most)]
