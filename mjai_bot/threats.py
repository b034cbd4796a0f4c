"""The opponents: who may be ready, which tiles deal in, and how long the hand will last."""

from math import exp
from typing import Final, NamedTuple

from mahjong_core.tiles import Tile
from mjai_bot.faces import KIND
from mjai_bot.features import Opponent, readiness_features, value_class
from mjai_bot.state import DRAWS, Round, is_closed
from mjai_bot.tables import TURNS, Tables

_HORIZONS: Final = 10
_UNLIKELY: Final = 0.005
"""Against a player less likely than this to be ready, all live tiles count alike."""
_NEW_SAFE_TILES: Final = 0.75
"""A folding hand's risk shrinks by this each turn, as more tiles become safe."""


class Threat(NamedTuple):
    seat: int
    hand: str
    """The class of hand that prices their win."""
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


class Threats:
    """Follows the hand turn by turn to its end, supposing that we do not win it."""

    def __init__(self, round_: Round, seat: int, tables: Tables, unseen: list[int]) -> None:
        others = [(seat + step) % 4 for step in (1, 2, 3)]
        players = [round_.players[other] for other in others]
        ready = [
            1.0 if player.riichi else tables.readiness.chance(readiness_features(round_, other))
            for other, player in zip(others, players, strict=True)
        ]

        self.dangers: dict[Tile, list[float]] = {
            KIND[face]: [] for face in round_.players[seat].hand
        }
        """For each tile that we hold, each opponent's chance of winning on it."""
        for other, player, chance in zip(others, players, ready, strict=True):
            reading = Opponent(round_, other, unseen) if chance > _UNLIKELY else None
            for tile, dangers in self.dangers.items():
                if player.safe >> tile & 1:
                    dangers.append(0)
                elif reading:
                    dangers.append(chance * tables.danger.chance(reading.danger(tile)))
                else:
                    dangers.append(chance * tables.self_draw_rate)

        without_us = tables.self_draw_rate + 2 * tables.deal_in_rate
        rises = [
            tables.getting_ready.closed if is_closed(p.melds) else tables.getting_ready.open
            for p in players
        ]
        first_turn = (DRAWS - round_.tiles_left) // 4
        now, later, weights = list(ready), [0.0] * 3, [1e-9] * 3
        self._hazards: list[tuple[float, float, float, float]] = []
        """For each turn: the chance of its coming; and in it, of another's win without us, and
        of a random tile's dealing in to the present and the future threats."""
        lasts = 1.0
        self.horizons: list[int] = []
        """Equally likely numbers of draws, by anyone, before another wins or the wall ends."""
        for turn in range((round_.tiles_left + 3) // 4):
            draws = min(4, round_.tiles_left - 4 * turn)
            for n in range(3):
                rise = rises[n][min(first_turn + turn, TURNS - 1)]
                later[n] += (1 - now[n] - later[n]) * rise * (0.5 if turn == 0 else 1)
                weights[n] += lasts * (now[n] + later[n])
            theirs = without_us * (sum(now) + sum(later)) * draws / 4
            ours = tables.self_draw_rate * (draws == 4)
            self._hazards.append((lasts, theirs, ours * sum(now), ours * sum(later)))
            each_draw = exp(-(theirs + ours * (sum(now) + 0.7 * sum(later))) / draws)
            for draw in range(draws):
                lasts *= each_draw
                while 1 - lasts > (len(self.horizons) + 0.5) / _HORIZONS:
                    self.horizons.append(4 * turn + draw + 1)
            for n in range(3):
                # That a player has not won makes it less likely that they are ready.
                scale = (1 - without_us) / (1 - without_us * (now[n] + later[n]))
                now[n], later[n] = now[n] * scale, later[n] * scale
        self.horizons += [round_.tiles_left] * (_HORIZONS - len(self.horizons))

        self.each = [
            Threat(other, value_class(round_, other), ready[n], now[n] + later[n], weights[n])
            for n, other in enumerate(others)
        ]
        self._totals = [sum(turn[n] for turn in self._hazards) for n in (1, 2, 3)]
        self._masses = [sum(turn[0] * turn[n] for turn in self._hazards) for n in (1, 2, 3)]

    def folding_exposure(self, tiles: list[Tile]) -> float:
        """The present exposure of a hand that throws these tiles, safest first."""
        if not self._masses[1]:
            return 0
        kinds = sorted(set(tiles), key=lambda t: (sum(self.dangers[t]) / tiles.count(t), t))
        # Once one copy has passed, the others are safe.
        risks = [sum(self.dangers[t]) * (not n) for t in kinds for n in range(tiles.count(t))]
        risks += risks[-1:] * len(self._hazards)
        mass = sum(
            turn[0] * risk * _NEW_SAFE_TILES ** (n + 1)
            for n, (turn, risk) in enumerate(zip(self._hazards, risks, strict=False))
        )
        return min(1.0, mass / self._masses[1])

    def endings(self, exposure: Exposure, win: float) -> tuple[float, float]:
        """If we do not win: the chance of a draw, and our share of the others' wins as loser."""
        theirs, present, future = self._totals
        lasts = exp(-theirs - exposure.present * present - exposure.future * future)
        # The longer the hand lasts, the likelier it is that we have won it.
        stretch = self.horizons[-1] / max(sum(self.horizons) / _HORIZONS, 1e-9)
        draw = lasts * max(0.0, 1 - win) ** max(0.0, stretch - 1)
        theirs, present, future = self._masses
        ours = exposure.present * present + exposure.future * future
        return draw, ours / (ours + theirs) if ours else 0.0
