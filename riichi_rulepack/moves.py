"""What players do and what happens in a hand, and the melds that come of it."""

from enum import StrEnum
from typing import Final, NamedTuple

from mahjong_core.tiles import FIRST_WIND, Tile
from riichi_rulepack.faces import HIDDEN, KIND, Face, in_order

SEATS: Final = range(4)
"""A player keeps one seat for the whole game. Seat 0 deals first."""
NOBODY: Final = -1


class Act(StrEnum):
    """The values are Mjai's names for them, and state bytes hold these."""

    DEAL = "start_kyoku"
    DRAW = "tsumo"
    DISCARD = "dahai"
    CHI = "chi"
    PON = "pon"
    OPEN_KAN = "daiminkan"
    CLOSED_KAN = "ankan"
    ADDED_KAN = "kakan"
    RIICHI = "reach"
    """The declaration. Its discard is a move of its own."""
    DEPOSIT = "reach_accepted"
    """Nobody won on the riichi discard, so the stick is paid."""
    DORA = "dora"
    WIN = "hora"
    NO_WIN = "ryukyoku"
    """The hand is drawn. As a player's move, it shows nine terminals and honors."""
    PASS = "none"


# Looking a member up on its enum is slow, and these are used at every step.
DRAW: Final = Act.DRAW
DISCARD: Final = Act.DISCARD
CALLS: Final = frozenset({Act.CHI, Act.PON, Act.OPEN_KAN})
KANS: Final = frozenset({Act.OPEN_KAN, Act.CLOSED_KAN, Act.ADDED_KAN})
CLAIMABLE: Final = frozenset({Act.DISCARD, Act.ADDED_KAN})


class Event(NamedTuple):
    """Something that happens. A move is the event that it would cause."""

    act: Act
    seat: int = NOBODY
    face: Face = HIDDEN
    """The tile drawn, discarded, called, added to a pon, turned over or won on."""
    consumed: tuple[Face, ...] = ()
    """A meld's other tiles, in order."""
    target: int = NOBODY
    """Whose tile is called or won on: on a self-draw, the winner's own."""
    as_drawn: bool = False
    """Whether a discard is the very tile just drawn."""

    @property
    def is_claim(self) -> bool:
        """Whether it takes another player's tile."""
        return self.target not in (NOBODY, self.seat)

    def __str__(self) -> str:
        faces = [face for face in (self.face, *self.consumed) if face != HIDDEN]
        return " ".join([self.act.name.lower().replace("_", " "), *in_order(faces)])


class Meld(NamedTuple):
    act: Act
    faces: tuple[Face, ...]
    giver: int = NOBODY
    """Who discarded the called tile. An added kan keeps its pon's."""

    @property
    def tile(self) -> Tile:
        """The lowest tile."""
        return min([KIND[face] for face in self.faces])

    @property
    def well_formed(self) -> bool:
        """Whether the tiles make the run, three or four of a kind that ``act`` says."""
        steps = sorted(KIND[face] - self.tile for face in self.faces)
        if self.act is Act.CHI:
            return steps == [0, 1, 2] and self.tile < FIRST_WIND and self.tile % 9 < 7
        return steps == [0, 0, 0] if self.act is Act.PON else self.act in KANS and steps == [0] * 4

    @staticmethod
    def of(event: Event) -> "Meld":
        called = () if event.act is Act.CLOSED_KAN else (event.face,)
        return Meld(event.act, (*called, *event.consumed), event.target)
