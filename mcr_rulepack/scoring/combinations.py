"""Fans that chows make with each other, and suited pungs likewise, each set counted only once.

Each set has a *weight*, chosen so that a sum of weights tells which sets were added. Every rule is
spelt out in all suits and ranks beforehand, so finding the fan of some sets is one look-up:

>>> _CHOW_FANS[CHOWS[0].chow + CHOWS[3].chow + CHOWS[6].chow]  # 123m 456m 789m
<Fan.PURE_STRAIGHT: 28>
"""

from itertools import combinations, permutations
from typing import Final, NamedTuple, TypeAlias

from mahjong_core.counts import TileMask
from mahjong_core.melds import MeldKind
from mahjong_core.tiles import FIRST_WIND, Tile
from mcr_rulepack.scoring.fan_masks import FanMask, fan_mask
from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import CHOWS, CHOWS_OF_A_SUIT, PUNGS, Group, Reading

_PURE: Final[list[tuple[int, ...]]] = [(suit,) * 4 for suit in range(3)]
_MIXED: Final = list(permutations(range(3)))
_NINE_RANKS: Final = 0b111_111_111
_IN_EACH_SUIT: Final = 1 | (1 << 9) | (1 << 18)


class SetRule(NamedTuple):
    """A fan for some chows, or for some suited pungs."""

    fan: Fan
    suits: list[tuple[int, ...]]
    """Each choice of the sets' suits."""
    steps: tuple[int, ...]
    """How many ranks each set starts above the lowest."""

    def spelt_out(self, kind: MeldKind) -> list[list[Tile]]:
        """The sets' lowest tiles, for every choice of suits and every rank that the rule fits."""
        ranks = 7 if kind is MeldKind.CHOW else 9
        found: dict[frozenset[Tile], list[Tile]] = {}
        for suits in self.suits:
            for lowest in range(ranks - self.steps[-1]):
                tiles = [9 * suits[n] + lowest + step for n, step in enumerate(self.steps)]
                found.setdefault(frozenset(tiles), tiles)
        return list(found.values())


# Counting takes no notice of the order. The search for goals tries them from the top.
CHOW_RULES: Final = (
    SetRule(Fan.MIXED_SHIFTED_CHOWS, _MIXED, (0, 1, 2)),
    SetRule(Fan.MIXED_TRIPLE_CHOW, _MIXED, (0, 0, 0)),
    SetRule(Fan.MIXED_STRAIGHT, _MIXED, (0, 3, 6)),
    SetRule(Fan.PURE_STRAIGHT, _PURE, (0, 3, 6)),
    SetRule(Fan.PURE_SHIFTED_CHOWS, _PURE, (0, 1, 2)),
    SetRule(Fan.PURE_SHIFTED_CHOWS, _PURE, (0, 2, 4)),
    SetRule(Fan.PURE_TRIPLE_CHOW, _PURE, (0, 0, 0)),
    SetRule(Fan.FOUR_PURE_SHIFTED_CHOWS, _PURE, (0, 1, 2, 3)),
    SetRule(Fan.FOUR_PURE_SHIFTED_CHOWS, _PURE, (0, 2, 4, 6)),
    SetRule(Fan.QUADRUPLE_CHOW, _PURE, (0, 0, 0, 0)),
    SetRule(Fan.PURE_DOUBLE_CHOW, _PURE, (0, 0)),
    SetRule(Fan.MIXED_DOUBLE_CHOW, _MIXED, (0, 0)),
    SetRule(Fan.SHORT_STRAIGHT, _PURE, (0, 3)),
    SetRule(Fan.TWO_TERMINAL_CHOWS, _PURE, (0, 6)),
)
PUNG_RULES: Final = (
    SetRule(Fan.MIXED_SHIFTED_PUNGS, _MIXED, (0, 1, 2)),
    SetRule(Fan.TRIPLE_PUNG, _MIXED, (0, 0, 0)),
    SetRule(Fan.PURE_SHIFTED_PUNGS, _PURE, (0, 1, 2)),
    SetRule(Fan.FOUR_PURE_SHIFTED_PUNGS, _PURE, (0, 1, 2, 3)),
    SetRule(Fan.DOUBLE_PUNG, _MIXED, (0, 0)),
)

_Patterns: TypeAlias = dict[int, Fan]
"""The fan that some sets make together, by the sum of their weights."""

_CHOW_FANS: Final[_Patterns] = {
    sum([CHOWS[tile].chow for tile in tiles]): rule.fan
    for rule in CHOW_RULES
    for tiles in rule.spelt_out(MeldKind.CHOW)
}
_PUNG_FANS: Final[_Patterns] = {
    sum([PUNGS[tile].pung for tile in tiles]): rule.fan
    for rule in PUNG_RULES
    for tiles in rule.spelt_out(MeldKind.PUNG)
}

_TWO_OF: Final = [
    [(first, second, (1 << first) | (1 << second)) for first, second in combinations(range(n), 2)]
    for n in range(5)
]
"""Each way to choose two of so many sets: their places, and a bit for each."""


