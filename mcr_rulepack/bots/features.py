"""What the fitted trees are told about opponents and tiles. Play and fitting both ask here."""

from functools import lru_cache
from typing import Final, TypeAlias

from mcr_rulepack.analysis.plans import likely_plans
from mcr_rulepack.melds import Meld, MeldKind
from mcr_rulepack.play import HIDDEN, Act, SeatView
from mcr_rulepack.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, Tile, count_of

Features: TypeAlias = tuple[int, ...]

READINESS: Final = ("turn", "melds", "middles_discarded", "discards_since_meld")
DANGER: Final = (
    *("inwardness", "unseen", "chow_ways", "since_discarded", "discarded_by_them", "suji"),
    *("melds", "chows", "melds_in_suit", "discards_in_suit", "discards_nearby", "implied"),
)
SUPPLY: Final = ("turn", "inwardness", "unseen", "discarded", "discarded_nearby")

_NEVER: Final = 99
_INWARDNESS: Final = tuple(
    0 if tile >= FIRST_WIND else 1 + min(tile % 9, 8 - tile % 9) for tile in range(KINDS)
)
"""0 for an honor, 1 for a terminal, and so on to 5 for a five."""
_SUIT: Final = tuple(tile // 9 + (tile >= FIRST_DRAGON) for tile in range(KINDS))
"""Winds and dragons count as a suit each."""


def _around(*steps: int) -> list[list[Tile]]:
    return [
        [tile + step for step in steps if tile < FIRST_WIND and 0 <= tile % 9 + step < 9]
        for tile in range(KINDS)
    ]


_NEARBY: Final = _around(-2, -1, 1, 2)
_SUJI: Final = _around(-3, 3)
_CHOW_PARTNERS: Final = [
    [both for both in partners if len(both) == 2]
    for partners in zip(_around(-2, -1), _around(-1, 1), _around(1, 2), strict=True)
]


class Observation:
    """A view, counted up once for all the questions about it."""

    def __init__(self, view: SeatView) -> None:
        unseen = view.unseen()
        self.unseen = [count_of(unseen, tile) for tile in range(KINDS)]
        self.discards = 0
        """By all four players so far."""
        self._melds = [tuple([m for m in melds if m.tile != HIDDEN]) for melds in view.melds]
        self._meld_counts = [len(melds) for melds in view.melds]
        self._thrown: list[list[Tile]] = [[], [], [], []]
        self._unknown = [0, 0, 0, 0]
        self._since_meld = [0, 0, 0, 0]
        self._last_thrown = [-_NEVER] * KINDS
        self._thrown_by_others = [0] * KINDS
        for act, seat, tile, _ in view.history:
            if act is Act.DISCARD:
                self.discards += 1
                self._since_meld[seat] += 1
                if tile == HIDDEN:  # a hand on its own has a turn, but no known past
                    self._unknown[seat] += 1
                    continue
                self._thrown[seat].append(tile)
                self._last_thrown[tile] = self.discards
                self._thrown_by_others[tile] += seat != view.seat
            elif Act.CHOW <= act <= Act.CONCEALED_KONG:
                self._since_meld[seat] = 0

    def readiness(self, seat: int) -> Features:
        thrown, unknown = self._thrown[seat], self._unknown[seat]
        middles = sum([_INWARDNESS[tile] >= 3 for tile in thrown]) + unknown // 3
        return len(thrown) + unknown, self._meld_counts[seat], middles, self._since_meld[seat]

    def danger(self, seat: int, tile: Tile) -> Features:
        unseen, thrown, melds = self.unseen, self._thrown[seat], self._melds[seat]
        suit = _SUIT[tile]
        suji = _SUJI[tile]
        return (
            _INWARDNESS[tile],
            unseen[tile],
            sum([unseen[a] * unseen[b] for a, b in _CHOW_PARTNERS[tile]]),
            min(self.discards - self._last_thrown[tile], _NEVER),
            tile in thrown,
            2 * sum([other in thrown for other in suji]) // (len(suji) or 1),
            self._meld_counts[seat],
            sum([meld.kind is MeldKind.CHOW for meld in melds]),
            sum([_SUIT[meld.tile] == suit for meld in melds]),
            sum([_SUIT[other] == suit for other in thrown]),
            sum([other in thrown for other in _NEARBY[tile]]),
            tile in _implied(melds),
        )

    def supply(self, tile: Tile) -> Features:
        thrown = self._thrown_by_others
        nearby = sum([thrown[other] for other in _NEARBY[tile]])
        return self.discards // 4, _INWARDNESS[tile], self.unseen[tile], thrown[tile], nearby


@lru_cache(maxsize=256)
def _implied(melds: tuple[Meld, ...]) -> frozenset[Tile]:
    """The tiles of each set that would make a large fan with the melds on view."""
    plans = likely_plans(melds) if len(melds) > 1 else []
    return frozenset(tile for plan in plans if len(plan.core) == 1 for tile in plan.core[0].tiles)
