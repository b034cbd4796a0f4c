"""Where every tile lies and who has seen it, from which views and ``resample`` follow.

A tile that enters a hand is seen by that player; one that goes anywhere else is turned face up for
good. Ids are shuffled apart from the faces, so an id tells neither a face nor when it was drawn.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from mahjong_spi.helpers.shuffle import shuffled
from mahjong_spi.views import PrivateView, TileView, WallGeometry, Zone, ZoneKind

_SIDES: Final = 4
_STACK_HEIGHT: Final = 2


class _Pile(NamedTuple):
    """A ``Zone`` of bare ids."""

    kind: ZoneKind
    owner: int | None
    tiles: tuple[int, ...] = ()
    label: str = ""
    claimed: int | None = None
    claimed_from: int | None = None


class Tiles:
    """One hand's tiles. No field is changed in place, so ``copy.copy`` gives a separate table."""

    def __init__(self, faces: Sequence[str], wall: Sequence[int], players: int) -> None:
        """Take each id's face, and the ids in the order in which they are drawn."""
        self._faces = tuple(faces)
        self._slots = {tile: slot for slot, tile in enumerate(wall)}
        self._piles = (
            _Pile(ZoneKind.WALL, None, tuple(wall)),
            *(_Pile(kind, p) for p in range(players) for kind in (ZoneKind.HAND, ZoneKind.RIVER)),
        )
        self._face_up: frozenset[int] = frozenset()
        self._held = (frozenset[int](),) * players
        self.drawn: int | None = None
        """The tile that was just drawn, until any tile moves."""

    # For the rules, which see everything

    def face(self, tile: int) -> str:
        return self._faces[tile]

    def faces(self, tiles: Iterable[int]) -> list[str]:
        return [self._faces[tile] for tile in tiles]

    @property
    def wall(self) -> tuple[int, ...]:
        return self._piles[0].tiles

    def hand(self, player: int) -> tuple[int, ...]:
        """In the order in which they came. Sorting them would tell of their faces."""
        return self._piles[1 + 2 * player].tiles

    def river(self, player: int) -> tuple[int, ...]:
        return self._piles[2 + 2 * player].tiles

    def melds(self, player: int) -> list[tuple[int, ...]]:
        return [p.tiles for p in self._piles if p.kind is ZoneKind.MELD and p.owner == player]

    def deal(self, size: int) -> None:
        """Give each player, from the first, the next ``size`` tiles of the wall."""
        for player in range(len(self._held)):
            self.move(self.wall[:size], ZoneKind.HAND, player)

    def draw(self, player: int, *, from_end: bool = False) -> int:
        tile = self.wall[-1 if from_end else 0]
        self.move([tile], ZoneKind.HAND, player)
        self.drawn = tile
        return tile

    def move(self, tiles: Sequence[int], kind: ZoneKind, player: int) -> None:
        """Take tiles from wherever they lie, to a player's hand, river, flowers or aside."""
        if kind in (ZoneKind.WALL, ZoneKind.MELD):
            raise ValueError(f"tiles cannot be moved to a {kind}; use meld() to lay one down")
        piles = self._without(tiles)
        place = next((n for n, pile in enumerate(piles) if pile[:2] == (kind, player)), len(piles))
        before = piles[place].tiles if place < len(piles) else ()
        self._piles = (*piles[:place], _Pile(kind, player, (*before, *tiles)), *piles[place + 1 :])
        if kind is ZoneKind.HAND:
            self._held = tuple(
                h.union(tiles) if p == player else h for p, h in enumerate(self._held)
            )
        else:
            self.reveal(tiles)

    def meld(self, tiles: Sequence[int], player: int, label: str) -> None:
        """Lay a meld face up. To add to one, give its tiles together with the new one."""
        claim: tuple[int | None, int | None] = None, None
        for pile in self._piles:
            if taken := [tile for tile in pile.tiles if tile in tiles]:
                if pile.owner != player:
                    claim = taken[0], pile.owner
                elif pile.kind is ZoneKind.MELD:
                    claim = pile.claimed, pile.claimed_from
        others = [p for p in self._without(tiles) if p.tiles or p.kind is not ZoneKind.MELD]
        self._piles = (*others, _Pile(ZoneKind.MELD, player, tuple(tiles), label, *claim))
        self.reveal(tiles)

    def reveal(self, tiles: Iterable[int]) -> None:
        """Turn tiles face up where they lie."""
        self._face_up = self._face_up.union(tiles)

    def resample(self, viewer: int, seed: bytes) -> None:
        """Deal new faces to all the tiles that the viewer has never seen. Nothing moves."""
        known = self.known(viewer)
        unseen = sorted(face for tile, face in enumerate(self._faces) if tile not in known)
        dealt = iter(shuffled(unseen, seed, "resample"))
        self._faces = tuple(f if t in known else next(dealt) for t, f in enumerate(self._faces))

    # For viewers, who get only the faces that they may know

    def known(self, viewer: int | None) -> frozenset[int]:
        """The tiles that a player, or with ``None`` everyone, has seen."""
        return self._face_up if viewer is None else self._face_up | self._held[viewer]

    def remembered(self, player: int) -> list[int]:
        """The tiles that the player has held, and that now lie face down elsewhere."""
        return sorted(self._held[player] - self._face_up - set(self.hand(player)))

    def shown(
        self, tiles: Iterable[int], viewer: int | None = None
    ) -> tuple[tuple[int, str | None], ...]:
        """Tiles as an ``Event`` holds them."""
        known = self.known(viewer)
        return tuple((tile, self._faces[tile] if tile in known else None) for tile in tiles)

    def zones(self) -> tuple[Zone, ...]:
        def laid(pile: _Pile) -> tuple[TileView, ...]:
            return tuple(
                TileView(tile, face, self._slots[tile] if pile.kind is ZoneKind.WALL else place)
                for place, (tile, face) in enumerate(self.shown(pile.tiles))
            )

        return tuple(
            Zone(p.kind, p.owner, laid(p), p.label, p.claimed, p.claimed_from) for p in self._piles
        )

    def geometry(self) -> WallGeometry:
        stacks = -(-len(self._faces) // (_SIDES * _STACK_HEIGHT))  # rounded up
        return WallGeometry(_SIDES, stacks, _STACK_HEIGHT)

    def private_view(self, player: int) -> PrivateView:
        hidden = sorted(set(self.hand(player)) - self._face_up)
        return PrivateView(player, {tile: self._faces[tile] for tile in hidden})

    def _without(self, tiles: Sequence[int]) -> list[_Pile]:
        self.drawn = None
        gone = set(tiles)
        return [
            pile
            if gone.isdisjoint(pile.tiles)
            else pile._replace(tiles=tuple(tile for tile in pile.tiles if tile not in gone))
            for pile in self._piles
        ]
