"""The wall: which pieces lie where, and how they are dealt and drawn.

A *piece* is one physical tile, known by a number that says nothing of its face. Everything in
play holds pieces, and only the wall knows their faces. So a view can show pieces freely, and
hidden faces can be dealt anew without moving anything.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, TypeAlias

from mahjong_core.chance import Chance, KeyedStream, SplitMix64
from mahjong_core.tiles import FIRST_FLOWER, FLOWERS, KINDS, Tile, Wind
from mcr_rulepack.errors import StateError

Piece: TypeAlias = int

DUPLICATE_SET: Final = bytes(tile for tile in range(KINDS) for _ in range(4))
FULL_SET: Final = DUPLICATE_SET + bytes(range(FIRST_FLOWER, FIRST_FLOWER + FLOWERS))

STACKS: Final = len(FULL_SET) // 8
"""Stacks of two in front of each player."""
BLOCK: Final = len(DUPLICATE_SET) // 4
"""Tiles in each player's own wall, in the duplicate hand."""


@dataclass(frozen=True, slots=True)
class Wall:
    """All 144 tiles, or the 136 of Botzone's duplicate hand, before the deal."""

    identities: bytes
    """Which of the set's tiles each piece is: four to a kind in order, then the flowers."""
    order: bytes
    """The pieces from the break onwards; in the duplicate hand, as Botzone lists its wall."""
    dice: bytes = b""
    """The two dice of the first throw, then of the second. The duplicate hand has none."""
    faces: bytes = field(init=False, repr=False)
    """Each piece's tile."""

    def __post_init__(self) -> None:
        if any(type(part) is not bytes for part in (self.identities, self.order, self.dice)):
            raise StateError("bad_wall", "a wall's identities, order and dice are bytes")
        size = len(self.identities)
        if size not in (len(FULL_SET), len(DUPLICATE_SET)):
            raise StateError(
                "bad_wall", f"a wall has 144 tiles, or 136 without flowers: not {size}"
            )
        if not sorted(self.identities) == sorted(self.order) == list(range(size)):
            raise StateError("bad_wall", "a wall holds each tile exactly once")
        if len(self.dice) != (0 if self.duplicate else 4) or not set(self.dice) <= {*range(1, 7)}:
            raise StateError("bad_wall", "a wall with flowers has four dice, and one without none")
        object.__setattr__(self, "faces", self.identities.translate(FULL_SET.ljust(256)))

    @classmethod
    def of(cls, tiles: Iterable[Tile], dice: bytes = b"\1\1\1\1") -> "Wall":
        """A wall with these tiles in this order. With 136 it is a duplicate wall."""
        faces = list(tiles)
        if sorted(faces) not in (list(FULL_SET), list(DUPLICATE_SET)):
            raise StateError(
                "bad_wall", "a wall has four of each of the 34 kinds, and all 8 flowers or none"
            )
        pieces = range(len(faces))
        identities = inverse(sorted(pieces, key=faces.__getitem__))
        return cls(identities, bytes(pieces), dice if len(faces) == len(FULL_SET) else b"")

    @classmethod
    def shuffled(cls, seed: int, *, duplicate: bool = False) -> "Wall":
        """A repeatable wall for tests and research. Live matches use ``keyed``."""
        chance = SplitMix64(seed)
        tiles = range(len(DUPLICATE_SET if duplicate else FULL_SET))
        return cls(
            bytes(chance.shuffled(tiles)), bytes(tiles), b"" if duplicate else _throw(chance)
        )

    @classmethod
    def keyed(cls, seed: bytes, hand: int, *, duplicate: bool = False) -> "Wall":
        """The wall of one hand, numbered from 0, of the match with this 32-byte seed."""
        tiles = range(len(DUPLICATE_SET if duplicate else FULL_SET))
        wall = KeyedStream(seed, f"wall/{hand}").shuffled(tiles)
        order = KeyedStream(seed, f"ids/{hand}").shuffled(tiles)
        dice = b"" if duplicate else _throw(KeyedStream(seed, f"dice/{hand}"))
        return cls(bytes([wall[place] for place in inverse(order)]), bytes(order), dice)

    @property
    def duplicate(self) -> bool:
        return len(self.identities) == len(DUPLICATE_SET)

    @property
    def second_thrower(self) -> Wind:
        """Counted from East by the first throw."""
        return Wind((sum(self.dice[:2]) - 1) % 4)

    @property
    def stacks_before_break(self) -> int:
        """Counted from the right end of the second thrower's wall, and on into the next."""
        return sum(self.dice)

    def dealt(self) -> tuple[tuple[bytes, ...], tuple[bytes, ...]]:
        """Each seat's first tiles, and the piles left to draw from: one for all, or one each."""
        order = self.order
        if self.duplicate:
            blocks = [order[BLOCK * seat : BLOCK * (seat + 1)][::-1] for seat in range(4)]
            return tuple(block[:13] for block in blocks), tuple(block[13:] for block in blocks)
        # 3.5.7: three rounds of four tiles each, then East takes two and the others one.
        hands = tuple(
            b"".join(order[start : start + 4] for start in range(4 * seat, 48, 16))
            + order[48 + seat : 53 : 4]
            for seat in range(4)
        )
        return hands, (order[53:],)

    def replacement(self, pile: bytes) -> tuple[Piece, bytes]:
        """The piece that replaces a kong or flower, and the rest of the pile."""
        if self.duplicate:
            return pile[0], pile[1:]
        last = self.order.index(pile[-1])
        if last % 2 and pile[-2:-1] == self.order[last - 1 : last]:
            return pile[-2], pile[:-2] + pile[-1:]  # the last stack's top tile goes first
        return pile[-1], pile[:-1]


def inverse(permutation: list[int]) -> bytes:
    return bytes(sorted(range(len(permutation)), key=permutation.__getitem__))


def _throw(chance: Chance) -> bytes:
    return bytes(1 + chance.below(6) for _ in range(4))
