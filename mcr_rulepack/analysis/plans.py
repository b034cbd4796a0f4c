"""The patterns that carry most hands to eight points, so that the search can try them first.

They only set the order of the search. What is missing here is found, later, by trying everything.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, permutations
from typing import Final, NamedTuple

from mahjong_core.counts import KNIT_COUNTS, ONE, ONES, Counts, kinds, layers
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.shanten.walk import ANY_PAIR, ANY_SET, PUNGS, SETS, Choice
from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, ORPHANS, Tile


class Plan(NamedTuple):
    """Sets or a knit that are settled, and what the other sets and the pair may be."""

    core: tuple[Meld, ...]
    knit: int
    """An index into ``KNITS``, or -1."""
    tiles: Counts
    """Those of the core or the knit."""
    layers: int
    slots: tuple[Choice, ...]
    pairs: Choice
    usable: int
    """All the bits of each tile that the slots or the pair could take."""


_WINDS: Final = range(FIRST_WIND, FIRST_DRAGON)
_DRAGONS: Final = range(FIRST_DRAGON, KINDS)
_SUITS: Final = (range(9), range(9, 18), range(18, 27))
_REVERSIBLE: Final = (10, 12, 13, 14, 16, 17, 18, 19, 20, 21, 22, 25, 26, 33)
_PURE: Final = ((0, 0, 0), (1, 1, 1), (2, 2, 2))
_MIXED: Final = tuple(permutations(range(3)))


def _tiles(tiles: Iterable[Tile]) -> Choice:
    return sum([ONE[tile] for tile in tiles])


def _ranks(*ranks: int) -> Choice:
    return _tiles([suit[rank - 1] for suit in _SUITS for rank in ranks])


def _sets_of(tiles: Choice) -> Choice:
    return sum([bit for bit, (_, counts) in SETS.items() if not kinds(counts) & ~tiles])


def _sets_with(tiles: Choice) -> Choice:
    return sum([bit for bit, (_, counts) in SETS.items() if counts & tiles])


def _cores() -> Iterator[list[Choice]]:
    """Two or three sets that make six points or more between them."""
    for chows, choices_of_suits, step in (
        (True, _MIXED, 1),  # Mixed Shifted Chows
        (True, _MIXED[:1], 0),  # Mixed Triple Chow
        (True, _MIXED, 3),  # Mixed Straight
        (True, _PURE, 3),  # Pure Straight
        (True, _PURE, 1),  # Pure Shifted Chows
        (True, _PURE, 2),
        (True, _PURE, 0),  # Pure Triple Chow
        (False, _MIXED, 1),  # Mixed Shifted Pungs
        (False, _MIXED[:1], 0),  # Triple Pung
        (False, _PURE, 1),  # Pure Shifted Pungs
    ):
        for suits in choices_of_suits:
            for lowest in range((7 if chows else 9) - 2 * step):
                yield [ONE[9 * suits[n] + lowest + n * step] << chows for n in range(3)]
    for honors in (*combinations(_DRAGONS, 2), *combinations(_WINDS, 3)):
        yield [ONE[tile] for tile in honors]


def _families() -> Iterator[tuple[list[Choice], Choice]]:
    """Fans that ask something of all four sets and of the pair."""
    types = [_tiles(tiles) for tiles in (*_SUITS, _WINDS, _DRAGONS)]
    for pair in types:  # All Types
        yield [_sets_of(tiles) for tiles in types if tiles != pair], pair
    flushes = [suit | types[3] | types[4] for suit in types[:3]]
    for tiles in (*flushes, _ranks(1, 2, 3, 4), _ranks(6, 7, 8, 9), _ranks(4, 5, 6)):
        yield [_sets_of(tiles)] * 4, tiles
    yield [PUNGS] * 4, ANY_PAIR
    yield [_sets_of(_tiles(_REVERSIBLE))] * 4, _tiles(_REVERSIBLE)
    for tiles in (_ranks(5), _tiles(ORPHANS)):  # All Fives, Outside Hand
        yield [_sets_with(tiles)] * 4, tiles


@cache
def _patterns() -> list[tuple[list[Choice], Choice]]:
    cores = [(core + [ANY_SET] * (4 - len(core)), ANY_PAIR) for core in _cores()]
    return cores + list(_families())


@lru_cache(maxsize=256)
def likely_plans(melds: tuple[Meld, ...]) -> list[Plan]:
    """What is left of each pattern that the melds fit."""
    plans = knit_plans(len(melds))
    bits = [ONE[tile] << (kind is MeldKind.CHOW) for kind, tile in melds]
    for slots, pairs in _patterns():
        free = slots.copy()
        for bit in bits:
            for slot in free:
                if slot & bit:
                    free.remove(slot)
                    break
            else:
                break
        else:
            plans.append(_plan(tuple(free), pairs))
    return list(dict.fromkeys(plans))


def knit_plans(melds: int) -> list[Plan]:
    return [
        Plan((), number, knit, knit, (ANY_SET,) * (1 - melds), ANY_PAIR, 7 * ONES)
        for number, knit in enumerate(KNIT_COUNTS)
        if melds <= 1
    ]


def open_plan(melds: int) -> Plan:
    """Any sets and any pair."""
    return _plan((ANY_SET,) * (4 - melds), ANY_PAIR)


@lru_cache(maxsize=2048)
def _plan(slots: tuple[Choice, ...], pairs: Choice) -> Plan:
    core = [SETS[slot] for slot in slots if slot in SETS]
    tiles = sum([counts for _, counts in core])
    free = tuple([slot for slot in slots if slot not in SETS])
    usable = pairs
    for slot in free:
        starts = slot >> 1 & ONES
        usable |= slot & PUNGS | starts | starts << 3 | starts << 6
    sets = tuple([meld for meld, _ in core])
    return Plan(sets, -1, tiles, layers(tiles), free, pairs, 7 * usable)
