"""One decision of the estimator: each candidate move, and how the hand would end after it."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import Final, NamedTuple

from mahjong_core.method import Estimate, Timeline
from mahjong_core.tiles import Tile
from mcr_rulepack.analysis import Goal
from mcr_rulepack.bots.features import Observation
from mcr_rulepack.bots.forecast import Forecast, Forecaster
from mcr_rulepack.bots.hidden import HiddenTiles
from mcr_rulepack.bots.melding import HandAfter, Search
from mcr_rulepack.bots.outlook import Outlook
from mcr_rulepack.bots.race import Race, Trials
from mcr_rulepack.bots.stakes import WinValue
from mcr_rulepack.bots.supply import Supply
from mcr_rulepack.bots.tables import Tables
from mcr_rulepack.bots.win_features import WinFeatures
from mcr_rulepack.play import HIDDEN, WIN, Act, Move, SeatView

_TURNS: Final = 13
"""How far a trial looks ahead. Few hands last longer than that."""


class Care(Enum):
    """How much work goes into the moves that are probably bad."""

    PLAY = auto()
    """Only enough to reject them."""
    HINT = auto()
    """A short search more, for a goal and fairer figures. The best move is as in play."""
    STUDY = auto()
    """As much as goes into a good move."""


class Candidate(NamedTuple):
    """A move, with the discard that would follow a chow or pung."""

    move: Move
    discard: Tile
    """The tile let go, whether by the move or after it; ``HIDDEN`` for a pass or a kong."""
    estimate: Estimate
    goal: Goal | None = None
    """The likeliest that the move keeps."""

    @property
    def label(self) -> str:
        if self.move.act in (Act.CHOW, Act.PUNG):
            return f"{self.move}, {Move(Act.DISCARD, self.discard)}"
        return str(self.move)


class Weighed(NamedTuple):
    candidate: Candidate
    features: WinFeatures | None
    """What its chance of winning was corrected by; None for a win."""


class Weigher:
    """What all the candidates of one decision share: the opponents' threats, and the trials."""

    def __init__(self, view: SeatView, seed: int, tables: Tables, trials: int, steps: int) -> None:
        self._view = view
        self._tables = tables
        self._search = Search(view, steps)
        self._seen = seen = Observation(view)
        hidden = HiddenTiles(seen, tables)
        self._outlook = outlook = Outlook(view, seen, hidden, tables)
        timeline = Timeline(seed, trials, min(_TURNS, outlook.plays(0) // 4 + 2))
        shared = Trials(timeline, Supply.read(seen.unseen, hidden, tables.reader))
        self._race = cache(lambda ahead: Race(shared, ahead, outlook.plays(ahead)))
        self._survival = cache(outlook.survival)
        self._deal_ins = cache(outlook.deal_ins)
        self._danger = cache(lambda tile: sum([chance for chance, _ in self._deal_ins(tile)]))

    def weigh(self, care: Care) -> list[Weighed]:
        """Every move, best first."""
        moves = self._view.legal_moves()
        weighed = []
        for hand in self._search.hands_after(moves):
            options = [
                self._weighed(hand, discard, forecast, hand.goal_without(discard))
                for discard, forecast in self._forecasts(hand)
            ]
            if care is not Care.PLAY:
                best = min(options, key=self._merit)
                options = [self._second_look(hand, each, best, care) for each in options]
            weighed += options
        wins = [Weighed(self._win(), None)] if WIN in moves else []
        return wins + sorted(weighed, key=self._merit)

    def _merit(self, weighed: Weighed) -> tuple[tuple[float, float], int]:
        """A sort key, best first."""
        _, discard, estimate, _ = weighed.candidate
        return estimate.by_rank() if plays_for_rank(self._view) else estimate.by_points(), -discard

    def _second_look(self, hand: HandAfter, first: Weighed, best: Weighed, care: Care) -> Weighed:
        """The shared search slights a discard that gives up the nearest goals, so search again.

        This mends the figures of a bad move. It never changes which of the hand's discards is best.
        """
        discard = first.candidate.discard
        if first is best or hand.keeps_nearest(discard):
            return first
        alone = self._search.after_discard(hand, discard, thorough=care is Care.STUDY)
        [(_, forecast)] = self._forecasts(alone)
        second = self._weighed(hand, discard, forecast, alone.goal_without(HIDDEN))
        if self._merit(second) > self._merit(best):
            return second
        return first._replace(candidate=first.candidate._replace(goal=second.candidate.goal))

    def _win(self) -> Candidate:
        view = self._view
        points, rank = self._outlook.stakes.win(WinValue(view.points(), view.in_play == HIDDEN))
        return Candidate(WIN, HIDDEN, Estimate(1, points, 0, 0, 0, 0, points, rank))

    def _forecasts(self, hand: HandAfter) -> Iterator[tuple[Tile, Forecast]]:
        """For each discard, or for ``HIDDEN`` if none is due."""
        race, survival = self._race(hand.ahead), self._survival(hand.ahead)
        stakes, turn = self._outlook.stakes, self._seen.discards // 4
        forecaster = Forecaster(self._view, hand, race, stakes, survival, self._danger, turn)
        for discard in hand.discards:
            yield discard, forecaster.after(discard)

    def _weighed(
        self, hand: HandAfter, discard: Tile, forecast: Forecast, goal: Goal | None
    ) -> Weighed:
        outlook, survival = self._outlook, self._survival(hand.ahead)
        move = hand.move or Move(Act.DISCARD, discard)
        shown = move.tile if move.act is Act.ADDED_KONG else discard
        wall_is_empty = len(survival) == 1
        chance = 0 if wall_is_empty else self._tables.correction.chance(forecast.features)
        estimate = Estimate.combine(
            deal_ins=() if shown == HIDDEN else self._deal_ins(shown),
            wins=[(chance, forecast.win)],
            draw_share=survival[-1],
            draw=outlook.stakes.draw,
            other_win=outlook.other_win,
        )
        return Weighed(Candidate(move, discard, estimate, goal), forecast.features)


def plays_for_rank(view: SeatView) -> bool:
    """A game is played for the final rank, and a single hand for its points."""
    return view.hands > 1