def _combine(patterns: _Patterns, weights: list[int]) -> list[tuple[Fan, int]]:
    """Apply the counting principles. Each fan comes with a bit for each set that makes it."""
    sets = len(weights)
    total = sum(weights)
    if total in patterns:
        return [(patterns[total], (1 << sets) - 1)]
    of_two = []
    for first, second, both in _TWO_OF[sets]:
        if (weight := weights[first] + weights[second]) in patterns:
            of_two.append((patterns[weight], both))
    of_two.sort()

    if sets == 4:
        of_three = []
        for fourth in range(4):
            if (weight := total - weights[fourth]) in patterns:
                of_three.append((patterns[weight], 0b1111 - (1 << fourth)))
        if of_three:
            # The fourth set may join the three once.
            best, three = min(of_three)
            with_fourth = [(each, two) for each, two in of_two if two & ~three]
            return [(best, three), *with_fourth[:1]]

    if len(of_two) <= 2:
        return of_two
    # Each fan must bring in a new set, so n sets make at most n - 1. Repeats are dropped first.
    used = 0
    for _, places in of_two:
        used |= places
    while len(of_two) >= used.bit_count():
        fans = [fan for fan, _ in of_two]
        repeats = [n for n, fan in enumerate(fans) if fans.count(fan) > 1]
        del of_two[repeats[-1] if repeats else -1]
    return of_two


def matches(reading: Reading) -> list[tuple[Fan, tuple[Group, ...]]]:
    """Each fan that the reading's chows or pungs make together, with those sets."""
    chows = [group for group in reading if group.chow]
    pungs = [group for group in reading if group.pung and group.tile < FIRST_WIND]
    return [
        (fan, tuple(group for place, group in enumerate(sets) if places & (1 << place)))
        for patterns, sets in ((_CHOW_FANS, chows), (_PUNG_FANS, pungs))
        for fan, places in _combine(patterns, [group.chow or group.pung for group in sets])
    ]


_ONCE: Final = {rule.fan: fan_mask(rule.fan) for rule in (*CHOW_RULES, *PUNG_RULES)}


def _counted(patterns: _Patterns, weights: list[int]) -> FanMask:
    fans = 0
    for fan, _ in _combine(patterns, weights):
        # No fan is made more than twice, and the bit for twice is the next above that for once.
        fans += _ONCE[fan]
    return fans


# Neither can outgrow a few thousand keys.
_chow_memo: Final[dict[int, FanMask]] = {}
_pung_memo: Final[dict[int, FanMask]] = {}

_TERMINAL_CHOWS: Final[dict[int, tuple[Tile, FanMask]]] = {
    sum(CHOWS[9 * suit + start].chow for suit in (first, second) for start in (0, 6)): (
        9 * fives + 4,
        fan_mask(Fan.PURE_TERMINAL_CHOWS if first == second else Fan.THREE_SUITED_TERMINAL_CHOWS),
    )
    for first, second, fives, *_ in (*_PURE, *_MIXED)
}
"""123 and 789 twice over, the fives that they need as their pair, and the fan that they make."""


def chow_fans(reading: Reading, chows: int, pair: Tile) -> FanMask:
    """``chows`` is the sum of the groups' ``chow``."""
    if pair % 9 == 4 and chows in _TERMINAL_CHOWS:
        fives, fan = _TERMINAL_CHOWS[chows]
        if pair == fives:
            return fan
    # No rule tells one suit from another, so the memo has the suits' parts in order of size.
    first, rest = chows % CHOWS_OF_A_SUIT, chows // CHOWS_OF_A_SUIT
    second, third = rest % CHOWS_OF_A_SUIT, rest // CHOWS_OF_A_SUIT
    if first < second:
        first, second = second, first
    if second < third:
        second, third = third, second
    if first < second:
        first, second = second, first
    key = first + CHOWS_OF_A_SUIT * (second + CHOWS_OF_A_SUIT * third)
    fans = _chow_memo.get(key)
    if fans is None:
        weights = [group.chow for group in reading if group.chow]
        fans = _chow_memo[key] = _counted(_CHOW_FANS, weights)
    return fans


def suited_pung_fans(reading: Reading, pungs: TileMask) -> FanMask:
    """``pungs`` is the sum of the suited groups' ``pung``."""
    characters, bamboo, dots = pungs & _NINE_RANKS, (pungs >> 9) & _NINE_RANKS, pungs >> 18
    ranks = characters | bamboo | dots
    # Every rule wants a rank twice, or three in a row. The memo is spared all the other pungs.
    twice = (characters & bamboo) | (dots & (characters | bamboo))
    rows = ranks & (ranks >> 1) & (ranks >> 2)  # The lowest rank of each.
    if not (twice or rows):
        return 0
    pungs &= (twice | rows | (rows << 1) | (rows << 2)) * _IN_EACH_SUIT
    fans = _pung_memo.get(pungs)
    if fans is None:
        weights = list({group.pung for group in reading if group.pung & pungs})
        fans = _pung_memo[pungs] = _counted(_PUNG_FANS, weights)
    return fans
