"""A move's chance of winning: what the trials say, and the features that correct them.

Trials flatter a hand that keeps many goals open, since each trial picks its goal knowing every tile
to come. They slight a hand whose goals lie beyond the search. The `correction` table learns both
from self-play, as a weight for each of the `WinFeatures`.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import log
from typing import Final, NamedTuple

from mahjong_core.counts import (
    HONOR_COUNTS,
    Counts,
    kinds,
    pack_counts,
    thrice,
    twice,
)
from mahjong_core.method import NEVER, Moments, Timeline, share_out
from mahjong_core.method.logistic import log_odds
from mahjong_core.shanten.forms import regular_shanten
from mahjong_core.tiles import FIRST_WIND, Tile
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.bots.finishes import BARE_WIN
from mcr_rulepack.bots.melding import HandAfter
from mcr_rulepack.bots.stakes import WinValue
from mcr_rulepack.bots.winning import Branch, Style, Wins, either
from mcr_rulepack.play import HIDDEN

_SLIGHT: Final = 0.001
"""The chance that is left to a hand which wins no trial."""
_SMALL: Final = 0.01
"""Added to both sides of a ratio of chances, so that a few trials cannot swing it."""
_FARTHEST: Final = 6

_FROM_RANK: Final = [
    pack_counts([tile for tile in range(FIRST_WIND) if tile % 9 >= steps]) for steps in range(3)
]
"""The suit tiles that have at least 0, 1 and 2 ranks below them."""


class Forecast(NamedTuple):
    features: WinFeatures
    values: list[tuple[WinValue, float]]
    """What a win would be worth, each with its share of the wins."""


class Forecaster:
    """Reads the trials of one hand. ``survival`` is by turn: that no opponent has won by then."""

    def __init__(
        self, hand: HandAfter, timeline: Timeline, survival: Sequence[float], turn: int
    ) -> None:
        self._hand = hand
        self._timeline = timeline
        self._survival = survival
        self._turn = turn
        self._nearest = min([goal.distance for goal in hand.goals], default=_FARTHEST)

    def after(self, discard: Tile, branches: Sequence[Branch]) -> Forecast:
        """A trial takes the first win that it is offered, and the dearest of several at once."""
        hand, timeline = self._hand, self._timeline
        wins: Wins = defaultdict(Moments)
        by_style = [NEVER] * len(Style)
        for branch in branches:
            by_style[branch.style] |= branch.moments
            for value, moments in branch.wins.items():
                wins[value] |= moments
        first = timeline.first(either(by_style))
        won = first.bit_count() or 1
        dearest_first = sorted(wins.items(), key=lambda win: win[0].gain(), reverse=True)
        values = [(value, trials / won) for value, trials in share_out(first, dearest_first)]
        styles = zip(Style, by_style, strict=True)
        shares = {style: trials / won for style, trials in share_out(first, styles)}

        chance = timeline.chance(first, self._survival)
        odds = log_odds(_SLIGHT + (1 - 2 * _SLIGHT) * chance)
        distance = min([branch.distance for branch in branches], default=_FARTHEST)
        direct = self._chance([branch for branch in branches if branch.distance == distance])
        counts = hand.without(discard)
        let_go, committed = _commit([discard], branches)
        twice_committed = _commit(let_go, committed)[1]
        one_spare, two_spare = self._chance(committed), self._chance(twice_committed)
        pairs, lone = twice(counts) & ~thrice(counts), _lone(counts)
        features = WinFeatures(
            odds=odds,
            long_shot=min(0, odds + 3),
            favourite=max(0, odds + 1),
            direct=_ratio(direct, chance),
            one_spare=_ratio(one_spare, chance),
            two_spare=_ratio(two_spare, one_spare),
            goals=log(1 + sum([branch.goals for branch in branches])),
            soon=chance * timeline.trials / won,
            self_drawn=sum([share for value, share in values if value.self_draw == 1]),
            waiting=shares.get(Style.WAITING, 0),
            small_fans=shares.get(Style.SMALL_FANS, 0),
            all_types=shares.get(Style.ALL_TYPES, 0),
            flush=shares.get(Style.FLUSH, 0),
            pungs=shares.get(Style.PUNGS, 0),
            seven_pairs=shares.get(Style.SEVEN_PAIRS, 0),
            knitted=shares.get(Style.KNITTED, 0),
            distance=min(distance, _FARTHEST),
            ready=distance == 1,
            detour=min(distance - self._nearest, 1),
            shanten=min(regular_shanten(counts), 4),
            no_pair=not twice(counts),
            pairs=min(pairs.bit_count(), 4),
            honor_pairs=(pairs & HONOR_COUNTS).bit_count(),
            lone_honors=(lone & HONOR_COUNTS).bit_count(),
            lone_suit_tiles=(lone & ~HONOR_COUNTS).bit_count(),
            concealed=not hand.exposed,
            melds=len(hand.melds),
            no_discard=not hand.must_discard,
            ahead=hand.ahead,
            turn=self._turn,
            calm=self._survival[min(3, len(self._survival) - 1)],
        )
        return Forecast(features, values or [(BARE_WIN, 1)])

    def _chance(self, branches: Sequence[Branch]) -> float:
        first = self._timeline.first(either([branch.moments for branch in branches]))
        return self._timeline.chance(first, self._survival)


def _commit(let_go: list[Tile], branches: Sequence[Branch]) -> tuple[list[Tile], list[Branch]]:
    """Name the next discard now, without hindsight: the one whose goals are most often won.

    Returns the tiles then let go, and the branches that can spare them or are won before that.
    """
    sooner, later = [], []
    sparing: defaultdict[Tile, Moments] = defaultdict(Moments)
    for branch in branches:
        rest = branch.surplus.copy()
        for tile in let_go:
            if tile in rest:
                rest.remove(tile)
        if rest:
            later.append((branch, rest))
            for tile in rest:
                sparing[tile] |= branch.moments
        else:
            sooner.append(branch)
    best = max(sparing, key=lambda tile: sparing[tile].bit_count(), default=HIDDEN)
    return [*let_go, best], sooner + [branch for branch, rest in later if best in rest]


def _ratio(part: float, whole: float) -> float:
    return log((part + _SMALL) / (whole + _SMALL))


def _lone(counts: Counts) -> Counts:
    """The tiles that have no copy, and no other tile within two ranks."""
    held, company = kinds(counts), twice(counts)
    for steps in (1, 2):
        company |= (held << 3 * steps) & _FROM_RANK[steps]
        company |= (held & _FROM_RANK[steps]) >> 3 * steps
    return held & ~company
