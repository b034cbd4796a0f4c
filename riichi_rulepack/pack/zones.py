"""Where the pieces of a hand lie, as the contract's zones.

A move changes two or three zones, so `Zones` keeps them from the last view and builds only those
that differ. It compares before it reuses: states may come in any order, from any thread.
"""

from functools import lru_cache
from typing import Final

from mahjong_core.sharing import HANDS_KEPT, Rows
from mahjong_core.tuples import make
from mahjong_spi import TileView, WallGeometry, Zone, ZoneKind
from riichi_rulepack.faces import NAMES
from riichi_rulepack.moves import SEATS
from riichi_rulepack.pack.words import KINDS_OF_EVENT
from riichi_rulepack.play import HandState
from riichi_rulepack.play.layout import LaidMeld, layout, shown_in_hands, ura_shown
from riichi_rulepack.play.wall import LIVE, SIZE, Wall

DORA_INDICATORS: Final = "dora indicators"
_STACKS: Final = SIZE // 8
_ROWS: Final = Rows(TileView, tuple(NAMES), SIZE)
_WALL: Final = ZoneKind.WALL
_HAND: Final = ZoneKind.HAND
_RIVER: Final = ZoneKind.RIVER


def geometry(wall: Wall, dealer: int) -> WallGeometry:
    """The dice count players from the dealer, and then stacks from the end of that one's wall."""
    thrown = sum(wall.dice)
    # Turns go counter-clockwise, and the wall is drawn clockwise.
    side = -(dealer + thrown - 1) % 4
    return WallGeometry(4, _STACKS, 2, 2 * (side * _STACKS + thrown) % SIZE)


class Zones:
    """The zones of one hand. Each is kept in a pair with the pieces that it was built from."""

    def __init__(self, wall: Wall, dealer: int) -> None:
        self._faces = wall.faces
        self._order = wall.order
        self.geometry = geometry(wall, dealer)
        self._wall = _ROWS.wall(wall.order, self.geometry.break_slot, SIZE)
        self._dead: tuple[object, tuple[Zone, ...]] = ((), ())
        self._hands = [(b"", Zone(_HAND, seat, ())) for seat in SEATS]
        self._rivers = [(b"", Zone(_RIVER, seat, ())) for seat in SEATS]
        self._melds: list[tuple[object, tuple[Zone, ...]]] = [((), ())] * 4

    def of(self, hand: HandState) -> tuple[Zone, ...]:
        """The walls and the indicators, and then each seat's hand, melds and river."""
        laid, shown = layout(hand), shown_in_hands(hand)
        zones = self._walls(hand, laid.drawn)
        for seat in SEATS:
            pieces, melds, river = hand.pieces[seat], laid.melds[seat], laid.rivers[seat]
            was, zone = self._hands[seat]
            if shown:
                zone = Zone(_HAND, seat, _ROWS.partly_up(pieces, shown, self._faces))
            elif pieces != was:
                zone = make(Zone, (_HAND, seat, _ROWS.hand(pieces), "", None, None))
                self._hands[seat] = pieces, zone
            zones.append(zone)
            if melds:
                zones += self._meld_zones(hand, seat, melds)
            was, zone = self._rivers[seat]
            if river != was:
                begun = zone.tiles if river.startswith(was) else ()
                tiles = _ROWS.face_up(river, self._faces, begun)
                zone = make(Zone, (_RIVER, seat, tiles, "", None, None))
                self._rivers[seat] = river, zone
            zones.append(zone)
        return tuple(zones)

    def _walls(self, hand: HandState, drawn: bytes) -> list[Zone]:
        """The live wall, the dead wall, and the indicators that have been turned over."""
        dora, ura, left = hand.indicator_pieces(), ura_shown(hand), hand.round.tiles_left
        standing = self._order[LIVE.start :].translate(None, drawn + dora + ura)
        first, dead = self._order.index(standing[0]), standing[left:]
        was, zones = self._dead
        if was != (dead, dora, ura):
            tiles = tuple([self._wall[self._order.index(piece)] for piece in dead])
            zones = (Zone(_WALL, None, tiles, "dead wall"), self._aside(dora, DORA_INDICATORS))
            if ura:
                zones += (self._aside(ura, "ura indicators"),)
            self._dead = (dead, dora, ura), zones
        return [make(Zone, (_WALL, None, self._wall[first : first + left], "", None, None)), *zones]

    def _aside(self, pieces: bytes, label: str) -> Zone:
        return Zone(ZoneKind.ASIDE, None, _ROWS.face_up(pieces, self._faces), label)

    def _meld_zones(
        self, hand: HandState, seat: int, laid: tuple[LaidMeld, ...]
    ) -> tuple[Zone, ...]:
        melds = hand.round.players[seat].melds
        was, zones = self._melds[seat]
        if was != (melds, laid):
            zones = ()
            for meld, (pieces, called) in zip(melds, laid, strict=True):
                tiles = _ROWS.face_up(pieces, self._faces)
                label = KINDS_OF_EVENT[meld.act].replace("_", " ")
                giver = None if called is None else meld.giver
                zones += (Zone(ZoneKind.MELD, seat, tiles, label, called, giver),)
            self._melds[seat] = (melds, laid), zones
        return zones


def zones_of(hand: HandState) -> Zones:
    return _zones(hand.setting.wall, hand.round.dealer)


_zones: Final = lru_cache(maxsize=HANDS_KEPT)(Zones)
