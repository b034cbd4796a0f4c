"""From a hand's goals to what each discard keeps: the trials that it wins, and its goals' ease."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Final, NamedTuple, TypeAlias

from mahjong_core.counts import ONE, Counts, kinds_in, size, twice
from mahjong_core.method import NEVER, Moments
from mahjong_core.tiles import KINDS, Tile
from mahjong_core.tuples import make
from mcr_rulepack.analysis.appraisal import NO_PAIR, last_copies
from mcr_rulepack.analysis.plans import NO_KNIT
from mcr_rulepack.bots.ease import ORDERS, ease_of, ease_on
from mcr_rulepack.bots.finishes import Way, as_last_tile, ready_wins, ways_to_win
from mcr_rulepack.bots.melding import HandAfter
from mcr_rulepack.bots.race import Race, won, won_on
from mcr_rulepack.bots.stakes import Stakes, WinValue
from mcr_rulepack.play import HIDDEN, SeatView
from mcr_rulepack.scoring import MINIMUM, Combination, Fan, winning_tiles

# A trial picks its goal knowing every tile to come, but a player must let some goals go first.
# So a goal is pursued in only a share of the trials, which shrinks by these factors. They are a
# first guess: the fitted correction says how far the trials are really to be believed.
_PER_DETOUR: Final = 0.7
_PER_PAIR: Final = 0.6
"""For each further pair that Seven Pairs lacks. This one shrinks its ease too."""
_ONE_DRAW: Final = 0.2
"""The weight of a kong's one replacement tile, against all the draws to come."""
FAR: Final = 7
"""Goals that lack more tiles count as lacking this many."""


class Style(IntEnum):
    """Kinds of goal that are misjudged in different ways."""

    WAITING = 0
    """The hand wins as it stands."""
    ENOUGH = 1
    """The sets are worth the minimum."""
    NEARLY = 2
    """They need a point or two from a wait, a self-draw or a concealed hand."""
    SMALL_FANS = 3
    """They fall well short, and rest on a concealed hand or a lucky finish."""
    CHICKEN = 4
    SEVEN_PAIRS = 5
    KNITTED = 6
    """Or Thirteen Orphans."""


class Branch(NamedTuple):
    """Goals of one style that let go of the same tiles."""

    style: Style
    distance: int
    won: Moments
    needs: list[float]
    """By tile, the ease of the goals that lack it."""
    ease: float
    self_drawn: float
    """This and the next two are means over the wins, each counting by its ease."""
    points: float
    rank: float


Kept: TypeAlias = tuple[Branch, list[Tile]]
"""A branch that a discard keeps, and the kinds of tile that are then still to go."""


class _Tally:
    """A branch in the making."""

    __slots__ = ("eases", "needs", "won")

    def __init__(self) -> None:
        self.won = NEVER
        self.needs = [0.0] * KINDS
        self.eases: defaultdict[WinValue, float] = defaultdict(float)

    def branch(self, style: Style, distance: int, stakes: Stakes) -> Branch:
        total = sum(self.eases.values())
        self_drawn = points = rank = 0.0
        for value, ease in self.eases.items() if total else ():
            share, prospect = ease / total, stakes.win(value)
            self_drawn += share * value.self_draw
            points += share * prospect.points
            rank += share * prospect.rank
        fields = style, min(distance, FAR), self.won, self.needs, total, self_drawn, points, rank
        return make(Branch, fields)


