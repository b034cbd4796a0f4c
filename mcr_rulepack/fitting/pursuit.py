"""The quick player of a rollout. It searches once, and then always keeps the most ease.

It has a row for each goal, or two if the goal may be made both with claims and without. A column is
one copy of one tile, such as the second 5m. A row's ease is a product over the columns that it
wants and the hand lacks, so in logarithms one matrix product gives the ease of all the rows.
"""

from collections.abc import Iterator, Sequence
from math import factorial
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mahjong_core.counts import ONE, Counts, count_of, kinds_in, pack_counts
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.shanten.walk import SETS
from mahjong_core.tiles import KINDS, Tile
from mcr_rulepack.analysis.appraisal import NO_PAIR
from mcr_rulepack.bots.ease import Rates
from mcr_rulepack.bots.finishes import Finish, ways_to_win
from mcr_rulepack.bots.melding import HandAfter
from mcr_rulepack.bots.supply import Supply
from mcr_rulepack.scoring import Profile

_Floats: TypeAlias = NDArray[np.float32]

_MOST_ROWS: Final = 700
_ORDERS: Final = np.array([0, *(factorial(n) / 2 ** (n - 1) for n in range(1, 15))], np.float32)
"""By distance, the orders in which all the tiles may come, with half a turn for each but the last.
A player who acts on ease alone does best with less patience than the estimator."""
_RELUCTANCE: Final = 1.2
"""A claim costs a draw, so it must multiply the ease by more than this."""
_CAUTION: Final = 0.004
"""The share of its ease that the player gives to keep back a tile of the usual danger."""
_BASE_SWING: Final = 37
"""The base payments of a win, and the loss that it spares us."""
_SHARES: Final = {
    Finish.ANY: 1.0,
    Finish.DRAWN: 0.25,
    Finish.WAIT: 0.4,
    Finish.DRAWN_WAIT: 0.1,
    Finish.PLAIN_DISCARD: 0.45,
    Finish.DISCARD: 0.75,
}
"""Of all last tiles, about how many are of each kind."""
_DEAD: Final = 1e-9

_SETS: Final = {meld: number for number, (meld, _) in enumerate(SETS.values())}
_SET_TILES: Final = np.array([np.bincount(meld.tiles, minlength=KINDS) for meld in _SETS])
_COPIES: Final = np.arange(4)[:, None]
_MELDS_WITH: Final = [[meld for meld in _SETS if tile in meld.tiles] for tile in range(KINDS)]


class Progress(NamedTuple):
    """The hand at some point of a rollout."""

    counts: Counts
    melds: tuple[Meld, ...]
    claimed: Counts
    """The tiles of the melds that were made in the rollout."""
    worth: _Floats
    """By row, what it pays. That is nothing once it does not fit the melds."""


