"""A move's chance of winning: what the trials say, and the features that correct them.

Trials flatter a hand that keeps many goals open, since each trial picks its goal knowing every tile
to come. They slight a hand whose goals lie beyond the search. The `correction` table learns both
from self-play, as a weight for each of the `WinFeatures`.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Final, NamedTuple

from mahjong_core.counts import thrice, twice
from mahjong_core.method import NEVER, Moments, Timeline, share_out
from mahjong_core.method.logistic import log_odds
from mahjong_core.shanten.forms import regular_shanten
from mahjong_core.tiles import Tile
from mcr_rulepack.bots.features import WinFeatures
from mcr_rulepack.bots.finishes import BARE_WIN
from mcr_rulepack.bots.melding import HandAfter
from mcr_rulepack.bots.spread import spread_of
from mcr_rulepack.bots.stakes import WinValue
from mcr_rulepack.bots.winning import Branch, Style, Wins

_SLIGHT: Final = 0.0005
"""The chance that is left to a hand which wins no trial: luck, or a goal beyond the search."""


class Forecast(NamedTuple):
    features: WinFeatures
    values: list[tuple[WinValue, float]]
    """What a win would be worth, each with its share of the wins."""


class Forecaster(NamedTuple):
    """Reads the trials of one hand."""

    hand: HandAfter
    timeline: Timeline
    survival: Sequence[float]
    """By turn, the chance that no opponent has won by then."""
    turn: int
    danger: Callable[[Tile], float]
    """The chance that a tile would deal in now."""

    def after(self, discard: Tile, branches: Sequence[Branch]) -> Forecast:
        """A trial takes the first win that it is offered, and the dearest of several at once."""
        hand, timeline, survival, turn, danger = self
        by_value: Wins = defaultdict(Moments)
        by_style = dict.fromkeys(Style, NEVER)
        for branch in branches:
            by_style[branch.style] |= branch.won
            for value, moments in branch.wins.items():
                by_value[value] |= moments
        first = timeline.first(reduce(or_, by_style.values()))
        won = first.bit_count() or 1
        dearest_first = sorted(by_value.items(), key=lambda win: win[0].gain(), reverse=True)
        values = [(value, trials / won) for value, trials in share_out(first, dearest_first)]
        shares = {style: trials / won for style, trials in share_out(first, by_style.items())}

        chance = timeline.chance(first, survival)
        odds = log_odds(_SLIGHT + (1 - 2 * _SLIGHT) * chance)
        counts = hand.without(discard)
        spread = spread_of(branches, danger)
        features = WinFeatures(
            odds=odds,
            favourite=max(0, odds + 1),
            soon=chance * timeline.trials / won,
            waiting=shares.get(Style.WAITING, 0),
            small_fans=shares.get(Style.SMALL_FANS, 0),
            seven_pairs=shares.get(Style.SEVEN_PAIRS, 0),
            knitted=shares.get(Style.KNITTED, 0),
            detour=not hand.keeps_nearest(discard),
            distance=spread.distance,
            contested=spread.contested,
            danger_ahead=spread.danger_ahead,
            shanten=min(regular_shanten(counts), 4),
            pairs=(twice(counts) & ~thrice(counts)).bit_count(),
            concealed=not hand.exposed,
            melds=len(hand.melds),
            no_discard=not hand.must_discard,
            turn=turn,
            calm=survival[min(3, len(survival) - 1)],
        )
        return Forecast(features, values or [(BARE_WIN, 1)])
