"""The patterns that carry most hands to eight points, so that the search can try them first.

A *pattern* says what each of the four sets and the pair may be. The scorer's tables give each fan's
patterns, and the profile says which fans are worth following. A `Plan` is what is left of a pattern
beside a hand's melds. After 123m and 456m, one plan is to add 789m for a Pure Straight:

>>> from mcr_rulepack import Hand
>>> melds = Hand.parse("[123m][456m]1189s2pEW").melds
>>> [plan.core[0].tiles for plan in likely_plans(melds) if len(plan.core) == 1]
[(6, 7, 8)]

Plans only set the order of the search. What is missing here is found later, by trying everything.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple

from mahjong_core.counts import CHOW, DIGIT, KNIT_COUNTS, ONES, Counts, kinds, layers, pack_counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.shanten.walk import ANY_CHOW, ANY_PAIR, ANY_PUNG, ANY_SET, SETS, SetMask, set_bit
from mahjong_core.tiles import DRAGONS, SUITS, WINDS, Tile
from mcr_rulepack.scoring import GREEN_BOOK, MINIMUM, Fan, Profile
from mcr_rulepack.scoring.combinations import CHOW_RULES, PUNG_RULES
from mcr_rulepack.scoring.pungs import DRAGON_PUNG_FANS, WIND_PUNG_FANS
from mcr_rulepack.scoring.whole_hand import IN_EVERY_SET, ONLY_THESE_TILES, TYPES

_WORTH_FOLLOWING: Final = MINIMUM // 2
_COMMONEST: Final = (
    Fan.ALL_TYPES,
    Fan.HALF_FLUSH,
    Fan.LOWER_FOUR,
    Fan.UPPER_FOUR,
    Fan.MIDDLE_TILES,
    Fan.ALL_PUNGS,
    Fan.REVERSIBLE_TILES,
    Fan.ALL_FIVES,
    Fan.OUTSIDE_HAND,
)
"""The fans of the whole hand that are tried before the others, in this order."""

NO_KNIT: Final = -1


class Plan(NamedTuple):
    """Sets or a knit that are settled, and what the other sets and the pair may be."""

    core: tuple[Meld, ...]
    knit: int
    """An index into ``KNITS``, or ``NO_KNIT``."""
    tiles: Counts
    """Those of the core or the knit."""
    layers: int
    """The `layers` of those tiles."""
    slots: tuple[SetMask, ...]
    pairs: Counts
    usable: int
    """The whole digit of each tile that the slots or the pair could take."""


class _Pattern(NamedTuple):
    slots: list[SetMask]
    pairs: Counts

    def covers(self, other: "_Pattern") -> bool:
        """Whether every hand of the other pattern is plainly one of this."""
        both = zip([*self.slots, self.pairs], [*other.slots, other.pairs], strict=True)
        return all((narrow & wide) == narrow for wide, narrow in both)


def _sets_of(tiles: Counts) -> SetMask:
    """The sets that hold no other tiles."""
    return SetMask(sum([bit for bit, (_, counts) in SETS.items() if not kinds(counts) & ~tiles]))


def _sets_with(tiles: Counts) -> SetMask:
    """The sets that hold one of these tiles."""
    return SetMask(sum([bit for bit, (_, counts) in SETS.items() if counts & tiles]))


def _cores(fans: Collection[Fan]) -> Iterator[list[Meld]]:
    """The sets that make one of these fans between them. Four such sets always include three."""
    for kind, rules in ((MeldKind.CHOW, CHOW_RULES), (MeldKind.PUNG, PUNG_RULES)):
        for rule in rules:
            if rule.fan in fans and len(rule.steps) < 4:
                for starts in rule.spelt_out(kind):
                    yield [Meld(kind, tile) for tile in starts]
    for honors, by_number in ((DRAGONS, DRAGON_PUNG_FANS), (WINDS, WIND_PUNG_FANS)):
        if enough := [number for number, fan in by_number.items() if fan in fans]:
            for tiles in combinations(honors, min(enough)):
                yield [Meld(MeldKind.PUNG, tile) for tile in tiles]


def _whole_hand_patterns(fan: Fan) -> list[_Pattern]:
    """Those of a fan that asks something of all four sets and of the pair; none for any other."""

    def made_of(*tiles: Tile) -> _Pattern:
        return _Pattern([_sets_of(pack_counts(tiles))] * 4, pack_counts(tiles))

    if fan in ONLY_THESE_TILES:
        return [made_of(*ONLY_THESE_TILES[fan])]
    if fan in IN_EVERY_SET:
        wanted = pack_counts(IN_EVERY_SET[fan])
        return [_Pattern([_sets_with(wanted)] * 4, wanted)]
    match fan:
        case Fan.ALL_TYPES:
            sets_of = {tiles: _sets_of(tiles) for tiles in map(pack_counts, TYPES)}
            return [_Pattern([sets_of[t] for t in sets_of if t != pair], pair) for pair in sets_of]
        case Fan.HALF_FLUSH:
            return [made_of(*suit, *WINDS, *DRAGONS) for suit in SUITS]
        case Fan.FULL_FLUSH:
            return [made_of(*suit) for suit in SUITS]
        case Fan.ALL_PUNGS:
            return [_Pattern([ANY_PUNG] * 4, ANY_PAIR)]
        case Fan.ALL_CHOWS:
            return [_Pattern([ANY_CHOW] * 4, ANY_PAIR)]
    return []


@lru_cache(maxsize=8)
def _patterns(profile: Profile) -> list[_Pattern]:
    in_order = dict.fromkeys([*_COMMONEST, *Fan])
    fans = [fan for fan in in_order if profile.points(fan) >= _WORTH_FOLLOWING]
    of_cores = [
        _Pattern([*map(set_bit, core)] + [ANY_SET] * (4 - len(core)), ANY_PAIR)
        for core in _cores(fans)
    ]
    of_whole_hands: list[_Pattern] = []
    for fan in fans:
        for pattern in _whole_hand_patterns(fan):
            if not any(earlier.covers(pattern) for earlier in of_whole_hands):
                of_whole_hands.append(pattern)
    return of_cores + of_whole_hands


@lru_cache(maxsize=256)
def likely_plans(melds: tuple[Meld, ...], profile: Profile = GREEN_BOOK) -> list[Plan]:
    """What is left of each pattern that the melds fit."""
    knitted = profile.points(Fan.KNITTED_STRAIGHT) >= _WORTH_FOLLOWING
    plans = knit_plans(len(melds)) if knitted else []
    bits = [set_bit(meld) for meld in melds]
    for slots, pairs in _patterns(profile):
        if (free := _left_free(slots, bits)) is not None:
            plans.append(_plan(free, pairs))
    return list(dict.fromkeys(plans))


def _left_free(slots: list[SetMask], melds: list[SetMask]) -> tuple[SetMask, ...] | None:
    """Put each meld in the first slot that takes it. None if some meld fits none."""
    free = slots.copy()
    for meld in melds:
        for slot in free:
            if slot & meld:
                free.remove(slot)
                break
        else:
            return None
    return tuple(free)


def knit_plans(melds: int) -> list[Plan]:
    """A knit stands for three sets, so it leaves room for one meld at the most."""
    return [
        Plan((), number, knit, knit, (ANY_SET,) * (1 - melds), ANY_PAIR, DIGIT * ONES)
        for number, knit in enumerate(KNIT_COUNTS)
        if melds <= 1
    ]


def open_plan(melds: int) -> Plan:
    """Any sets and any pair."""
    return _plan((ANY_SET,) * (4 - melds), ANY_PAIR)


@lru_cache(maxsize=2048)
def _plan(slots: tuple[SetMask, ...], pairs: Counts) -> Plan:
    """Slots that allow just one set become the core."""
    core = [SETS[slot] for slot in slots if slot in SETS]
    tiles = sum([counts for _, counts in core])
    free = tuple([slot for slot in slots if slot not in SETS])
    usable = pairs
    for slot in free:
        chow_starts = (slot & ANY_CHOW) >> 1
        usable |= (slot & ANY_PUNG) | kinds(CHOW * chow_starts)
    sets = tuple([meld for meld, _ in core])
    return Plan(sets, NO_KNIT, tiles, layers(tiles), free, pairs, DIGIT * usable)
