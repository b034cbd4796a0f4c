"""Fans that chows make with each other, and suited pungs likewise, each set counted only once."""

from itertools import permutations
from typing import Final, TypeAlias

from mahjong_core.tiles import FIRST_WIND, Tile
from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import CHOWS, PUNGS, Group, Reading
from mcr_rulepack.scoring.tally import Tally, tally

_Patterns: TypeAlias = dict[int, Fan]
"""The fan that some sets make together, by the sum of their weights."""

Match: TypeAlias = tuple[Fan, tuple[Group, ...]]

_PURE: Final[list[tuple[int, ...]]] = [(suit,) * 4 for suit in range(3)]
_MIXED: Final = list(permutations(range(3)))


def _patterns(
    sets: dict[Tile, Group], *rules: tuple[Fan, list[tuple[int, ...]], tuple[int, ...]]
) -> _Patterns:
    """Spell out each rule in every choice of suits and at every rank that it fits."""
    weights = {tile: group.chow or group.pung for tile, group in sets.items()}
    ranks = sum(tile < 9 for tile in sets)
    return {
        sum([weights[9 * suits[n] + lowest + step] for n, step in enumerate(steps)]): fan
        for fan, choices_of_suits, steps in rules
        for suits in choices_of_suits
        for lowest in range(ranks - steps[-1])
    }


# A rule gives the sets' suits, and how many ranks each set starts above the lowest.
_CHOW_FANS: Final = _patterns(
    CHOWS,
    (Fan.QUADRUPLE_CHOW, _PURE, (0, 0, 0, 0)),
    (Fan.FOUR_PURE_SHIFTED_CHOWS, _PURE, (0, 1, 2, 3)),
    (Fan.FOUR_PURE_SHIFTED_CHOWS, _PURE, (0, 2, 4, 6)),
    (Fan.PURE_TRIPLE_CHOW, _PURE, (0, 0, 0)),
    (Fan.PURE_STRAIGHT, _PURE, (0, 3, 6)),
    (Fan.PURE_SHIFTED_CHOWS, _PURE, (0, 1, 2)),
    (Fan.PURE_SHIFTED_CHOWS, _PURE, (0, 2, 4)),
    (Fan.MIXED_STRAIGHT, _MIXED, (0, 3, 6)),
    (Fan.MIXED_TRIPLE_CHOW, _MIXED, (0, 0, 0)),
    (Fan.MIXED_SHIFTED_CHOWS, _MIXED, (0, 1, 2)),
    (Fan.PURE_DOUBLE_CHOW, _PURE, (0, 0)),
    (Fan.MIXED_DOUBLE_CHOW, _MIXED, (0, 0)),
    (Fan.SHORT_STRAIGHT, _PURE, (0, 3)),
    (Fan.TWO_TERMINAL_CHOWS, _PURE, (0, 6)),
)
_PUNG_FANS: Final = _patterns(
    PUNGS,
    (Fan.FOUR_PURE_SHIFTED_PUNGS, _PURE, (0, 1, 2, 3)),
    (Fan.PURE_SHIFTED_PUNGS, _PURE, (0, 1, 2)),
    (Fan.TRIPLE_PUNG, _MIXED, (0, 0, 0)),
    (Fan.MIXED_SHIFTED_PUNGS, _MIXED, (0, 1, 2)),
    (Fan.DOUBLE_PUNG, _MIXED, (0, 0)),
)


def _combine(patterns: _Patterns, weights: list[int]) -> list[tuple[Fan, int]]:
    """Apply the counting principles. Each fan comes with a bit for each set that makes it."""
    sets = len(weights)
    total = sum(weights)
    if total in patterns:
        return [(patterns[total], (1 << sets) - 1)]
    of_two = []
    for second in range(1, sets):
        for first in range(second):
            fan = patterns.get(weights[first] + weights[second])
            if fan is not None:
                of_two.append((fan, 1 << first | 1 << second))
    of_two.sort()

    if sets == 4:
        of_three = []
        for fourth in range(4):
            fan = patterns.get(total - weights[fourth])
            if fan is not None:
                of_three.append((fan, 0b1111 ^ 1 << fourth))
        if of_three:
            # The fourth set may join the three once.
            best = min(of_three)
            return [best, *[match for match in of_two if match[1] & ~best[1]][:1]]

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


def matches(reading: Reading) -> list[Match]:
    """Each fan that the reading's chows or pungs make together, with those sets."""
    chows = [group for group in reading if group.chow]
    pungs = [group for group in reading if group.pung and group.tile < FIRST_WIND]
    return [
        (fan, tuple(group for place, group in enumerate(sets) if places >> place & 1))
        for patterns, sets in ((_CHOW_FANS, chows), (_PUNG_FANS, pungs))
        for fan, places in _combine(patterns, [group.chow or group.pung for group in sets])
    ]


def _tally(patterns: _Patterns, weights: list[int]) -> Tally:
    found = _combine(patterns, weights)
    return tally(*[fan for fan, _ in found]) if found else 0


# There are 12,650 ways to hold up to four chows, and 20,854 to hold suited pungs.
_chow_memo: Final[dict[int, Tally]] = {}
_pung_memo: Final[dict[int, Tally]] = {}

_TERMINAL_CHOWS: Final[dict[int, tuple[Tile, Tally]]] = {
    sum(CHOWS[9 * suit + start].chow for suit in (first, second) for start in (0, 6)): (
        9 * fives + 4,
        tally(Fan.PURE_TERMINAL_CHOWS if first == second else Fan.THREE_SUITED_TERMINAL_CHOWS),
    )
    for first, second, fives, *_ in (*_PURE, *_MIXED)
}
"""123 and 789 twice over, the fives that they need as their pair, and the fan that they make."""


def chow_fans(reading: Reading, chows: int, pair: Tile) -> Tally:
    """``chows`` is the sum of the groups' ``chow``."""
    if pair % 9 == 4 and chows in _TERMINAL_CHOWS:
        fives, fan = _TERMINAL_CHOWS[chows]
        if pair == fives:
            return fan
    fans = _chow_memo.get(chows)
    if fans is None:
        weights = [group.chow for group in reading if group.chow]
        fans = _chow_memo[chows] = _tally(_CHOW_FANS, weights)
    return fans


def suited_pung_fans(reading: Reading, pungs: int) -> Tally:
    """``pungs`` is the sum of the suited groups' ``pung``."""
    fans = _pung_memo.get(pungs)
    if fans is None:
        weights = list({group.pung for group in reading if group.pung & pungs})
        fans = _pung_memo[pungs] = _tally(_PUNG_FANS, weights)
    return fans
