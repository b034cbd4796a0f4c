"""The Monte Carlo: in which trials the tiles of a goal reach us before the hand ends.

Each trial is given one of the equally likely lengths of the hand. It then has our draws up to that
length, and for each tile whether an opponent lets it go. Order is not kept, so every answer here is
a set of trials: the `Moments` of a timeline of one turn.

Say that a goal needs 3m and 7p. It is met in the trials where both are drawn, where 3m is drawn and
7p is there to ron, or the reverse. If the goal may be open, a call can stand in for a draw.
"""

from collections.abc import Sequence
from functools import cache
from math import comb, log
from typing import Final

from mahjong_core.counts import ONE, Counts, TileMask
from mahjong_core.method import NEVER, Moments, Timeline
from mahjong_core.tiles import EDGE_DISTANCE, KINDS, Tile

TRIALS: Final = 1000

_ONE_TURN: Final = Timeline(0, TRIALS, 1)
_SOURCES: Final = 2 * KINDS
_GRADES: Final = 64
"""The chances of offers are rounded to this many parts."""
_MOST_DRAWN: Final = 3
"""Copies of one tile. Drawing all four is too rare to count on."""
_CALL_RATE: Final = 0.6
"""The share of callable discards that come while the hand is fit to call them."""
_DRAWS_AT_THE_DEAL: Final = 12
"""How many draws a player can expect of a whole hand."""


class Offers:
    """The trials in which an opponent discards each tile, at a time when we can use it."""

    def __init__(
        self,
        unseen: Sequence[int],
        seed: int,
        horizons: Sequence[int],
        release: Sequence[float],
        our_river: TileMask,
    ) -> None:
        """``horizons`` are equally likely numbers of draws, by anyone, until the hand ends.

        ``release`` says how readily players let a tile go, by its distance from the edge, where
        1 is as often as they draw it.
        """
        self._seed = seed
        self._our_river = our_river
        most, pool = max(release), sum(unseen)
        self._release = [release[edge] / most for edge in EDGE_DISTANCE]
        # Three draws in four are the opponents'.
        lengths = [
            (lasting, min(pool, round(0.75 * most * draws)))
            for lasting, draws in _lasting(_ONE_TURN, horizons)
        ]
        by_copies = [
            [(lasting, 1 - comb(max(pool - n, 0), k) / comb(pool, k)) for lasting, k in lengths]
            for n in range(5)
        ]
        self._reach_them = [NEVER] * KINDS
        for tile, copies in enumerate(unseen):
            for lasting, chance in by_copies[copies]:
                self._reach_them[tile] |= lasting & self._some(tile, chance)
        self._rons: dict[int, list[Moments]] = {}
        self.pons = self._discarded(_CALL_RATE)
        self.chis = self._discarded(_CALL_RATE / 3)

    def rons(self, distance: int) -> list[Moments]:
        """By tile, when it is discarded after the rest of a goal that lacks ``distance`` tiles."""
        if distance not in self._rons:
            self._rons[distance] = [
                NEVER if (self._our_river >> tile) & 1 else trials  # furiten
                for tile, trials in enumerate(self._discarded(1 / distance))
            ]
        return self._rons[distance]

    def _discarded(self, share: float) -> list[Moments]:
        return [
            reaches & self._some(KINDS + tile, share * self._release[tile])
            for tile, reaches in enumerate(self._reach_them)
        ]

    def _some(self, stream: int, chance: float) -> Moments:
        """Trials picked with that chance. The seed says which source each stream reads."""
        return _picked((stream + self._seed) % _SOURCES, round(chance * _GRADES))


@cache  # a decision asks for hundreds of these
def _picked(source: int, grade: int) -> Moments:
    return _ONE_TURN.happens(str(source), grade / _GRADES)


class Supply:
    """Our draws and the opponents' offers, in trials that all candidates share."""

    def __init__(
        self, unseen: Sequence[int], seed: int, horizons: Sequence[int], offers: Offers, ahead: int
    ) -> None:
        """``ahead`` draws come before our next: 3 after a discard, and -1 after a kan."""
        self.unseen = unseen
        self._offers = offers
        draws = [max(0, (horizon - ahead + 3) // 4) for horizon in horizons]
        self.time_left = sum(draws) / len(draws) / _DRAWS_AT_THE_DEAL
        """Our expected draws, as a share of those at the deal."""
        pool = sum(unseen)
        # As many turns as any ``ahead`` could need, since that keeps the draws the same for all.
        timeline = Timeline(seed, TRIALS, _turns_for(max(horizons) // 4 + 1, pool))
        in_time = NEVER
        for lasting, count in _lasting(timeline, draws):
            in_time |= lasting & timeline.during(0, _turns_for(count, pool))
        self.every = _ONE_TURN.every
        self._drawn = [[self.every, NEVER, NEVER, NEVER, NEVER] for _ in unseen]
        """``[tile][n]`` is the trials in which we draw n copies or more."""
        for tile, comes in enumerate(timeline.one_of("draws", unseen)):
            drawn = comes = comes & in_time
            for copy in range(1, min(unseen[tile], _MOST_DRAWN) + 1):
                if copy > 1:
                    is_new = timeline.copy_remains(copy, unseen[tile])
                    drawn = comes & is_new & timeline.after(drawn)
                self._drawn[tile][copy] = timeline.ever(drawn)

    def wait(self, tile: Tile, *, ron: bool) -> Moments:
        """The trials in which a ready hand gets this tile."""
        return self._drawn[tile][1] | (self._offers.rons(1)[tile] if ron else NEVER)

    def reaching(
        self, needs: Counts, distance: int, pons: TileMask = 0, chis: TileMask = 0
    ) -> Moments:
        """The trials in which we get all these tiles, or all but one and win on that.

        The last copy of a tile in ``pons`` or ``chis`` may be called.
        """
        offers, rons = self._offers, self._offers.rons(distance)
        all_so_far, all_but_a_ron = self.every, NEVER
        while needs:
            tile = (needs.bit_length() - 1) // 3  # the highest, at three bits a tile
            copies = needs >> (3 * tile)
            needs -= copies * ONE[tile]
            got, one_short = self._drawn[tile][copies], self._drawn[tile][copies - 1]
            if (pons >> tile) & 1:
                got |= one_short & offers.pons[tile]
            elif (chis >> tile) & 1:
                got |= one_short & offers.chis[tile]
            all_but_a_ron = (all_but_a_ron & got) | (all_so_far & one_short & rons[tile])
            all_so_far &= got
        return all_so_far | all_but_a_ron


def _lasting(timeline: Timeline, lengths: Sequence[int]) -> list[tuple[Moments, int]]:
    """For each of some rising, equally likely lengths, the trials that last at least so long."""
    return [
        (timeline.share(1 - lengths.index(length) / len(lengths)), length)
        for length in set(lengths)
    ]


def _turns_for(draws: int, pool: int) -> int:
    """A timeline puts each tile back. It takes this many turns to show ``draws`` different ones."""
    return round(-pool * log(1 - draws / pool))
