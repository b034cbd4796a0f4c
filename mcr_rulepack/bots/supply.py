"""The tiles to come: how likely each is to be our draw, or an opponent's discard."""

from collections.abc import Sequence
from typing import NamedTuple

from mahjong_core.method import Logistic
from mcr_rulepack.bots.hidden import ACROSS, LEFT, RIGHT, HiddenTiles
from mcr_rulepack.bots.tables import Reader


class Discards(NamedTuple):
    """How likely an opponent is to let each tile go. Honors go early, and middle tiles late."""

    soon: Sequence[float]
    later: Sequence[float]

    def mean(self) -> list[float]:
        return [(soon + later) / 2 for soon, later in zip(self.soon, self.later, strict=True)]


class Supply(NamedTuple):
    """By tile. Each list of chances adds up to 1."""

    unseen: Sequence[int]
    draws: Sequence[float]
    left: Discards
    others: Discards
    """Of the player to the right, and likewise of the one across."""

    @staticmethod
    def read(unseen: Sequence[int], hidden: HiddenTiles, reader: Reader) -> "Supply":
        """Each unseen copy comes as often as it is expected in the wall, or among discards."""

        def chances(model: Logistic, tiles: Sequence[tuple[float, ...]]) -> list[float]:
            weights = [n and n * model.chance(tile) for n, tile in zip(unseen, tiles, strict=True)]
            total = sum(weights) or 1
            return [weight / total for weight in weights]

        left, others = [
            Discards(chances(reader.soon, tiles), chances(reader.later, tiles))
            for tiles in (hidden.discards([LEFT]), hidden.discards([RIGHT, ACROSS]))
        ]
        return Supply(unseen, chances(reader.in_wall, hidden.wall), left, others)
