"""What the opponents may do to us: win on our discard, win first, or let the wall run out."""

from typing import Final

from mahjong_core.method import Prospect
from mahjong_core.tiles import Tile
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.hidden import HiddenTiles
from mcr_rulepack.bots.stakes import Stakes
from mcr_rulepack.bots.tables import TURNS, Tables
from mcr_rulepack.play import SeatView

_LATENT: Final = 0.3
"""The threat of a player who is not ready, against one more for a player who is."""
_FADING: Final = 0.96
"""With each draw, what the opponents show now says that much less."""


class Outlook:
    """The chances of the hand's endings, and what each would be worth to the seat in view."""

    def __init__(
        self, view: SeatView, seen: Observation, hidden: HiddenTiles, tables: Tables
    ) -> None:
        self._view = view
        self._seen = seen
        self._tables = tables
        self._hidden = hidden
        self.stakes = Stakes.of(view, tables)
        self.other_win = Prospect.mix(
            (ready + _LATENT, self.stakes.other_wins[seat])
            for seat, ready in zip(seen.opponents, hidden.ready, strict=True)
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
        excess = (sum(self._hidden.ready) / 3 + _LATENT) / (usual + _LATENT) - 1
        chances = [1.0]
        for play in range(self.plays(ahead)):
            hazard = 3 * tables.ending[min((discards + play) // 4, TURNS - 1)]
            chances.append(chances[-1] * max(0.0, 1 - hazard * (1 + excess)))
            excess *= _FADING
        return chances

    def deal_ins(self, tile: Tile) -> list[tuple[float, Prospect]]:
        """Each opponent's chance of winning on the tile, in order of precedence."""
        return [
            (self._hidden.deal_in_chance(opponent, tile), self.stakes.deal_ins[seat])
            for opponent, seat in enumerate(self._seen.opponents)
        ]
