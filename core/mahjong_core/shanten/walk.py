"""The one enumeration of sets and a pair, which every search for a target hand runs on.

A `SetMask` is laid over packed counts: in a tile's digit, the bit for one is its pung and the bit
for two is the chow that it starts. So the sets that lack at most one tile, say, are found all at
once by a few shifts. With 11245m, they are the pung of 1m and the chows from 1m, 2m, 3m and 4m:

>>> oct(sets_lacking(0o11012, 1))
'0o2223'

A `Walk` takes one set from each of its *slots*, depth first, and turns back wherever the shanten
tables show that the remaining tiles cannot finish within the distance. With 2355m, one tile away:

>>> walk = Walk(held=0o20110, gone=0, slots=[ANY_SET], pairs=ANY_PAIR)
>>> [(frame.sets[0].tiles, frame.pairs) for frame in walk.frames(1, Budget(100))]
[((0, 1, 2), [4]), ((1, 2, 3), [4])]
"""

from typing import Final, NamedTuple, NewType

from mahjong_core.counts import (
    FOURS,
    ONE,
    ONES,
    Counts,
    count_of,
    kinds,
    pack_counts,
    singles_in,
    thrice,
    twice,
)
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.shanten.regular import regular_vector
from mahjong_core.tiles import CHOW_STARTS, KINDS, Tile
from mahjong_core.tuples import make

SetMask = NewType("SetMask", int)

ANY_PUNG: Final = SetMask(ONES)
ANY_CHOW: Final = SetMask(pack_counts(CHOW_STARTS) << 1)
ANY_SET: Final = SetMask(ANY_PUNG | ANY_CHOW)
ANY_PAIR: Final[Counts] = ONES
"""A choice of pairs is one of each tile that may be the pair."""


def set_bit(meld: Meld) -> SetMask:
    """The mask of one set. A kong is taken for its pung."""
    return SetMask(ONE[meld.tile] << 1 if meld.kind is MeldKind.CHOW else ONE[meld.tile])


SETS: Final[dict[int, tuple[Meld, Counts]]] = {
    set_bit(meld): (meld, pack_counts(meld.tiles))
    for kind, tiles in ((MeldKind.PUNG, range(KINDS)), (MeldKind.CHOW, CHOW_STARTS))
    for meld in [Meld(kind, tile) for tile in tiles]
}
"""Each set's meld and tiles, by its bit."""


class Budget:
    """Work that may still be done, in steps. A step is one set or pair tried."""

    __slots__ = ("steps",)

    def __init__(self, steps: int) -> None:
        self.steps = steps


class Frame(NamedTuple):
    """All the sets of a hand, and the pairs that complete it at the distance asked for."""

    sets: tuple[Meld, ...]
    rest: Counts
    """The held tiles that the sets leave over."""
    taken: Counts
    """The copies that are in the sets, and those that were gone before."""
    pairs: list[Tile]


def without_pair(rest: Counts, pair: Tile) -> Counts:
    """What is left of some tiles once the pair has taken up to two of them."""
    copies = count_of(rest, pair)
    return rest - (copies if copies < 2 else 2) * ONE[pair]


def sets_lacking(counts: Counts, most: int) -> SetMask:
    """The sets for which ``counts`` lack at most that many tiles."""
    if most >= 3:
        return ANY_SET
    # In the digit of a chow's lowest tile: whether its first, second and third tiles are held.
    first = kinds(counts)
    second, third = first >> 3, first >> 6
    if most == 2:
        pungs, chows = first, first | second | third
    elif most == 1:
        pungs, chows = twice(counts), (first & second) | ((first | second) & third)
    else:
        pungs, chows = thrice(counts), first & second & third
    return pungs | ((chows << 1) & ANY_CHOW)  # type: ignore[return-value]  # spares a call


