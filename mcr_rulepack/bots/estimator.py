"""The strong bot: it estimates how the hand ends after each candidate move. See docs/bots.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Final, NamedTuple

from mahjong_core.counts import kinds_in
from mahjong_core.method import Estimate, Timeline
from mahjong_core.tiles import KINDS, Tile
from mcr_rulepack.analysis import Goal
from mcr_rulepack.bots.advice import TAKE_WIN, Advice
from mcr_rulepack.bots.features import Observation, WinFeatures
from mcr_rulepack.bots.forecast import Forecast, Forecaster
from mcr_rulepack.bots.melding import HandAfter, Search
from mcr_rulepack.bots.outlook import Outlook
from mcr_rulepack.bots.race import Race, Supply
from mcr_rulepack.bots.stakes import WinValue
from mcr_rulepack.bots.tables import Tables, packaged_tables
from mcr_rulepack.bots.winning import Branches
from mcr_rulepack.errors import McrError
from mcr_rulepack.play import HIDDEN, WIN, Act, Move, SeatView

MAX_TRIALS: Final = 20_000
_TURNS: Final = 13
"""How far a trial looks ahead. Few hands last longer than that."""
_NOTICEABLE: Final = 0.1
"""The least difference of points that the reasons show."""
_FIGURES: Final = ("points", "rank", "win", "win_points", "deal_in", "draw", "other_win")
"""The weightiest first, as a narrow screen cuts off the last. A draw pays nothing in MCR."""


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


@dataclass(frozen=True, slots=True)
class Estimator:
    """A bot. More ``trials`` give steadier figures, and more ``steps`` find more goals."""

    tables: Tables | None = None
    """By default, those that come with the package."""
    trials: int = 600
    steps: int = 700

    def __post_init__(self) -> None:
        if not 1 <= self.trials <= MAX_TRIALS:
            raise McrError("bad_trials", f"trials number 1 to {MAX_TRIALS:,}, not {self.trials}")

    def __call__(self, view: SeatView, seed: int) -> Advice:
        moves = view.legal_moves()
        if WIN in moves:
            return TAKE_WIN
        if len(moves) == 1:
            return Advice(moves[0], ("There is no other move.",))
        candidates = [each.candidate for each in weigh(self, view, seed)]
        estimates = tuple((each.label, figures(each.estimate)) for each in candidates)
        return Advice(candidates[0].move, tuple(reasons(candidates)), estimates)

    def candidates(self, view: SeatView, seed: int) -> list[Candidate]:
        """Every move, best first: a win, then by rank in a game or points in a single hand.

        This takes longer than play does, since it searches as hard for bad moves as for good.
        """
        return [each.candidate for each in weigh(self, view, seed, thorough=True)]


class Weighed(NamedTuple):
    candidate: Candidate
    features: WinFeatures | None
    """What its chance of winning was corrected by; None for a win."""


def weigh(bot: Estimator, view: SeatView, seed: int, thorough: bool = False) -> list[Weighed]:
    """Every move, best first."""
    moves = view.legal_moves()
    if not moves:
        raise McrError("nothing_to_decide", "this seat has no move to make")
    decision, search = _Decision(bot, view, seed), Search(view, bot.steps)
    weighed = [Weighed(decision.win(), None)] if WIN in moves else []
    for hand in search.hands_after(moves, thorough):
        for discard, forecast in decision.forecasts(hand):
            goal = hand.goal_without(discard)
            if thorough and goal is None and discard != HIDDEN:
                alone = search.after_discard(hand, discard)
                [(_, forecast)] = decision.forecasts(alone)
                goal = alone.goal_without(HIDDEN)
            move = hand.move or Move(Act.DISCARD, discard)
            shown = move.tile if move.act is Act.ADDED_KONG else discard
            estimate = decision.estimate(shown, hand.ahead, forecast)
            weighed.append(Weighed(Candidate(move, discard, estimate, goal), forecast.features))
    order = Estimate.by_rank if plays_for_rank(view) else Estimate.by_points

    def merit(each: Weighed) -> tuple[bool, tuple[float, float], int]:
        move, discard, estimate, _ = each.candidate
        return move != WIN, order(estimate), -discard

    return sorted(weighed, key=merit)


class _Decision:
    """What all the candidates of one decision share: the opponents' threats, and the trials."""

    def __init__(self, bot: Estimator, view: SeatView, seed: int) -> None:
        self._view = view
        self._tables = tables = bot.tables or packaged_tables()
        self._seen = seen = Observation(view)
        self._outlook = outlook = Outlook(view, seen, tables)
        self._timeline = Timeline(seed, bot.trials, min(_TURNS, outlook.plays(0) // 4 + 2))
        supply = _supply(self._timeline, seen, tables)
        self._race = cache(lambda ahead: Race(supply, ahead, outlook.plays(ahead)))
        self._survival = cache(outlook.survival)

    def win(self) -> Candidate:
        view = self._view
        points, rank = self._outlook.stakes.win(WinValue(view.points(), view.in_play == HIDDEN))
        return Candidate(WIN, HIDDEN, Estimate(1, points, 0, 0, 0, 0, points, rank))

    def forecasts(self, hand: HandAfter) -> Iterator[tuple[Tile, Forecast]]:
        """For each discard, or for ``HIDDEN`` if none is due."""
        survival = self._survival(hand.ahead)
        by_turn = [
            survival[min(max(4 * turn + hand.ahead - 1, 0), len(survival) - 1)]
            for turn in range(self._timeline.turns)
        ]
        branches = Branches(self._view, hand, self._race(hand.ahead))
        forecaster = Forecaster(hand, self._timeline, by_turn, self._seen.discards // 4)
        for discard in kinds_in(hand.counts) if hand.must_discard else [HIDDEN]:
            yield discard, forecaster.after(discard, branches.kept_by(discard))

    def estimate(self, shown: Tile, ahead: int, forecast: Forecast) -> Estimate:
        """``shown`` is the tile that the move offers to the others, if any."""
        outlook, survival = self._outlook, self._survival(ahead)
        wall_is_empty = len(survival) == 1
        chance = 0 if wall_is_empty else self._tables.correction.chance(forecast.features)
        return Estimate.combine(
            deal_ins=() if shown == HIDDEN else outlook.deal_ins(shown),
            wins=[(chance * share, outlook.stakes.win(value)) for value, share in forecast.values],
            draw_share=survival[-1],
            draw=outlook.stakes.draw,
            other_win=outlook.other_win,
        )


def _supply(timeline: Timeline, seen: Observation, tables: Tables) -> Supply:
    """Each unseen copy comes as often as the trees expect it in the wall, or among discards."""
    features = [seen.supply(tile) for tile in range(KINDS)]
    draws = [each.unseen * tables.wall.chance(each) for each in features]
    discards = [each.unseen * tables.discards.chance(each) for each in features]
    return Supply(timeline, seen.unseen, draws, discards)


def plays_for_rank(view: SeatView) -> bool:
    """A game is played for the final rank, and a single hand for its points."""
    return view.hands > 1


def figures(estimate: Estimate) -> dict[str, float]:
    return {name: getattr(estimate, name) for name in _FIGURES}


def reasons(
    candidates: list[Candidate], name: Callable[[Candidate], str] = attrgetter("label")
) -> Iterator[str]:
    """Why the first of these is best, in a few sentences. ``name`` words a candidate."""
    best = candidates[0]
    if best.move == WIN:
        yield from TAKE_WIN.reasons
        return

    def with_worth(each: Candidate) -> str:
        return f"{name(each)} ({each.estimate.points:+.1f} points, rank {each.estimate.rank:.2f})"

    yield (
        f"Best is {with_worth(best)}, with {best.estimate.win:.0%} to win"
        f" and {best.estimate.deal_in:.1%} to deal in."
    )
    if goal := best.goal:
        tiles = "1 tile" if goal.distance == 1 else f"{goal.distance} tiles"
        yield f"The likeliest goal has {goal.fan.english}, and is {tiles} away."
    for other in candidates[1:2]:
        yield f"Next is {with_worth(other)}."
    richest = max(candidates, key=lambda each: each.estimate.points)
    if richest.estimate.points > best.estimate.points + _NOTICEABLE:
        yield f"The most points go with {with_worth(richest)}, but a game is played for rank."
