"""What can be seen of a match: facts that a table needs, with no word on how to draw them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from mahjong_spi.actions import NO_DATA
from mahjong_spi.codec import Plain
from mahjong_spi.results import HandResult


class ZoneKind(StrEnum):
    WALL = "wall"
    HAND = "hand"
    RIVER = "river"
    MELD = "meld"
    FLOWERS = "flowers"
    ASIDE = "aside"
    """Anywhere else, such as a winning tile taken from another player."""


class TileView(NamedTuple):
    id: int
    """Unique and stable within a hand. It tells nothing of the face."""
    face: str | None
    """A face of the tile manifest, or ``None`` while it is face down."""
    slot: int
    """Its place in the zone. In a wall it stays the same until the tile is drawn."""


class Zone(NamedTuple):
    """Tiles that lie together. Each meld is a zone of its own."""

    kind: ZoneKind
    owner: int | None
    tiles: tuple[TileView, ...]
    label: str = ""
    """Its name in the rules, such as ``"pung"``."""
    claimed: int | None = None
    """The id of the tile in it that was another player's."""
    claimed_from: int | None = None


class PlayerView(NamedTuple):
    name: str
    score: int
    position: int
    """The chair, counted in turn order from 0. Players may change chairs between hands."""
    wind: str = ""
    """The seat wind or other role in this hand, for people."""


class WallGeometry(NamedTuple):
    """Slot ``s`` lies in stack ``s // height`` (top tile first), of side ``stack // stacks``.

    Side 0 is in front of position 0, and sides and stacks run the way that tiles are drawn.
    """

    sides: int
    stacks: int
    height: int
    break_slot: int = 0
    """Where drawing began."""


class Move(NamedTuple):
    """A public move of this hand. Face-down tiles have no face here."""

    kind: str
    player: int
    tile: int | None = None
    face: str | None = None


class PublicView(NamedTuple):
    """What a spectator sees. Every tile of the profile is in exactly one zone."""

    decision: int
    hand: int
    """The number of this hand, from 1. Tile ids and wall slots hold only within a hand."""
    players: tuple[PlayerView, ...]
    zones: tuple[Zone, ...]
    title: str = ""
    """For people, such as ``"East round, hand 2 of 16"``."""
    phase: str = ""
    turn: int | None = None
    """Whose turn it is, or whose tile may be claimed. Never who may claim it."""
    drawn: int | None = None
    """The id of the tile that the player in turn has just drawn."""
    in_play: int | None = None
    """The id of the tile that may be claimed."""
    dice: tuple[tuple[int, ...], ...] = ()
    """Each throw's dice."""
    wall: WallGeometry | None = None
    history: tuple[Move, ...] = ()
    result: HandResult | None = None
    """Set once the hand has ended."""
    facts: Mapping[str, Plain] = NO_DATA
    """Whatever else the pack's own bots and clients need, which JSON can hold."""

    @property
    def tiles_left(self) -> int:
        """How many can still be drawn. A dead wall is one with a label, beside one without."""
        walls = [zone for zone in self.zones if zone.kind is ZoneKind.WALL]
        return sum(len(zone.tiles) for zone in [wall for wall in walls if not wall.label] or walls)


class PrivateView(NamedTuple):
    """What one player sees besides: an overlay on the public view."""

    player: int
    faces: Mapping[int, str]
    """Faces by tile id, of tiles that are face down in the public view."""