class Walk:
    """Every way to take one set from each slot and a pair, at a given distance from ``held``.

    Sets come in the order of their bits, so equal slots give no hand twice, and unequal slots must
    be in tile order. ``gone`` are the copies that are neither held nor available.
    """

    __slots__ = ("_floors", "_gone", "_held", "_pairs", "_slots", "nearest")

    def __init__(self, held: Counts, gone: Counts, slots: list[SetMask], pairs: Counts) -> None:
        self._held = held
        self._gone = gone
        self._slots = slots
        self._pairs = pairs
        floor = _pair_lacks(held, pairs)
        self._floors = [floor]
        """The least that the last ``n`` slots and the pair lack, if none takes another's tiles."""
        for slot in reversed(slots):
            most = 0
            while most < 3 and not slot & sets_lacking(held, most):
                most += 1
            floor += most
            self._floors.append(floor)
        self.nearest: int = max(floor, regular_vector(held)[2 * len(slots) + 1])
        """No frame is nearer than this."""

    def frames(self, distance: int, budget: Budget) -> list[Frame]:
        """The frames at exactly that distance; only some, if the budget has fallen below zero."""
        found: list[Frame] = []
        if distance >= self.nearest:
            if self._slots:
                self._extend((), self._held, self._gone, ANY_SET, distance, budget, found)
            elif pairs := self._pairs_lacking(self._held, self._gone, distance):
                budget.steps -= len(pairs)
                found.append(Frame((), self._held, self._gone, pairs))
        return found

    def _extend(
        self,
        sets: tuple[Meld, ...],
        rest: Counts,
        taken: Counts,
        in_order: int,
        distance: int,
        budget: Budget,
        found: list[Frame],
    ) -> None:
        """Try each set of the next slot that is ``in_order``, with ``distance`` tiles to draw."""
        later = len(self._slots) - len(sets) - 1
        # The floor is the least that the later slots and the pair lack.
        if later:
            # Tiles below the previous set can now serve only as the pair.
            below = rest & (ONE[sets[-1].tile] - 1) if sets else 0
            pair_below = _pair_lacks(below, self._pairs)
            lacks = regular_vector(rest - below)
            share = 2 * (later + 1)  # of this set and the later ones; one more is with the pair
            if lacks[share + 1] > distance and lacks[share] + pair_below > distance:
                return
            share = 2 * later
            floor = max(self._floors[later], min(lacks[share + 1], lacks[share] + pair_below))
        else:
            floor = _pair_lacks(rest, self._pairs)
        if floor > distance:
            return
        options = self._slots[len(sets)] & in_order & sets_lacking(rest, distance - floor)
        if not later and distance > 2:
            options &= ~sets_lacking(rest, distance - 3)  # a pair lacks two at the most
        held = kinds(rest)
        budget.steps -= options.bit_count()
        while options and budget.steps >= 0:
            bit = options & -options  # the lowest
            options ^= bit
            meld, tiles = SETS[bit]
            now_taken = taken + tiles
            if now_taken & FOURS & ((now_taken << 1) | (now_taken << 2)):  # `too_many`, inlined
                continue
            if bit & ANY_PUNG:
                kept = min(3, count_of(rest, meld.tile))
                left = rest - kept * bit
            else:
                used = held & tiles
                kept = used.bit_count()
                left = rest - used
            to_draw = distance - (3 - kept)
            if later:  # -bit has this bit and all above it
                self._extend((*sets, meld), left, now_taken, -bit, to_draw, budget, found)
            elif pairs := self._pairs_lacking(left, now_taken, to_draw):
                budget.steps -= len(pairs)
                found.append(make(Frame, ((*sets, meld), left, now_taken, pairs)))

    def _pairs_lacking(self, rest: Counts, taken: Counts, lacking: int) -> list[Tile]:
        """The pairs that lack exactly that many tiles, and can still get them."""
        if lacking > 2:
            return []
        if lacking == 0:
            pairs = self._pairs & twice(rest)
        else:
            odd_or_even = rest if lacking == 1 else ~rest
            pairs = self._pairs & odd_or_even & ~(twice(rest) | thrice(taken))
        return singles_in(pairs) if pairs else []


def _pair_lacks(counts: Counts, pairs: Counts) -> int:
    """The least that any of those pairs lacks."""
    if pairs & ((counts >> 1) | (counts >> 2)):  # `twice`, inlined
        return 0
    return 1 if pairs & counts else 2