class Pursuit:
    """The goals of a hand that has just moved, and the moves that follow them best."""

    def __init__(
        self, hand: HandAfter, supply: Supply, profile: Profile, dangers: Sequence[float]
    ) -> None:
        """``dangers`` has each tile's, with 1 for the usual."""
        rates = Rates(supply)
        self._per_copy = np.array(rates.drawn) / np.maximum(supply.unseen, 1)
        self._log_claims = np.array([_log_claim(meld, rates) for meld in _SETS], np.float32)
        self._boldness = 1 - _CAUTION * np.array(dangers)
        rows = [*_rows(hand, profile)] or [(0, (), 0.0)]
        wants = np.array([_by_tile(target) > _COPIES for target, _, _ in rows], np.float32)
        self._wants = wants.reshape(len(rows), -1)
        self._claims = np.zeros((len(rows), len(_SETS)), np.float32)
        for row, (_, sets, _) in enumerate(rows):
            for meld in sets:
                self._claims[row, _SETS[meld]] += 1
        worth = np.array([worth for _, _, worth in rows], np.float32)
        start = Progress(hand.counts, hand.melds, 0, worth)
        best = np.argsort(-self._ease(start, supply.unseen))[:_MOST_ROWS]
        self._wants, self._claims = self._wants[best], self._claims[best]
        self.start = start._replace(worth=worth[best])

    def draw(self, now: Progress, tile: Tile, unseen: Sequence[int]) -> tuple[Progress, Tile]:
        """The hand after the draw and a discard, and that discard."""
        _, after, discard = self._discard(now._replace(counts=now.counts + ONE[tile]), unseen)
        return after, discard

    def claim(
        self, now: Progress, tile: Tile, from_left: bool, unseen: Sequence[int]
    ) -> tuple[Progress, Tile] | None:
        """The same for the best claim of a tile, or None for a pass."""
        options = [self._discard(each, unseen) for each in self._melded(now, tile, from_left)]
        if not options:
            return None
        ease, after, discard = max(options, key=lambda option: option[0])
        return (after, discard) if ease > _RELUCTANCE * self._ease(now, unseen).sum() else None

    def _melded(self, now: Progress, tile: Tile, from_left: bool) -> Iterator[Progress]:
        counts = now.counts + ONE[tile]
        for meld in _MELDS_WITH[tile]:
            allowed = from_left or meld.kind is MeldKind.PUNG
            if allowed and all(count_of(counts, t) >= meld.tiles.count(t) for t in meld.tiles):
                made = now.melds[len(self.start.melds) :].count(meld)
                worth = now.worth * (self._claims[:, _SETS[meld]] > made)
                if worth.any():
                    tiles = pack_counts(meld.tiles)
                    yield Progress(counts - tiles, (*now.melds, meld), now.claimed + tiles, worth)

    def _discard(self, now: Progress, unseen: Sequence[int]) -> tuple[float, Progress, Tile]:
        """The ease that the best discard keeps, the hand after it, and the tile."""
        ease = self._ease(now, unseen)
        spared = (ease.sum() - ease @ self._wants).reshape(4, KINDS)
        held, tiles = _by_tile(now.counts + now.claimed), kinds_in(now.counts)
        kept = spared[held[tiles] - 1, tiles] * self._boldness[tiles]
        discard = tiles[kept.argmax()]
        return kept.max(), now._replace(counts=now.counts - ONE[discard]), discard

    def _ease(self, now: Progress, unseen: Sequence[int]) -> _Floats:
        held = _by_tile(now.counts + now.claimed)
        beyond = _COPIES - held  # 0 for the next copy of a tile, and negative for those held
        lacks, nth = beyond >= 0, np.maximum(beyond, 0)
        rates = np.maximum(self._per_copy * (unseen - nth) / (nth + 1), _DEAD)
        distance = self._wants @ lacks.ravel().astype(np.float32)
        log_draws = self._wants @ (np.log(rates) * lacks).ravel().astype(np.float32)
        log_claims = self._claims @ (self._log_claims * (held < _SET_TILES).any(axis=1))
        # The last tile may come from anyone, so a claim is of no help to it.
        log_claims *= 1 - 1 / np.maximum(distance, 1)
        ease: _Floats = now.worth * _ORDERS[distance.astype(int)] * np.exp(log_draws + log_claims)
        return ease


def _rows(hand: HandAfter, profile: Profile) -> Iterator[tuple[Counts, tuple[Meld, ...], float]]:
    """Each row's concealed tiles, the sets that it may claim, and what it pays."""
    for goal in hand.goals:
        ways = ways_to_win(goal.points, goal.drawn, goal.pair != NO_PAIR, hand.exposed, profile)
        for claims in {way.claims for way in ways}:
            pays = [
                _SHARES[way.finish] * (_BASE_SWING + way.value.gain())
                for way in ways
                if way.claims == claims
            ]
            yield hand.counts - goal.surplus + goal.needs, goal.sets * claims, sum(pays)


def _log_claim(meld: Meld, rates: Rates) -> float:
    """How much sooner a set is completed for being claimable."""
    claimed = rates.from_left if meld.kind is MeldKind.CHOW else rates.discarded
    by_claim, by_draw = [sum(each[tile] for tile in meld.tiles) for each in (claimed, rates.drawn)]
    return float(np.log1p(by_claim / (by_draw or 1)))


def _by_tile(counts: Counts) -> NDArray[np.int_]:
    """The octal digits, lowest first."""
    digits = np.frombuffer(f"{counts:0{KINDS}o}".encode(), np.uint8)
    return (digits[::-1] - ord("0")).astype(np.int_)
