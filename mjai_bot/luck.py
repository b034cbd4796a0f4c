"""The trials of one decision, read as our own draws and the other players' discards."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from random import Random
from typing import Final

from mcr_rulepack.bots.method import Arrivals, Trials, TrialSet
from mcr_rulepack.tiles import KINDS, Counts, Tile
from mjai_bot.faces import edge_distance

TRIALS: Final = 1000

_CALL_RATE: Final = 0.6
"""The share of callable discards that come while the hand is fit to call them."""


class Luck:
    """Which tiles reach us before the hand ends, in trials that all candidates share."""

    def __init__(
        self,
        unseen: Sequence[int],
        seed: int,
        horizons: Sequence[int],
        release: Sequence[float],
        discarded: int,
    ) -> None:
        """``horizons`` are equally likely numbers of draws, by anyone, until the hand ends.

        ``release`` says how readily players let a tile go, by its distance from the edge, where
        1 is as often as they draw it. ``discarded`` is the mask of our river, which bars ron.
        """
        self.unseen = unseen
        self._horizons = horizons
        self._trials = trials = Trials(unseen, seed, TRIALS)
        most = max(release)
        slots = [
            range(max(0, trials.size - round(0.75 * most * draws)), trials.size)
            for draws in horizons
        ]
        self._offered = [row[1] for row in trials.arrivals(*slots)]
        self._release = [release[edge_distance(tile)] / most for tile in range(KINDS)]
        self._discarded = discarded
        self._rons: dict[int, list[TrialSet]] = {}
        self._pons = self._offers(_CALL_RATE)
        self._chis = self._offers(_CALL_RATE / 3)
        self._drawn: Arrivals = ()
        self.time_left = 0.0
        """Our expected draws, as a share of those at the deal."""

    def drawing_after(self, others: int) -> "Luck":
        """These trials when so many draws come before our next: 3 after a discard, -1 on a kan."""
        luck = copy(self)
        draws = [max(0, (horizon - others + 3) // 4) for horizon in self._horizons]
        luck._drawn = self._trials.arrivals(*map(range, draws))
        luck.time_left = sum(draws) / len(draws) / 12
        return luck

    def wait(self, tile: Tile, *, ron: bool) -> TrialSet:
        """The trials in which a ready hand gets this tile."""
        return self._drawn[tile][1] | (self._ron(1)[tile] if ron else 0)

    def reaching(self, needs: Counts, distance: int, pons: int = 0, chis: int = 0) -> TrialSet:
        """The trials in which we get all these tiles, or all but one and win on that.

        The last copy of a tile in one of the two masks may be called.
        """
        rons, drawn = self._ron(distance), self._drawn
        whole, short = self._trials.every, 0
        while needs:
            tile = (needs.bit_length() - 1) // 3
            copies = needs >> 3 * tile
            needs -= copies << 3 * tile
            got, nearly = drawn[tile][copies], drawn[tile][copies - 1]
            if pons >> tile & 1:
                got |= nearly & self._pons[tile]
            elif chis >> tile & 1:
                got |= nearly & self._chis[tile]
            short = short & got | whole & nearly & rons[tile]
            whole &= got
        return whole | short

    def _ron(self, distance: int) -> list[TrialSet]:
        # A discard wins only if it comes after the other tiles, which one in `distance` does.
        rons = self._rons.get(distance)
        if rons is None:
            rons = self._rons[distance] = [
                0 if self._discarded >> tile & 1 else trials
                for tile, trials in enumerate(self._offers(1 / distance))
            ]
        return rons

    def _offers(self, share: float) -> list[TrialSet]:
        return [
            offered & _some_trials(tile, round(20 * share * self._release[tile]))
            for tile, offered in enumerate(self._offered)
        ]


@cache
def _some_trials(tile: Tile, twentieths: int) -> TrialSet:
    """A fixed random share of the trials, independent from tile to tile."""
    source = Random(tile)
    return int("".join("01"[source.random() * 20 < twentieths] for _ in range(TRIALS)), 2)
