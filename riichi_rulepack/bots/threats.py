"""The opponents: who may be ready, which tiles deal in, and how long the hand will last.

The hand is followed turn by turn to its end, supposing that we do not win it. Each opponent is
ready *now* with some chance, and gets ready *later* at the fitted rate. A ready player wins in a
turn by a draw or by the two other opponents' discards: at the packaged rates, 5% and 3% each, so
11% in all. Our own discards add up to 5% more, as far as our `Exposure` goes. So against a single
riichi, and nobody else ready, the hand outlasts a turn about six times in seven.
"""

from math import exp
from operator import mul
from typing import Final, NamedTuple

from mahjong_core.tiles import Tile
from riichi_rulepack.bots.features import Opponent, readiness_features, value_class
from riichi_rulepack.bots.tables import TURNS, Tables
from riichi_rulepack.faces import KIND
from riichi_rulepack.play.round import DRAWS, Round, opponents

_HORIZONS: Final = 10
_UNLIKELY: Final = 0.005
"""Against a player less likely than this to be ready, all live tiles count alike."""
_NEW_SAFE_TILES: Final = 0.75
"""A folding hand's risk shrinks by this each turn, as more tiles become safe."""
_USUAL_FUTURE_EXPOSURE: Final = 0.7
"""Ours, where one length of the hand must serve all candidates."""


class Threat(NamedTuple):
    seat: int
    hand: str
    """The `value_class` that prices their win."""
    ready: float
    ready_at_end: float
    weight: float
    """In proportion to their chance of being the one who wins."""


class Exposure(NamedTuple):
    """How much of a random tile's risk our later discards run, 1 being all of it."""

    present: float
    """To those who are ready now."""
    future: float
    """To those who get ready later."""


class _Hazards(NamedTuple):
    """Chances that an opponent wins."""

    without_us: float
    present: float
    """On a random tile of ours, being ready now."""
    future: float
    """On a random tile of ours, having got ready later."""

    def ours(self, exposure: Exposure) -> float:
        return exposure.present * self.present + exposure.future * self.future


class Threats:
    def __init__(self, round_: Round, seat: int, tables: Tables, unseen: list[int]) -> None:
        others = opponents(seat)
        ready = [_readiness(round_, other, tables) for other in others]
        held = {KIND[face] for face in round_.players[seat].hand}
        by_opponent = [
            _dangers(round_, other, chance, held, tables, unseen)
            for other, chance in zip(others, ready, strict=True)
        ]
        self.dangers = {tile: [each[tile] for each in by_opponent] for tile in held}
        """For each tile that we hold, each opponent's chance of winning on it."""
        self.horizons: list[int] = []
        """Equally likely numbers of draws, by anyone, before another wins or the wall ends."""
        self._reached: list[float] = []
        """For each turn, the chance that the hand lasts until it."""
        self._totals = self._expected = _Hazards(0, 0, 0)
        """Summed over the turns: as they are, and each times the chance of reaching its turn."""
        self.each = self._follow(round_, others, ready, tables)

    def _follow(
        self, round_: Round, others: tuple[int, ...], ready: list[float], tables: Tables
    ) -> list[Threat]:
        without_us = tables.self_draw_rate + 2 * tables.deal_in_rate
        rates = tables.getting_ready
        rises = [rates.closed if round_.players[other].closed else rates.open for other in others]
        first_turn = (DRAWS - round_.tiles_left) // 4
        now, later, weights = list(ready), [0.0] * 3, [1e-9] * 3
        lasts, turns = 1.0, []
        for turn in range((round_.tiles_left + 3) // 4):
            draws = min(4, round_.tiles_left - 4 * turn)
            for n in range(3):
                rise = rises[n][min(first_turn + turn, TURNS - 1)]
                later[n] += (1 - now[n] - later[n]) * rise * (0.5 if turn == 0 else 1)
                weights[n] += lasts * (now[n] + later[n])
            theirs = without_us * (sum(now) + sum(later)) * draws / 4
            random_tile = tables.self_draw_rate * (draws == 4)
            hazards = _Hazards(theirs, random_tile * sum(now), random_tile * sum(later))
            turns.append(hazards)
            self._reached.append(lasts)
            each_draw = exp(-(theirs + hazards.ours(Exposure(1, _USUAL_FUTURE_EXPOSURE))) / draws)
            for draw in range(draws):
                lasts *= each_draw
                while 1 - lasts > (len(self.horizons) + 0.5) / _HORIZONS:
                    self.horizons.append(4 * turn + draw + 1)
            for n in range(3):
                # That a player has not won makes it less likely that they are ready.
                scale = (1 - without_us) / (1 - without_us * (now[n] + later[n]))
                now[n], later[n] = now[n] * scale, later[n] * scale
        self.horizons += [round_.tiles_left] * (_HORIZONS - len(self.horizons))
        if turns:
            columns = list(zip(*turns, strict=True))
            self._totals = _Hazards(*map(sum, columns))
            self._expected = _Hazards(*[sum(map(mul, self._reached, each)) for each in columns])
        return [
            Threat(other, value_class(round_, other), ready[n], now[n] + later[n], weights[n])
            for n, other in enumerate(others)
        ]

    def folding_exposure(self, tiles: list[Tile]) -> float:
        """The present exposure of a hand that throws these tiles, safest first."""
        if not self._expected.present:
            return 0
        kinds = sorted(set(tiles), key=lambda t: (sum(self.dangers[t]) / tiles.count(t), t))
        # Once one copy has passed, the others are safe.
        risks = [sum(self.dangers[t]) * (not n) for t in kinds for n in range(tiles.count(t))]
        risks += risks[-1:] * len(self._reached)
        expected = sum(
            reached * risk * _NEW_SAFE_TILES ** (turn + 1)
            for turn, (reached, risk) in enumerate(zip(self._reached, risks, strict=False))
        )
        return min(1.0, expected / self._expected.present)

    def endings(self, exposure: Exposure, win: float) -> tuple[float, float]:
        """If we do not win: the chance of a draw, and our share of the others' wins as loser."""
        lasts = exp(-self._totals.without_us - self._totals.ours(exposure))
        # The longer the hand lasts, the likelier it is that we have won it.
        stretch = self.horizons[-1] / max(sum(self.horizons) / _HORIZONS, 1e-9)
        draw = lasts * max(0.0, 1 - win) ** max(0.0, stretch - 1)
        ours = self._expected.ours(exposure)
        return draw, ours / (ours + self._expected.without_us) if ours else 0.0


def _readiness(round_: Round, seat: int, tables: Tables) -> float:
    if round_.players[seat].riichi:
        return 1.0
    return tables.readiness.chance(readiness_features(round_, seat))


def _dangers(
    round_: Round, seat: int, ready: float, tiles: set[Tile], tables: Tables, unseen: list[int]
) -> dict[Tile, float]:
    """One opponent's chance of winning on each of these tiles."""
    opponent = Opponent(round_, seat, unseen) if ready > _UNLIKELY else None
    safe = round_.safe(seat)
    dangers = dict.fromkeys(tiles, 0.0)
    for tile in tiles:
        if not (safe >> tile) & 1:
            waits = (
                tables.danger.chance(opponent.danger(tile)) if opponent else tables.self_draw_rate
            )
            dangers[tile] = ready * waits
    return dangers