class Branches:
    """The goals of one hand, weighed once for all its discards."""

    def __init__(self, view: SeatView, hand: HandAfter, race: Race, stakes: Stakes) -> None:
        self._view = view
        self._hand = hand
        self._race = race
        self._stakes = stakes
        self._unseen = view.unseen()
        self._by_discard: defaultdict[Tile, list[Kept]] = defaultdict(list)
        self.ease = 0.0
        """Of all the goals together."""
        for discard in hand.discards:
            counts = hand.without(discard)
            if winning_tiles(counts) and (waits := self._waits(counts)).ease:
                self._by_discard[discard].append((waits, []))
                self.ease += waits.ease
        for surplus, branch in self._goals():
            self.ease += branch.ease
            spare, doubled = kinds_in(surplus), twice(surplus)
            for discard in spare if hand.must_discard else [HIDDEN]:
                rest = spare.copy()
                if discard != HIDDEN and not doubled & ONE[discard]:
                    rest.remove(discard)
                self._by_discard[discard].append((branch, rest))

    def kept_by(self, discard: Tile) -> list[Kept]:
        """``HIDDEN`` stands for no discard."""
        return self._by_discard[discard]

    def _goals(self) -> Iterator[tuple[Counts, Branch]]:
        """Those that lack two tiles or more, by their surplus."""
        hand, race, profile = self._hand, self._race, self._view.profile
        found: dict[tuple[Counts, Style], _Tally] = defaultdict(_Tally)
        nearest, scarce = hand.nearest, last_copies(self._unseen, self._unseen)
        share = cache(race.timeline.share)

        @cache
        def alike(
            distance: int,
            has_sets: bool,
            knit: int,
            fan: Fan | Combination,
            points: int,
            drawn: int,
        ) -> tuple[Style, float, Moments, list[Way]]:
            """What holds for all such goals, whatever their tiles."""
            style = _style(fan, has_sets and knit == NO_KNIT, points)
            kept_up = _PER_PAIR ** (distance - 1) if style is Style.SEVEN_PAIRS else 1.0
            pursued = share(kept_up * _PER_DETOUR ** max(0, distance - nearest))
            ways = ways_to_win(points, drawn, has_sets, hand.exposed, profile)
            return style, kept_up * ORDERS[distance], pursued, ways

        for goal in hand.goals:
            _, distance, needs, surplus, _, pair, knit, fan, points, drawn = goal
            if distance == 1:
                continue
            has_sets = pair != NO_PAIR
            style, orders, pursued, ways = alike(distance, has_sets, knit, fan, points, drawn)
            tally = found[surplus, style]
            groups = race.groups(goal)
            eases, total = [group.ease for group in groups], 0.0
            for claims, finish, value in ways:
                tally.won |= won(groups, claims, finish, pursued)
                total += (ease := orders * ease_of(eases, claims, finish))
                tally.eases[value] += ease
            if needs & scarce and (last_value := as_last_tile(points, profile)):
                target = hand.counts - surplus + needs
                for tile in kinds_in(last_copies(target, self._unseen) & needs):
                    tally.won |= won_on(tile, groups, has_sets, pursued)
                    total += (ease := orders * ease_on(tile, eases, has_sets))
                    tally.eases[last_value] += ease
            for group in eases:
                for tile in group.tiles:
                    tally.needs[tile] += total
        for (surplus, style), tally in found.items():
            branch = tally.branch(style, size(surplus) + (not hand.must_discard), self._stakes)
            if branch.ease:
                yield surplus, branch

    def _waits(self, counts: Counts) -> Branch:
        """The wins of a hand as it stands. The scorer values these exactly."""
        hand, race, tally = self._hand, self._race, _Tally()
        for by_kong in (False, True) if hand.draws_replacement else (False,):
            turns = race.timeline.during(0, 1) if by_kong else race.timeline.every
            for tile, value in ready_wins(self._view, counts, hand.melds, self._unseen, by_kong):
                arrival = race.arrival(tile)
                tally.won |= turns & (arrival.drawn if value.self_draw else arrival.discarded)
                rate = (race.rates.drawn if value.self_draw else race.rates.discarded)[tile]
                ease = rate * (_ONE_DRAW if by_kong else 1)
                tally.eases[value] += ease
                tally.needs[tile] += ease
        return tally.branch(Style.WAITING, 1, self._stakes)


def _style(fan: Fan | Combination, has_four_sets: bool, points: int) -> Style:
    if fan is Fan.SEVEN_PAIRS:
        return Style.SEVEN_PAIRS
    if not has_four_sets:
        return Style.KNITTED
    if points >= MINIMUM:
        return Style.ENOUGH
    if points >= MINIMUM - 2:
        return Style.NEARLY
    return Style.SMALL_FANS if points else Style.CHICKEN
