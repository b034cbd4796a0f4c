"""The wall: which pieces lie where, and which face each has.

A *piece* is one physical tile, known by a number that says nothing of its face. A *place* is
counted from the break: 52 tiles are dealt, 70 can be drawn, and the last 14 are the dead wall.
Two places make a stack, the top tile first.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, TypeAlias

from mahjong_core.chance import KeyedStream, SplitMix64
from mahjong_core.tiles import KINDS
from riichi_rulepack.errors import RulesError
from riichi_rulepack.faces import FIVES, NAMES, Face, red_five

Piece: TypeAlias = int
Place: TypeAlias = int

SIZE: Final = 4 * KINDS
DEALT: Final[tuple[tuple[Place, ...], ...]] = tuple(
    (*(16 * lap + 4 * wind + n for lap in range(3) for n in range(4)), 48 + wind)
    for wind in range(4)
)
"""East to North: three laps of four tiles each, and then one."""
LIVE: Final = range(52, 122)
REPLACEMENTS: Final[tuple[Place, ...]] = (134, 135, 132, 133)
INDICATORS: Final[tuple[Place, ...]] = (130, 128, 126, 124, 122)
URA_INDICATORS: Final[tuple[Place, ...]] = tuple(place + 1 for place in INDICATORS)

_PIECES: Final = bytes(range(SIZE))
_PLAIN_SET: Final = bytes(tile for tile in range(KINDS) for _ in range(4))
_RED_SET: Final = bytes(
    sorted(
        red_five(tile) if tile in FIVES and n % 4 == 0 else tile
        for n, tile in enumerate(_PLAIN_SET)
    )
)


def full_set(red_fives: bool) -> bytes:
    """The faces of all 136 tiles, in order. With red fives, each suit has one."""
    return _RED_SET if red_fives else _PLAIN_SET


@dataclass(frozen=True, slots=True)
class Wall:
    faces: bytes
    """Each piece's face."""
    order: bytes = _PIECES
    """The piece in each place."""
    precedence: bytes = _PIECES
    """The secret order in which like pieces go into melds. Were it by age or by number, the
    choice of one would tell that the pieces before it have other faces."""
    dice: bytes = b"\1\1"

    def __post_init__(self) -> None:
        parts = self.faces, self.order, self.precedence, self.dice
        if any(type(part) is not bytes for part in parts):
            raise RulesError("a wall is made of bytes")
        if bytes(sorted(self.faces)) not in (_RED_SET, _PLAIN_SET):
            raise RulesError("a wall has four tiles of each kind")
        if not bytes(sorted(self.order)) == bytes(sorted(self.precedence)) == _PIECES:
            raise RulesError("a wall holds each piece exactly once")
        if len(self.dice) != 2 or not all(1 <= die <= 6 for die in self.dice):
            raise RulesError("a wall is broken by two dice")

    @classmethod
    def keyed(cls, seed: bytes, hand: int, *, red_fives: bool) -> "Wall":
        """The wall of one hand, numbered from 0, of the game with this 32-byte seed."""
        faces = KeyedStream(seed, f"wall/{hand}").shuffled(full_set(red_fives))
        order = KeyedStream(seed, f"ids/{hand}").shuffled(_PIECES)
        precedence = KeyedStream(seed, f"melds/{hand}").shuffled(_PIECES)
        dice = KeyedStream(seed, f"dice/{hand}")
        thrown = bytes(1 + dice.below(6) for _ in range(2))
        return cls(bytes(faces), bytes(order), bytes(precedence), thrown)

    @classmethod
    def arranged(cls, placed: Mapping[Place, Face], *, red_fives: bool) -> "Wall":
        """A wall with these faces in these places, and the other tiles shuffled into the rest."""
        spare = Counter(full_set(red_fives))
        spare.subtract(placed.values())
        if lacking := -spare:
            raise RulesError(f"there are more of {NAMES[min(lacking)]} than the set has")
        filler = iter(SplitMix64(0).shuffled(spare.elements()))
        return cls(bytes(placed[at] if at in placed else next(filler) for at in range(SIZE)))

    @property
    def red_fives(self) -> bool:
        return red_five(FIVES[0]) in self.faces

    def pieces_at(self, places: tuple[Place, ...]) -> bytes:
        return bytes([self.order[place] for place in places])

    def faces_of(self, pieces: bytes) -> bytes:
        return bytes([self.faces[piece] for piece in pieces])
