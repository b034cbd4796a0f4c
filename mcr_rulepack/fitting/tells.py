"""Fit the network that reads a player's hand from what they have shown.

Suits, the direction of ranks and the honors of one kind can be exchanged almost without changing
the game. Each batch is learnt under such an exchange, so one hand teaches as much as a dozen.
"""

from array import array
from collections.abc import Sequence
from math import ceil, log
from random import Random
from typing import Any, Final

from mahjong_core.counts import Counts, count_of
from mahjong_core.method import Network
from mahjong_core.method.fitting import fit_network
from mahjong_core.tiles import FIRST_DRAGON, FIRST_WIND, KINDS, Tile
from mcr_rulepack.bots.tells import FACTS, OUTPUTS, PLANE, PLANES, SOON, Shown
from mcr_rulepack.play import HIDDEN

_HIDDEN_UNITS: Final = 64
_BATCH: Final = 4096
_PASSES: Final = 60
_FORGET_EVERY: Final = 16
"""Advice may be asked without all the discards, so some samples lose their oldest ones."""
_STRESS: Final = 4
"""A wait is rare, and is counted this many times over so that the network attends to it."""


class TellSamples:
    """What players had shown, and what lay behind it. There are many, so they are packed."""

    def __init__(self) -> None:
        self._facts = array("H")
        self._starts = array("I", [0])
        self._counts = bytearray()
        self._chance = Random(0)

    def add(self, shown: Shown, held: Counts, shed: Sequence[Tile], waits: Sequence[Tile]) -> None:
        """``shed`` are the player's discards from then on."""
        if not self._chance.randrange(_FORGET_EVERY):
            lost = min(self._chance.randint(1, 16), len(shown.discards))
            shown = shown._replace(discards=(HIDDEN,) * lost + shown.discards[lost:])
        self._facts.extend(shown.facts())
        self._starts.append(len(self._facts))
        soon = shed[:SOON]
        self._counts.extend([count_of(held, tile) for tile in range(KINDS)])
        self._counts.extend([soon.count(tile) for tile in range(KINDS)])
        self._counts.extend([_STRESS * (tile in waits) for tile in range(KINDS)])

    def fit(self) -> Network:
        import numpy as np
        from scipy.sparse import csr_array

        size = len(self._starts) - 1
        ones = np.ones(len(self._facts), np.float32)
        facts = csr_array((ones, self._facts, self._starts), shape=(size, FACTS))
        counts = np.frombuffer(self._counts, np.uint8).reshape(size, OUTPUTS)
        chance, rows = Random(0), np.random.default_rng(0)

        def batch() -> tuple[Any, Any]:
            chosen, tiles = rows.integers(size, size=_BATCH), _exchange(chance)
            inputs = [n * PLANE + tile for n in range(PLANES) for tile in (*tiles, KINDS)]
            outputs = [first + tile for first in range(0, OUTPUTS, KINDS) for tile in tiles]
            return (
                facts[chosen].toarray()[:, [*inputs, *range(len(inputs), FACTS)]],
                counts[chosen][:, outputs].astype(np.float32),
            )

        network = fit_network(batch, ceil(_PASSES * size / _BATCH), _HIDDEN_UNITS)
        *units, bias = network.units
        waits = [round(each - log(_STRESS), 2) for each in bias[-KINDS:]]
        return Network(network.facts, (*units, (*bias[:-KINDS], *waits)))


def _exchange(chance: Random) -> list[Tile]:
    """For each tile, the one that stands in for it."""
    ranks = range(9)[:: chance.choice((1, -1))]
    return [
        *(9 * suit + rank for suit in chance.sample(range(3), 3) for rank in ranks),
        *chance.sample(range(FIRST_WIND, FIRST_DRAGON), 4),
        *chance.sample(range(FIRST_DRAGON, KINDS), 3),
    ]
