"""What is known of the hand after a move: the features from which its chance of winning is told.

Trials flatter a hand that keeps many goals open, since each trial picks its goal knowing every tile
to come. Ease flatters one whose goals overlap. Both slight a hand whose goals lie beyond the
search. The `correction` table learns how to weigh them, from rollouts.
"""

from collections.abc import Callable, Sequence
from math import log, sqrt
from operator import mul
from typing import Final, NamedTuple

from mahjong_core.counts import ONE, Counts, count_of, kinds, kinds_in, pack_counts, thrice, twice
from mahjong_core.melds import MeldKind
from mahjong_core.method import Prospect
from mahjong_core.method.logistic import log_odds
from mahjong_core.tiles import DRAGONS, FIRST_WIND, KINDS, Tile
from mcr_rulepack.bots.finishes import BARE_WIN
from mcr_rulepack.bots.melding import HandAfter
from mcr_rulepack.bots.race import Race
from mcr_rulepack.bots.spread import spread_of
from mcr_rulepack.bots.stakes import Stakes
from mcr_rulepack.bots.win_features import WinFeatures
from mcr_rulepack.bots.winning import Branches, Style
from mcr_rulepack.play import SeatView

_SLIGHT: Final = 0.002
"""Fewer wins than this are too few for the trials to measure."""
_LEAST_EASE: Final = 1e-6
_SAFE: Final = 1e-6
_TILT: Final = 2.5
"""Each tile of distance counts so many times more in `far_ease`, and less in `near_ease`."""

_NEIGHBOURS: Final[list[Counts]] = [
    pack_counts([t for t in range(FIRST_WIND) if t // 9 == tile // 9 and 0 < abs(t - tile) < 3])
    for tile in range(KINDS)
]
"""The tiles that could share a chow with each."""


class Forecast(NamedTuple):
    features: WinFeatures
    win: Prospect
    """What a win would be worth."""


class Forecaster:
    """Weighs the goals of one hand, and reads them for each of its discards."""

    def __init__(
        self,
        view: SeatView,
        hand: HandAfter,
        race: Race,
        stakes: Stakes,
        survival: Sequence[float],
        danger: Callable[[Tile], float],
        turn: int,
    ) -> None:
        """``survival`` is as `Outlook` gives it, and ``danger`` a tile's chance of dealing in."""
        self._hand = hand
        self._race = race
        self._danger = danger
        self._turn = turn
        self._branches = Branches(view, hand, race, stakes)
        self._bare_win = stakes.win(BARE_WIN)
        self._survival = survival
        self._calm = [
            survival[min(max(4 * turns + hand.ahead - 1, 0), len(survival) - 1)]
            for turns in range(race.timeline.turns)
        ]
        held = kinds_in(hand.counts)
        self._usual_danger = sum(map(danger, held)) / len(held) + _SAFE
        self._valued = [*DRAGONS, FIRST_WIND + view.seat, FIRST_WIND + view.prevalent]

    def after(self, discard: Tile) -> Forecast:
        """``HIDDEN`` stands for no discard."""
        hand, timeline, survival = self._hand, self._race.timeline, self._survival
        spread = spread_of(self._branches.kept_by(discard))
        _, ease, _, _, by_distance, by_style, spared, needed = spread
        win = spread.win if ease else self._bare_win

        first = timeline.first(spread.won)  # a trial takes the first win that it is offered
        chance = timeline.chance(first, self._calm)

        def log_ease(tilt: float) -> float:
            tilted = sum([share * tilt ** (far - 1) for far, share in enumerate(by_distance)])
            return log(ease * tilted + _LEAST_EASE * tilt**4)

        counts, unseen = hand.without(discard), self._race.unseen
        held, pairs = kinds(counts), twice(counts) & ~thrice(counts)
        paired = kinds_in(pairs)
        neighbours = {tile: (held & _NEIGHBOURS[tile]).bit_count() for tile in kinds_in(held)}
        spare = spared.items()
        danger_ahead = sum([share * self._danger(tile) for tile, share in spare])
        features = WinFeatures(
            odds=log_odds(_SLIGHT + (1 - 2 * _SLIGHT) * chance),
            soon=chance * timeline.trials / (first.bit_count() or 1),
            ease=log_ease(1),
            near_ease=log_ease(1 / _TILT),
            far_ease=log_ease(_TILT),
            kept=log((ease + _LEAST_EASE) / (self._branches.ease + _LEAST_EASE)),
            value=log(win.points / self._bare_win.points),
            self_drawn=spread.self_drawn,
            distance=sum([far * share for far, share in enumerate(by_distance)]),
            nearest=next(far for far, share in enumerate(by_distance) if share),
            waiting=by_distance[1],
            two_away=by_distance[2],
            three_away=by_distance[3],
            enough=by_style[Style.ENOUGH],
            small_fans=by_style[Style.SMALL_FANS],
            chicken=by_style[Style.CHICKEN],
            seven_pairs=by_style[Style.SEVEN_PAIRS],
            knitted=by_style[Style.KNITTED],
            focus=sum(map(mul, needed, needed)),
            breadth=sum(map(sqrt, map(mul, needed, self._race.rates.drawn))),
            last_copies=sum([share for tile, share in enumerate(needed) if unseen[tile] == 1]),
            contested=sum([share * (1 - share) for _, share in spare]),
            idle=sum([share**4 for _, share in spare]),
            danger_ahead=danger_ahead,
            spare_danger=danger_ahead / self._usual_danger,
            spare_neighbours=sum([share * neighbours.get(tile, 0) for tile, share in spare]),
            spare_pairs=sum([share for tile, share in spare if pairs & ONE[tile]]),
            spare_copies=sum([share * unseen[tile] for tile, share in spare]),
            spare_honors=sum([share for tile, share in spare if tile >= FIRST_WIND]),
            spare_valued=sum([spared.get(tile, 0) * unseen[tile] for tile in self._valued]),
            neighbours=sum(neighbours.values()),
            pairs=len(paired),
            pair_copies=sum([unseen[tile] for tile in paired]),
            valued_pairs=sum([unseen[tile] for tile in self._valued if tile in paired]),
            honors=sum([count_of(counts, tile) for tile in neighbours if tile >= FIRST_WIND]),
            concealed=not hand.exposed,
            melds=len(hand.melds),
            pungs=sum([meld.kind is not MeldKind.CHOW for meld in hand.melds]),
            no_discard=not hand.must_discard,
            ahead=hand.ahead,
            turn=self._turn,
            calm=survival[min(8, len(survival) - 1)],
            long_calm=survival[min(24, len(survival) - 1)],
            length=log(sum(survival)),
        )
        return Forecast(features, win)
