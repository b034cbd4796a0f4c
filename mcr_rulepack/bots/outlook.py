"""What the opponents may do to us: win on our discard, win first, or let the wall run out."""

from typing import Final

from mahjong_core.method import Prospect
from mahjong_core.tiles import FIRST_WIND, Tile
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.stakes import Stakes
from mcr_rulepack.bots.tables import TURNS, Tables
from mcr_rulepack.play import SeatView

_LATENT: Final = 0.3
"""The threat of a player who is not ready, against one more for a player who is."""
_FADING: Final = 0.96
"""With each draw, what the opponents show now says that much less."""
_NEGLIGIBLE: Final = 0.001
_LONE_WAIT: Final = 0.004
"""The most that a ready hand waits on one given tile of a knit or of Thirteen Orphans."""
_ONE_SUIT: Final = {2: (1.5, 0.8), 3: (2.5, 0.5), 4: (2.5, 0.5)}
"""By the number of melds, where they show a single suit: the waits that self-play had in that suit
and in the others, as multiples of those that the `danger` tree foretold."""


class Outlook:
    """The chances of the hand's endings, and what each would be worth to the seat in view."""

    def __init__(self, view: SeatView, seen: Observation, tables: Tables) -> None:
        self._view = view
        self._seen = seen
        self._tables = tables
        self._opponents = [(view.seat + step) % 4 for step in (1, 2, 3)]
        self._ready = [tables.readiness.chance(seen.readiness(seat)) for seat in self._opponents]
        self.stakes = Stakes.of(view, tables)
        self.other_win = Prospect.mix(
            (ready + _LATENT, self.stakes.other_wins[seat])
            for seat, ready in zip(self._opponents, self._ready, strict=True)
        )

    def plays(self, ahead: int) -> int:
        """The draws left to all four players, if ``ahead`` opponents draw before we do."""
        view = self._view
        if len(view.piles) == 1:
            return view.piles[0]
        return min([4 * view.tiles_left(view.seat - ahead + n) + n for n in range(4)])

    def survival(self, ahead: int) -> list[float]:
        """The chance that no opponent has won, before each of those draws and after the last."""
        tables, discards = self._tables, self._seen.discards
        usual = tables.ready[min(discards // 4, TURNS - 1)]
        excess = (sum(self._ready) / 3 + _LATENT) / (usual + _LATENT) - 1
        chances = [1.0]
        for play in range(self.plays(ahead)):
            hazard = 3 * tables.ending[min((discards + play) // 4, TURNS - 1)]
            chances.append(chances[-1] * max(0.0, 1 - hazard * (1 + excess)))
            excess *= _FADING
        return chances

    def deal_ins(self, tile: Tile) -> list[tuple[float, Prospect]]:
        """Each opponent's chance of winning on the tile, in order of precedence."""
        return [
            (ready * self._danger(seat, tile), self.stakes.deal_ins[seat])
            for seat, ready in zip(self._opponents, self._ready, strict=True)
            if ready > _NEGLIGIBLE
        ]

    def _danger(self, seat: int, tile: Tile) -> float:
        features = self._seen.danger(seat, tile)
        chance = self._tables.danger.chance(features)
        # Two cases are too rare for the tree to have learnt. In the first, the tile can complete
        # no pair, pung or chow.
        if not features.unseen and not features.chow_ways:
            return min(chance, _LONE_WAIT) if features.melds <= 1 else 0.0
        if features.melds in _ONE_SUIT and tile < FIRST_WIND:
            suit = self._seen.melded_suit(seat)
            if suit is not None:
                within, outside = _ONE_SUIT[features.melds]
                return min(1.0, chance * (within if tile // 9 == suit else outside))
        return chance
