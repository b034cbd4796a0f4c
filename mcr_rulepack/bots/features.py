"""What the fitted tables are told about opponents, tiles and moves."""

from functools import lru_cache
from typing import Final, NamedTuple

from mahjong_core.counts import count_of
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.tiles import EDGE_DISTANCE, FIRST_DRAGON, FIRST_WIND, KINDS, Tile
from mcr_rulepack.analysis.plans import likely_plans
from mcr_rulepack.bots.tells import Shown
from mcr_rulepack.play import HIDDEN, Act, SeatView


class ReadinessFeatures(NamedTuple):
    """Of an opponent."""

    turn: int
    melds: int
    middles_discarded: int
    """Ranks 3 to 7, which players let go once the hand has its shape."""
    discards_since_meld: int


class DangerFeatures(NamedTuple):
    """Of a tile that we hold, against one opponent."""

    inwardness: int
    """Its `EDGE_DISTANCE`."""
    unseen: int
    chow_ways: int
    """The pairs of unseen tiles that would make a chow with it."""
    since_discarded: int
    """Discards since anyone last let it go."""
    discarded_by_them: bool
    suji: int
    """Whether they have discarded the tiles three ranks away: 0 for none, 1 for half, 2 for all."""
    melds: int
    chows: int
    melds_in_suit: int
    discards_in_suit: int
    discards_nearby: int
    implied: bool
    """Whether it is in a set that would make a large fan with their melds."""


class SupplyFeatures(NamedTuple):
    """Of a tile that we may draw or be offered. The discards are the opponents'."""

    turn: int
    inwardness: int
    unseen: int
    discarded: int
    discarded_nearby: int


class WallFeatures(NamedTuple):
    """Of an unseen copy of a tile. Here and below, chances are logarithms or log-odds."""

    tree: float
    held: float
    """That an opponent holds it, by their `Tells`."""
    wall_odds: float
    """That any unseen tile is in the wall."""
    unseen: int
    implied: float
    """How many opponents' melds call for it: see `Observation.implied`."""


class DiscardFeatures(NamedTuple):
    """Of an unseen copy of a tile, as one discard of one opponent."""

    tree: float
    sheds: float
    held: float
    """This and ``sheds`` are by that opponent's `Tells`."""
    wall_tree: float
    held_by_any: float
    implied: float
    implied_by_any: float
    unseen: int
    honor: bool
    inwardness: int
    late_inwardness: int
    """Times the turn, since players let the middle tiles go last."""
    turn: int


class DealInFeatures(NamedTuple):
    """Of a tile that we hold, against one opponent."""

    tree: float
    """Their `readiness` times its `danger`."""
    waits: float
    """By their `Tells`."""
    chow_ways: float
    """The logarithm of one more than their number."""
    unseen: int
    none_unseen: bool
    honor: bool
    passed: bool
    """Whether it has been discarded since their hand last changed."""
    lately: bool
    """Whether it has been discarded in the last two turns."""
    implied: float
    in_flush: int
    off_flush: int
    """How plainly their melds show a flush, in this tile's suit or in another."""


_NEVER: Final = 99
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
        self.opponents = [(view.seat + step) % 4 for step in (1, 2, 3)]
        """Their seats, from the right."""
        thrown: list[list[Tile]] = [[], [], [], []]
        since_meld = [0, 0, 0, 0]
        self._last_turn = [0, 0, 0, 0]
        self._last_thrown = [-_NEVER] * KINDS
        self._thrown_by_others = [0] * KINDS
        for act, seat, tile, _ in view.history:
            if act is Act.DISCARD:
                self.discards += 1
                self._last_turn[seat] = self.discards
                since_meld[seat] += 1
                thrown[seat].append(tile)
                if tile != HIDDEN:  # a hand on its own has a turn, but no known past
                    self._last_thrown[tile] = self.discards
                    self._thrown_by_others[tile] += seat != view.seat
            elif Act.CHOW <= act <= Act.CONCEALED_KONG:
                since_meld[seat] = 0
        self.shown = list(map(Shown, map(tuple, thrown), view.melds, since_meld))
        """By seat."""
        # A tile that is on view with no known past counts as discarded halfway through the hand.
        for tile in (tile for river in view.rivers for tile in river):
            if self._last_thrown[tile] < 0:
                self._last_thrown[tile] = self.discards // 2

    def readiness(self, seat: int) -> ReadinessFeatures:
        thrown, melds, since_meld = self.shown[seat]
        middles = sum([EDGE_DISTANCE[tile] >= 3 for tile in thrown if tile != HIDDEN])
        return ReadinessFeatures(
            turn=len(thrown),
            melds=len(melds),
            middles_discarded=middles + thrown.count(HIDDEN) // 3,
            discards_since_meld=since_meld,
        )

    def danger(self, seat: int, tile: Tile) -> DangerFeatures:
        unseen, thrown, melds = self.unseen, self.shown[seat].discards, self._melds[seat]
        suit, suji = _SUIT[tile], _SUJI[tile]
        return DangerFeatures(
            inwardness=EDGE_DISTANCE[tile],
            unseen=unseen[tile],
            chow_ways=sum([unseen[a] * unseen[b] for a, b in _CHOW_PARTNERS[tile]]),
            since_discarded=min(self.discards - self._last_thrown[tile], _NEVER),
            discarded_by_them=tile in thrown,
            suji=2 * sum([other in thrown for other in suji]) // (len(suji) or 1),
            melds=len(self.shown[seat].melds),
            chows=sum([meld.kind is MeldKind.CHOW for meld in melds]),
            melds_in_suit=sum([_SUIT[meld.tile] == suit for meld in melds]),
            discards_in_suit=sum([_SUIT[other] == suit for other in thrown if other != HIDDEN]),
            discards_nearby=sum([other in thrown for other in _NEARBY[tile]]),
            implied=self.implied(seat)[tile] > 0,
        )

    def implied(self, seat: int) -> tuple[float, ...]:
        """Of the sets that would make a large fan with their melds, the share with each tile."""
        return _implied(self._melds[seat])

    def flush(self, seat: int) -> tuple[int, int]:
        """The suit of three or four melds that fit one flush, and how many are in that suit."""
        suits = [_SUIT[meld.tile] for meld in self._melds[seat] if meld.tile < FIRST_WIND]
        fits = len(self._melds[seat]) >= 3 and len(set(suits)) == 1
        return (suits[0], len(suits)) if fits else (0, 0)

    def passed(self, seat: int, tile: Tile) -> bool:
        """Whether anyone has let the tile go as that player's last discard, or since."""
        return self._last_thrown[tile] >= self._last_turn[seat]

    def supply(self, tile: Tile) -> SupplyFeatures:
        thrown = self._thrown_by_others
        return SupplyFeatures(
            turn=self.discards // 4,
            inwardness=EDGE_DISTANCE[tile],
            unseen=self.unseen[tile],
            discarded=thrown[tile],
            discarded_nearby=sum([thrown[other] for other in _NEARBY[tile]]),
        )


@lru_cache(maxsize=256)
def _implied(melds: tuple[Meld, ...]) -> tuple[float, ...]:
    plans = likely_plans(melds) if len(melds) > 1 else []
    sets = {plan.core[0] for plan in plans if len(plan.core) == 1}
    return tuple(
        sum(tile in each.tiles for each in sets) / (len(sets) or 1) for tile in range(KINDS)
    )
