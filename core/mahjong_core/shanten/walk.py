"""The one enumeration of sets and a pair, which every search for a target hand runs on.

A *choice* is a mask laid over packed counts. For sets, the first bit of a tile's digit is its pung
and the second is the chow that it starts; for pairs, the first bit is its pair. So the sets that
lack at most one tile, say, are found all at once by a few shifts.
"""

from typing import Final, NamedTuple, TypeAlias

from mahjong_core.counts import FOURS, ONE, ONES, Counts, kinds, pack_counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.shanten.regular import regular_vector
from mahjong_core.tiles import FIRST_WIND, KINDS

Choice: TypeAlias = int

PUNGS: Final[Choice] = ONES
CHOWS: Final[Choice] = 2 * sum(ONE[tile] for tile in range(FIRST_WIND) if tile % 9 < 7)
ANY_SET: Final[Choice] = PUNGS | CHOWS
ANY_PAIR: Final[Choice] = ONES

SETS: Final[dict[Choice, tuple[Meld, Counts]]] = {
    bit: (meld, pack_counts(meld.tiles))
    for tile in range(KINDS)
    for bit, meld in (
        (ONE[tile], Meld(MeldKind.PUNG, tile)),
        (2 * ONE[tile], Meld(MeldKind.CHOW, tile)),
    )
    if bit & ANY_SET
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
    gone: Counts
    """The copies that cannot be had, and those in the sets."""
    pairs: Choice


def sets_lacking(counts: Counts, most: int) -> Choice:
    """The sets for which ``counts`` lack at most that many tiles."""
    if most >= 3:
        return ANY_SET
    first = kinds(counts)
    second, third = first >> 3, first >> 6
    if most == 2:
        return first | (first | second | third) << 1 & CHOWS
    if most == 1:
        two_of_three = first & second | (first | second) & third
        return (counts >> 1 | counts >> 2) & ONES | two_of_three << 1 & CHOWS
    return (counts & counts >> 1 | counts >> 2) & ONES | (first & second & third) << 1 & CHOWS


class Walk:
    """Every way to take one set from each slot and a pair, at a given distance from ``held``.

    Sets come in the order of their bits, so equal slots give no hand twice, and unequal slots must
    be in tile order. ``gone`` are the copies that are neither held nor available.
    """

    __slots__ = ("_floors", "_gone", "_held", "_pairs", "_slots", "nearest")

    def __init__(self, held: Counts, gone: Counts, slots: list[Choice], pairs: Choice) -> None:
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
                self._extend((), self._held, self._gone, 1, distance, budget, found)
            elif pairs := self._pairs_lacking(self._held, self._gone, distance):
                budget.steps -= pairs.bit_count()
                found.append(Frame((), self._held, self._gone, pairs))
        return found

    def _extend(
        self,
        sets: tuple[Meld, ...],
        rest: Counts,
        gone: Counts,
        previous: Choice,
        distance: int,
        budget: Budget,
        found: list[Frame],
    ) -> None:
        later = len(self._slots) - len(sets) - 1
        if later:
            # Tiles below the previous set can now serve only as the pair.
            below = rest & (previous if previous & PUNGS else previous >> 1) - 1
            lacks = regular_vector(rest - below)
            pair_below = _pair_lacks(below, self._pairs)
            if min(lacks[2 * later + 3], lacks[2 * later + 2] + pair_below) > distance:
                return
            floor = min(lacks[2 * later + 1], lacks[2 * later] + pair_below)
            floor = max(floor, self._floors[later])
        else:
            floor = _pair_lacks(rest, self._pairs)
        if floor > distance:
            return
        options = self._slots[len(sets)] & -previous & sets_lacking(rest, distance - floor)
        if not later and distance > 2:
            options &= ~sets_lacking(rest, distance - 3)  # a pair lacks two at the most
        held = kinds(rest)
        budget.steps -= options.bit_count()
        while options and budget.steps >= 0:
            bit = options & -options
            options ^= bit
            meld, tiles = SETS[bit]
            taken = gone + tiles
            if taken & FOURS & (taken << 1 | taken << 2):  # `too_many`, without the call
                continue
            if bit & PUNGS:
                kept = min(3, rest >> 3 * meld.tile & 7)
                left = rest - kept * bit
            else:
                used = held & tiles
                kept = used.bit_count()
                left = rest - used
            if later:
                self._extend((*sets, meld), left, taken, bit, distance + kept - 3, budget, found)
            elif pairs := self._pairs_lacking(left, taken, distance + kept - 3):
                budget.steps -= pairs.bit_count()
                found.append(Frame((*sets, meld), left, taken, pairs))

    def _pairs_lacking(self, rest: Counts, gone: Counts, lacking: int) -> Choice:
        if lacking == 0:
            return self._pairs & (rest >> 1 | rest >> 2)
        if lacking > 2:
            return 0
        pairs = self._pairs & ~(rest >> 1 | rest >> 2 | gone & gone >> 1 | gone >> 2)
        return pairs & (rest if lacking == 1 else ~rest)


def _pair_lacks(counts: Counts, pairs: Choice) -> int:
    return 0 if pairs & (counts >> 1 | counts >> 2) else 1 if pairs & counts else 2
