"""Fans that chows make with each other, and suited pungs likewise, each set counted only once."""

from itertools import combinations, permutations
from typing import Final, TypeAlias

from mcr_rulepack.scoring.fans import Fan
from mcr_rulepack.scoring.groups import CHOW, CHOWS, Group, Reading
from mcr_rulepack.scoring.tally import Tally, tally
from mcr_rulepack.tiles import FIRST_WIND, Tile

_Patterns: TypeAlias = dict[tuple[Tile, ...], Fan]
Match: TypeAlias = tuple[Fan, tuple[Group, ...]]

_PURE: Final[list[tuple[int, ...]]] = [(suit,) * 4 for suit in range(3)]
_MIXED: Final = list(permutations(range(3)))


def _patterns(ranks: int, *rules: tuple[Fan, list[tuple[int, ...]], tuple[int, ...]]) -> _Patterns:
    """Spell out each rule, as the sets' lowest tiles, in every suit and at every rank it fits."""
    return {
        tuple(sorted(9 * suits[n] + lowest + step for n, step in enumerate(steps))): fan
        for fan, choices_of_suits, steps in rules
        for suits in choices_of_suits
        for lowest in range(ranks - steps[-1])
    }


# A rule gives the sets' suits, and how many ranks each set starts above the lowest.
_CHOW_FANS: Final = _patterns(
    7,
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
    9,
    (Fan.FOUR_PURE_SHIFTED_PUNGS, _PURE, (0, 1, 2, 3)),
    (Fan.PURE_SHIFTED_PUNGS, _PURE, (0, 1, 2)),
    (Fan.TRIPLE_PUNG, _MIXED, (0, 0, 0)),
    (Fan.MIXED_SHIFTED_PUNGS, _MIXED, (0, 1, 2)),
    (Fan.DOUBLE_PUNG, _MIXED, (0, 0)),
)


def _found(patterns: _Patterns, tiles: list[Tile], size: int) -> list[tuple[Fan, tuple[int, ...]]]:
    """The fans that any ``size`` of these sets make, each with the places of its sets."""
    places = combinations(range(len(tiles)), size)
    return [
        (patterns[chosen], where)
        for chosen, where in zip(combinations(tiles, size), places, strict=True)
        if chosen in patterns
    ]


def _combine(patterns: _Patterns, tiles: list[Tile]) -> list[tuple[Fan, tuple[int, ...]]]:
    """Apply the counting principles to sets given by their lowest tiles, in order."""
    if len(tiles) == 4 and (of_four := _found(patterns, tiles, 4)):
        return of_four
    of_two = sorted(_found(patterns, tiles, 2))
    if len(tiles) >= 3 and (of_three := _found(patterns, tiles, 3)):
        # The fourth set may join the three once.
        best = min(of_three)
        joins = [match for match in of_two if not set(match[1]).issubset(best[1])]
        return [best, *joins[:1]]
    # Each fan must bring in a new set, so n sets make at most n - 1. Repeats are dropped first.
    while len(of_two) > 2 and len(of_two) >= len({n for _, where in of_two for n in where}):
        fans = [fan for fan, _ in of_two]
        repeats = [n for n, fan in enumerate(fans) if fans.count(fan) > 1]
        del of_two[repeats[-1] if repeats else -1]
    return of_two


def _lowest_tile(group: Group) -> Tile:
    return group.tile


def chow_matches(reading: Reading) -> list[Match]:
    return _matches(_CHOW_FANS, [group for group in reading if group.kind == CHOW])


def pung_matches(reading: Reading) -> list[Match]:
    return _matches(_PUNG_FANS, [g for g in reading if g.pung and g.tile < FIRST_WIND])


def _matches(patterns: _Patterns, sets: list[Group]) -> list[Match]:
    sets.sort(key=_lowest_tile)
    found = _combine(patterns, [group.tile for group in sets])
    return [(fan, tuple(sets[n] for n in where)) for fan, where in found]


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
    if chows in _TERMINAL_CHOWS:
        fives, fan = _TERMINAL_CHOWS[chows]
        if pair == fives:
            return fan
    fans = _chow_memo.get(chows)
    if fans is None:
        fans = _chow_memo[chows] = tally(*[fan for fan, _ in chow_matches(reading)])
    return fans


def suited_pung_fans(reading: Reading, pungs: int) -> Tally:
    """``pungs`` is the sum of the suited groups' ``pung``."""
    fans = _pung_memo.get(pungs)
    if fans is None:
        fans = _pung_memo[pungs] = tally(*[fan for fan, _ in pung_matches(reading)])
    return fans
