"""From a hand's goals to the trials that each discard wins, and by which kinds of goal."""

from collections import defaultdict
from enum import IntEnum
from functools import cache, partial, reduce
from operator import or_
from typing import Final, NamedTuple, TypeAlias

from mahjong_core.counts import ONE, Counts, count_of, kinds_in, size, tiles_in, twice
from mahjong_core.method import NEVER, Moments
from mahjong_core.tiles import Tile
from mcr_rulepack.analysis import Goal
from mcr_rulepack.analysis.appraisal import NO_PAIR, last_copies
from mcr_rulepack.analysis.plans import NO_KNIT
from mcr_rulepack.bots.finishes import as_last_tile, ways_to_win
from mcr_rulepack.bots.melding import HandAfter
from mcr_rulepack.bots.race import Race, won, won_on
from mcr_rulepack.bots.stakes import WinValue
from mcr_rulepack.context import Context
from mcr_rulepack.play import HIDDEN, SeatView
from mcr_rulepack.scoring import MINIMUM, Fan, qualifying_points, winning_tiles

# A trial picks its goal knowing every tile to come, but a player must let some goals go first.
# So a goal is pursued in only a share of the trials, which shrinks by these factors. They are a
# first guess: the fitted correction says how far each kind of win is really to be believed.
_PER_DETOUR: Final = 0.7
_PER_PAIR: Final = 0.6

Wins: TypeAlias = defaultdict[WinValue, Moments]


class Style(IntEnum):
    """Kinds of goal that trials misjudge in different ways."""

    WAITING = 0
    """The hand wins as it stands."""
    SETS = 1
    """They are worth the minimum, or nearly."""
    SMALL_FANS = 2
    """The sets fall well short, and rest on a concealed hand or a lucky finish."""
    SEVEN_PAIRS = 3
    KNITTED = 4
    """Or Thirteen Orphans."""


class Branch(NamedTuple):
    """Goals of one style that let go of the same tiles, and when one of them is won."""

    style: Style
    surplus: list[Tile]
    """The kinds of tile that are still to go, after the discard."""
    distance: int
    wins: Wins
    won: Moments
    """Whatever the value."""
    weight: int
    """How many moments those are."""


class Branches:
    """The trials that one hand wins, run once for all its discards."""

    def __init__(self, view: SeatView, hand: HandAfter, race: Race) -> None:
        self._view = view
        self._hand = hand
        self._race = race
        self._unseen = view.unseen()
        self._by_discard: defaultdict[Tile, list[Branch]] = defaultdict(list)
        for (surplus, style), wins in self._goals_won().items():
            if not (ever := reduce(or_, wins.values(), NEVER)):
                continue
            distance, weight = size(surplus) + (not hand.must_discard), ever.bit_count()
            spare, doubled = kinds_in(surplus), twice(surplus)
            for discard in spare if hand.must_discard else [HIDDEN]:
                rest = spare.copy()
                if discard != HIDDEN and not doubled & ONE[discard]:
                    rest.remove(discard)
                self._by_discard[discard].append(Branch(style, rest, distance, wins, ever, weight))

    def kept_by(self, discard: Tile) -> list[Branch]:
        """``HIDDEN`` stands for no discard."""
        wins = self._waits_won(self._hand.without(discard))
        ever = reduce(or_, wins.values(), NEVER)
        waiting = Branch(Style.WAITING, [], 1, wins, ever, ever.bit_count())
        return [waiting, *self._by_discard[discard]]

    def _goals_won(self) -> dict[tuple[Counts, Style], Wins]:
        """When the goals that lack two tiles or more are won, by their surplus and style."""
        hand, race, profile = self._hand, self._race, self._view.profile
        found: dict[tuple[Counts, Style], Wins] = defaultdict(lambda: defaultdict(Moments))
        nearest, exposed = hand.nearest, hand.exposed
        scarce = last_copies(self._unseen, self._unseen)
        share = cache(lambda far, style: race.timeline.share(_pursued(far, style, nearest)))
        ways = cache(partial(ways_to_win, exposed=exposed, profile=profile))
        for goal in hand.goals:
            if goal.distance == 1:
                continue
            style = _style(goal)
            pursued = share(goal.distance, style)
            groups = race.groups(goal)
            wins = found[goal.surplus, style]
            has_sets = goal.pair != NO_PAIR
            for way in ways(goal.points, goal.drawn, has_sets):
                wins[way.value] |= won(groups, way.claims, way.finish, pursued)
            if goal.needs & scarce and (value := as_last_tile(goal.points, profile)):
                target = hand.counts - goal.surplus + goal.needs
                for tile in kinds_in(last_copies(target, self._unseen) & goal.needs):
                    wins[value] |= won_on(tile, groups, has_sets, pursued)
        return found

    def _waits_won(self, counts: Counts) -> Wins:
        """When a hand that is ready wins as it stands. The scorer values these exactly."""
        view, melds = self._view, self._hand.melds
        wins: Wins = defaultdict(Moments)
        for tile in tiles_in(winning_tiles(counts)):
            if count_of(self._unseen, tile):
                arrival = self._race.arrival(tile)
                last = count_of(last_copies(counts + ONE[tile], self._unseen), tile) > 0
                ways = [(False, False, arrival.discarded), (True, False, arrival.drawn)]
                if self._hand.draws_replacement:
                    ways.append((True, True, arrival.drawn & self._race.timeline.during(0, 1)))
                for self_draw, kong, moments in ways:
                    context = Context(view.seat, view.prevalent, self_draw, last, kong=kong)
                    points = qualifying_points(counts, melds, tile, context, view.profile)
                    if points >= MINIMUM:
                        wins[WinValue(points, self_draw)] |= moments
        return wins


def _pursued(distance: int, style: Style, nearest: int) -> float:
    each = _PER_PAIR if style is Style.SEVEN_PAIRS else 1.0
    return each ** (distance - 1) * _PER_DETOUR ** max(0, distance - nearest)


def _style(goal: Goal) -> Style:
    if goal.fan is Fan.SEVEN_PAIRS:
        return Style.SEVEN_PAIRS
    if goal.pair == NO_PAIR or goal.knit != NO_KNIT:
        return Style.KNITTED
    return Style.SMALL_FANS if goal.handicap > 1 or goal.points < MINIMUM - 2 else Style.SETS
