"""Where the tiles that we cannot see are: in the wall, about to be discarded, or waited on.

The trees give a first figure for each. The opponents' `Tells` know more, but nothing of our own
hand or of the rest of the table. A `Logistic` for each question weighs the two together.
"""

from collections.abc import Sequence
from math import exp, log
from operator import mul
from typing import Final

from mahjong_core.method.logistic import log_odds
from mahjong_core.tiles import EDGE_DISTANCE, FIRST_WIND, KINDS, Tile
from mcr_rulepack.bots.features import DealInFeatures, DiscardFeatures, Observation, WallFeatures
from mcr_rulepack.bots.tables import Tables
from mcr_rulepack.bots.tells import tells_of

RIGHT, ACROSS, LEFT = range(3)
"""The opponents, in the order of their turns."""
_LONE_WAIT: Final = 0.004
"""The most that a ready hand waits on one given tile of a knit or of Thirteen Orphans."""
_SLIGHT: Final = 1e-6
"""Keeps a tree's chance of 0 or 1 from having infinite odds."""


class HiddenTiles:
    """One seat's evidence about its three opponents."""

    def __init__(self, seen: Observation, tables: Tables) -> None:
        self._seen = seen
        self._tables = tables
        seats = seen.opponents
        self.ready = [tables.readiness.chance(seen.readiness(seat)) for seat in seats]
        self._tells = [tells_of(seen.shown[seat], tables.reader.network) for seat in seats]
        self._flushes = [seen.flush(seat) for seat in seats]
        self._implied = [seen.implied(seat) for seat in seats]
        self._sizes = [13 - 3 * len(seen.shown[seat].melds) for seat in seats]
        self._held = [self._held_by(opponent) for opponent in (RIGHT, ACROSS, LEFT)]
        supply = [seen.supply(tile) for tile in range(KINDS)]
        self._discarded = [_log_odds(tables.discards.chance(each)) for each in supply]
        self.wall = self._in_wall([_log_odds(tables.wall.chance(each)) for each in supply])

    def _held_by(self, opponent: int) -> list[float]:
        """For each tile, the share of its unseen copies that are in that hand."""
        holds = [exp(each) for each in self._tells[opponent].holds]
        scale = self._sizes[opponent] / (sum(map(mul, holds, self._seen.unseen)) or 1)
        return [scale * each for each in holds]

    def _in_wall(self, by_tree: list[float]) -> list[WallFeatures]:
        unseen, in_hands = self._seen.unseen, sum(self._sizes)
        wall_odds = log(max(sum(unseen) - in_hands, 1) / in_hands)
        held, implied = _sum(self._held), _sum(self._implied)
        return [
            WallFeatures(by_tree[tile], log(held[tile]), wall_odds, unseen[tile], implied[tile])
            for tile in range(KINDS)
        ]

    def discards(self, opponents: Sequence[int]) -> list[DiscardFeatures]:
        """For each tile, against the average of these opponents."""
        turn, unseen = self._seen.discards // 4, self._seen.unseen
        sheds, held, implied = [
            _sum([by_opponent[each] for each in opponents], 1 / len(opponents))
            for by_opponent in ([each.sheds for each in self._tells], self._held, self._implied)
        ]
        return [
            DiscardFeatures(
                tree=self._discarded[tile],
                sheds=sheds[tile],
                held=log(held[tile]),
                wall_tree=self.wall[tile].tree,
                held_by_any=self.wall[tile].held,
                implied=implied[tile],
                implied_by_any=self.wall[tile].implied,
                unseen=unseen[tile],
                honor=tile >= FIRST_WIND,
                inwardness=EDGE_DISTANCE[tile],
                late_inwardness=turn * EDGE_DISTANCE[tile],
                turn=turn,
            )
            for tile in range(KINDS)
        ]

    def deal_in_chance(self, opponent: int, tile: Tile) -> float:
        features = self.deal_in(opponent, tile)
        chance = self._tables.reader.deal_in.chance(features)
        melds = self._seen.shown[self._seen.opponents[opponent]].melds
        if features.unseen or (features.chow_ways and len(melds) < 4):
            return chance
        # A tile that can complete no pair, pung or chow is too rare for the models to have learnt.
        return min(chance, _LONE_WAIT * self.ready[opponent]) if len(melds) <= 1 else 0.0

    def deal_in(self, opponent: int, tile: Tile) -> DealInFeatures:
        seat = self._seen.opponents[opponent]
        danger = self._seen.danger(seat, tile)
        suit, melds = self._flushes[opponent]
        waits, implied = self._tells[opponent].waits, self._implied[opponent][tile]
        # The third dragon or fourth wind is too rare a wait to learn, and too dear to think safe.
        is_big_honor = implied and tile >= FIRST_WIND
        return DealInFeatures(
            tree=_log_odds(self.ready[opponent] * self._tables.danger.chance(danger)),
            waits=max(waits[FIRST_WIND:]) if is_big_honor else waits[tile],
            chow_ways=log(1 + danger.chow_ways),
            unseen=danger.unseen,
            none_unseen=not danger.unseen,
            honor=tile >= FIRST_WIND,
            passed=self._seen.passed(seat, tile),
            lately=danger.since_discarded <= 8,
            implied=implied,
            in_flush=melds * (tile // 9 == suit),
            off_flush=melds * (tile // 9 != suit and tile < FIRST_WIND),
        )


def _sum(rows: Sequence[Sequence[float]], scale: float = 1) -> list[float]:
    """Tile by tile."""
    return [scale * sum(column) for column in zip(*rows, strict=True)]


def _log_odds(chance: float) -> float:
    return log_odds(min(max(chance, _SLIGHT), 1 - _SLIGHT))
