"""Where the pieces of a hand lie, as the contract's zones.

A move changes two or three zones, so `Zones` keeps each seat's from the last view and builds
only those that differ. It compares before it reuses: states may come in any order and thread.
"""

from functools import lru_cache
from typing import Final

from mahjong_core.sharing import HANDS_KEPT, Rows
from mahjong_core.tiles import CODES
from mahjong_core.tuples import make
from mahjong_spi import TileView, WallGeometry, Zone, ZoneKind
from mcr_rulepack.play import HIDDEN, Game, HandState
from mcr_rulepack.play.sight import shown_in_hand
from mcr_rulepack.play.state import ENDED, Holding
from mcr_rulepack.play.wall import BLOCK, FULL_SET, STACKS, Wall

_ROWS: Final = Rows(TileView, tuple(CODES), len(FULL_SET))
_WALL: Final = ZoneKind.WALL
_HAND: Final = ZoneKind.HAND
_RIVER: Final = ZoneKind.RIVER
_FLOWERS: Final = ZoneKind.FLOWERS
_NOTHING: Final = Holding(b"", 0, 0)


def _zone(kind: ZoneKind, owner: int | None, tiles: tuple[TileView, ...]) -> Zone:
    return make(Zone, (kind, owner, tiles, "", None, None))


def throws(wall: Wall) -> tuple[tuple[int, ...], ...]:
    return (tuple(wall.dice[:2]), tuple(wall.dice[2:])) if wall.dice else ()


def geometry(wall: Wall, number: int) -> WallGeometry:
    if wall.duplicate:
        return WallGeometry(4, BLOCK // 2, 2)
    stack = _side(wall.second_thrower, number) * STACKS + wall.stacks_before_break
    return WallGeometry(4, STACKS, 2, 2 * stack % len(FULL_SET))


def _side(seat: int, number: int) -> int:
    """Turns go counter-clockwise, and the wall is drawn clockwise."""
    return -(seat + number) % 4


class _Seat:
    """The zones of one holding, while play goes on. Never changed."""

    __slots__ = ("flowers", "hand", "holding", "melds", "river")

    def __init__(
        self, holding: Holding, hand: Zone, melds: tuple[Zone, ...], river: Zone, flowers: Zone
    ) -> None:
        self.holding = holding
        self.hand = hand
        self.melds = melds
        self.river = river
        self.flowers = flowers


class Zones:
    """The table in one hand of a game, which is numbered from 0."""

    def __init__(self, wall: Wall, seating: tuple[int, ...], number: int) -> None:
        self._faces = wall.faces
        self._order = order = wall.order
        self._duplicate = wall.duplicate
        self._seating = seating
        self.throws = throws(wall)
        self.geometry = geometry(wall, number)
        if wall.duplicate:  # Each seat draws from its own block, last piece first.
            blocks = [order[BLOCK * seat : BLOCK * (seat + 1)][::-1] for seat in range(4)]
            slots = [BLOCK * _side(seat, number) for seat in range(4)]
            self._walls = [_ROWS.wall(blocks[seat], slots[seat], len(order)) for seat in range(4)]
        else:
            self._walls = [_ROWS.wall(order, self.geometry.break_slot, len(order))]
        self._seats = [
            _Seat(_NOTHING, _zone(_HAND, p, ()), (), _zone(_RIVER, p, ()), _zone(_FLOWERS, p, ()))
            for p in seating
        ]

    def of(self, hand: HandState) -> tuple[Zone, ...]:
        """The walls, and then each seat's hand, melds, river and flowers."""
        zones = self._wall_zones(hand.piles)
        holdings, shown, ended = hand.holdings, shown_in_hand(hand), hand.phase is ENDED
        for number in range(4):
            seat, holding = self._seats[number], holdings[number]
            if seat.holding is not holding:
                seat = self._seats[number] = self._changed(seat, holding, self._seating[number])
            if shown and shown[0] in holding.pieces:
                zones.append(self._shown_hand(hand, number, shown))
            else:
                zones.append(seat.hand)
            zones += self._melds(holding, self._seating[number], True) if ended else seat.melds
            zones.append(seat.river)
            if not self._duplicate:
                zones.append(seat.flowers)
        return tuple(zones)

    def _wall_zones(self, piles: tuple[bytes, ...]) -> list[Zone]:
        if self._duplicate:
            return [
                _zone(_WALL, self._seating[seat], self._walls[seat][BLOCK - len(piles[seat]) :])
                for seat in range(4)
            ]
        pile, whole = piles[0], self._walls[0]
        if not pile:
            return [_zone(_WALL, None, ())]
        # The pile is a stretch of the wall, but a replacement may leave a gap before its last tile.
        first, last = self._order.index(pile[0]), self._order.index(pile[-1])
        return [_zone(_WALL, None, whole[first : first + len(pile) - 1] + whole[last : last + 1])]

    def _changed(self, seat: _Seat, now: Holding, player: int) -> _Seat:
        melds, river, flowers = seat.melds, seat.river, seat.flowers
        pieces, _, _, _, laid, discards, set_aside = now
        _, _, _, _, was_laid, had_discarded, had_set_aside = seat.holding
        if laid != was_laid:
            melds = self._melds(now, player, False)
        if discards != had_discarded:
            begun = river.tiles if discards.startswith(had_discarded) else ()
            river = _zone(_RIVER, player, _ROWS.face_up(discards, self._faces, begun))
        if set_aside != had_set_aside:
            flowers = _zone(_FLOWERS, player, _ROWS.face_up(set_aside, self._faces))
        return _Seat(now, _zone(_HAND, player, _ROWS.hand(pieces)), melds, river, flowers)

    def _melds(self, holding: Holding, player: int, ended: bool) -> tuple[Zone, ...]:
        zones = []
        for meld, (pieces, claimed, source) in zip(holding.melds, holding.laid, strict=True):
            seen = ended or meld.exposed
            tiles = _ROWS.face_up(pieces, self._faces) if seen else _ROWS.hand(pieces)
            taken = (None, None) if claimed == HIDDEN else (claimed, self._seating[source])
            label = meld.kind.name.lower().replace("_", " ")
            zones.append(Zone(ZoneKind.MELD, player, tiles, label, *taken))
        return tuple(zones)

    def _shown_hand(self, hand: HandState, seat: int, shown: bytes) -> Zone:
        """The winner's, or one from which a tile is being added to a pung."""
        pieces, outcome = hand.holdings[seat].pieces, hand.outcome
        zone = _zone(_HAND, self._seating[seat], _ROWS.partly_up(pieces, shown, self._faces))
        if outcome is None or outcome.discarder is None:
            return zone
        return zone._replace(claimed=pieces[-1], claimed_from=self._seating[outcome.discarder])


def zones_of(game: Game) -> Zones:
    return _zones(game.hand.wall, game.seating, len(game.past))


_zones: Final = lru_cache(maxsize=HANDS_KEPT)(Zones)
