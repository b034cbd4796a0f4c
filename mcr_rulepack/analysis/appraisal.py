"""Which complete hands can reach eight points, judged by the scorer's own steps.

The search hands over *frames*: four sets, with the pairs that complete them. So there is no need to
divide tiles into sets, and hands that differ only in the pair share one `SetFans`. That makes this
several times quicker than scoring. What the search does not know is the last tile, so each hand is
valued twice, for what it is sure of and for what it has if every tile is drawn:

>>> from mcr_rulepack import Hand
>>> from mcr_rulepack.analysis import find_goals
>>> goal = find_goals(Hand.parse("123m234p34s888s99m").counts).goals[0]
>>> goal.fan.id, goal.points, goal.drawn  # Fully Concealed Hand adds four
('mixed_shifted_chows', 7, 11)

Where the last tile decides, the scorer itself is asked about each tile that could come last.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from mahjong_core.counts import (
    FOURS,
    ONE,
    Counts,
    common,
    count_of,
    kinds,
    kinds_in,
    mask_of,
    thrice,
    twice,
)
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.shanten.vectors import IMPOSSIBLE
from mahjong_core.shanten.walk import SETS, Budget, Frame, without_pair
from mahjong_core.tiles import Tile
from mahjong_core.tuples import make
from mcr_rulepack.analysis.plans import NO_KNIT, Plan
from mcr_rulepack.context import Context
from mcr_rulepack.scoring import MINIMUM, Combination, Fan, Profile, qualifying_points
from mcr_rulepack.scoring.counting import BY_TILE_HOGS, KNITTED_STRAIGHT
from mcr_rulepack.scoring.fan_masks import FanMask
from mcr_rulepack.scoring.groups import CHOWS, KNIT_READINGS, MELDS, PAIRS, PUNGS, Group, Reading
from mcr_rulepack.scoring.profiles import wait_points
from mcr_rulepack.scoring.pungs import BY_CONCEALED_PUNGS, kong_fans
from mcr_rulepack.scoring.sets import SetFans
from mcr_rulepack.scoring.sheet import Sheet
from mcr_rulepack.scoring.winning import DISCARD, SELF_DRAW, WAY_FANS, wait_fan

NO_PAIR: Final = -1

_GROUPS: Final[dict[Meld, Group]] = {
    meld: (CHOWS if meld.kind is MeldKind.CHOW else PUNGS)[meld.tile] for meld, _ in SETS.values()
}
_SCORER_STEPS: Final = 5
"""What one call of the scorer costs the budget."""


class Goal(NamedTuple):
    """A complete hand that can be a legal win. Its concealed tiles are ``held - surplus + needs``.

    Some last tile among ``needs``, drawn or discarded, makes it worth eight points with no further
    meld, counting Last Tile where the tiles on view make it certain. `qualifying_points` gives the
    exact value of any one finish.
    """

    handicap: int
    """A guide to how hard the finish is. 0: any claim and any last tile will do. 1: it must stay
    concealed, or needs a wait or a self-draw for its last point, or is a Chicken Hand or the like.
    2: it is further short, and mostly needs a self-draw."""
    distance: int
    """The number of tiles in ``needs``; at least 1."""
    needs: Counts
    surplus: Counts
    """Held tiles with no place in it. A discard keeps the goals that have it as surplus. Rarely a
    tile is in ``needs`` too: it is let go in order to win on it."""
    sets: tuple[Meld, ...]
    """The chows and pungs besides the melds and any knit; none in the forms without sets."""
    pair: Tile
    """-1 in the forms without sets: seven pairs, thirteen orphans, honors and knitted tiles."""
    knit: int
    """For a knitted straight, an index into ``KNITS``; otherwise -1."""
    fan: Fan | Combination
    """The largest fan behind ``points``."""
    points: int
    """What it is sure to be worth, whichever sets are claimed and whichever tile comes last: so
    nothing for a concealed hand, a wait, a self-draw or a Chicken Hand. In the forms without sets,
    the form's own fan alone."""
    drawn: int
    """What it is sure to be worth if every tile is drawn, the last one too."""


def last_copies(target: Counts, unseen: Counts) -> Counts:
    """The tiles of a complete hand that would be a Last Tile if they came last.

    Just one copy is unseen and the concealed hand keeps no other, so three are then on view.
    """
    return kinds(target) & kinds(unseen) & ~twice(target) & ~twice(unseen)


@lru_cache(maxsize=2**13)
def _worth(fans: FanMask, profile: Profile) -> tuple[int, Fan | Combination]:
    """The points and the largest fan. A Chicken Hand counts for nothing, since it is never sure."""
    sheet = Sheet((), fans, profile.point_table)
    return sheet.points if fans else 0, sheet.lines[0].fan


class Appraiser:
    """Keeps the goals among the hands that it is shown, each at its best reading."""

    def __init__(
        self,
        counts: Counts,
        melds: tuple[Meld, ...],
        context: Context,
        profile: Profile,
        available: Counts,
        budget: Budget,
    ) -> None:
        self.goals: dict[tuple[Counts, Counts], Goal] = {}
        self.nearest = IMPOSSIBLE
        self._counts = counts
        self._melds = melds
        self._profile = profile
        self._available = available
        self._budget = budget
        self._winds = context
        self._seat = int(context.seat)
        self._prevalent = int(context.prevalent)
        self._groups: Reading = tuple([MELDS[meld] for meld in melds])
        self._melded: Counts = sum([group.counts for group in self._groups])
        self._exposed = sum([meld.exposed for meld in melds])
        # These pungs are concealed whatever is claimed later.
        self._whole_pungs = mask_of(thrice(counts))
        self._whole_pungs |= sum([group.concealed_pung for group in self._groups])
        self._scarce = last_copies(kinds(available), available)
        kinds_of_meld = [meld.kind for meld in melds]
        self._kong_fans = kong_fans(
            kinds_of_meld.count(MeldKind.KONG),
            kinds_of_meld.count(MeldKind.CONCEALED_KONG),
            profile.kongs_add_up,
        )
        self._draw_fans = WAY_FANS[SELF_DRAW][self._exposed]
        for_draw, _ = _worth(self._draw_fans, profile)
        for_discard, _ = _worth(WAY_FANS[DISCARD][self._exposed], profile)
        self._discard_pays_more = for_discard > for_draw  # as a Melded Hand does
        self._for_wait = wait_points(profile)
        self._enough_with_last_tile = MINIMUM - self._for_wait - profile.points(Fan.LAST_TILE)
        easy_finish = profile.points(Fan.SELF_DRAWN if self._exposed else Fan.CONCEALED_HAND)
        self._nearly_enough = MINIMUM - max(easy_finish, self._for_wait)

    def take_frames(
        self, plan: Plan, frames: list[Frame], distance: int, gone: Counts, unused: Counts
    ) -> None:
        """``gone`` is as before any set was taken, and ``unused`` was kept out of the walk."""
        profile, knit = self._profile, plan.knit
        settled = self._groups + tuple([_GROUPS[meld] for meld in plan.core])
        plan_fans = self._kong_fans
        if knit != NO_KNIT:
            settled += KNIT_READINGS[knit]
            plan_fans |= KNITTED_STRAIGHT
        for sets, rest, taken, pairs in frames:
            reading = settled + tuple([_GROUPS[meld] for meld in sets])
            set_fans = SetFans(reading, self._seat, self._prevalent)
            concealed = set_fans.concealed_pungs
            sure_fans = BY_CONCEALED_PUNGS[(concealed & self._whole_pungs).bit_count()]
            draw_fans = BY_CONCEALED_PUNGS[concealed.bit_count()] | self._draw_fans
            all_sets, in_sets = plan.core + sets, taken - gone
            for pair in pairs:
                target = in_sets + 2 * ONE[pair]
                fans = plan_fans | set_fans.with_pair(PAIRS[pair])
                if hogs := (target + self._melded) & FOURS:
                    fans |= BY_TILE_HOGS[hogs.bit_count()]
                drawn, _ = _worth(fans | draw_fans, profile)
                # Apart from a wait, only these can make a hand worth more than ``drawn``.
                special_finish = (
                    self._discard_pays_more
                    or (self._exposed and not fans)  # a Chicken Hand
                    or (
                        target & self._scarce
                        and self._enough_with_last_tile <= drawn < MINIMUM
                        and self._may_end_on_last_tile(target, distance)
                    )
                )
                needs_wait = drawn < MINIMUM and not special_finish
                if needs_wait and (drawn + self._for_wait < MINIMUM or distance > self.nearest):
                    continue
                points, fan = _worth(fans | sure_fans, profile)
                if points >= MINIMUM:
                    handicap = 0
                else:
                    handicap = 1 if special_finish or points >= self._nearly_enough else 2
                surplus = unused + without_pair(rest, pair)
                needs = target + surplus - self._counts
                goal = make(
                    Goal,
                    (handicap, distance, needs, surplus, all_sets, pair, knit, fan, points, drawn),
                )
                if drawn >= MINIMUM and distance:
                    self._keep(goal)
                elif needs_wait:
                    self._ask_scorer(goal, target, (*reading[len(self._groups) :], PAIRS[pair]))
                else:
                    self._ask_scorer(goal, target)

    def take_setless(self, fan: Fan, target: Counts, distance: int) -> None:
        shared = common(target, self._counts)
        points = self._profile.points(fan)
        drawn = points + self._profile.points(Fan.SELF_DRAWN)
        needs, surplus = target - shared, self._counts - shared
        goal = Goal(1, distance, needs, surplus, (), NO_PAIR, NO_KNIT, fan, points, drawn)
        if drawn >= MINIMUM and distance:
            self._keep(goal)
        else:
            self._ask_scorer(goal, target)

    def _may_end_on_last_tile(self, target: Counts, distance: int) -> bool:
        """A copy that is held must first be let go, which only a new nearest goal is worth."""
        last = last_copies(target, self._available)
        return bool(last if distance + 1 < self.nearest else last & ~kinds(self._counts))

    def _keep(self, goal: Goal) -> None:
        key = (goal.needs, goal.surplus)
        known = self.goals.setdefault(key, goal)
        if known is goal:
            if goal.distance < self.nearest:
                self.nearest = goal.distance
        elif (goal.handicap, -goal.points) < (known.handicap, -known.points):
            self.goals[key] = goal

    def _ask_scorer(self, goal: Goal, target: Counts, wait_in: Reading | None = None) -> None:
        """Keep the goal if some last tile wins. With ``wait_in``, it must earn a wait there."""
        if (goal.needs, goal.surplus) in self.goals:
            return
        for tile in kinds_in(goal.needs):
            if self._wins(target, tile, wait_in):
                self._keep(goal)
                return
        if goal.distance and goal.distance + 1 >= self.nearest:
            return
        # A tile that is already held can still be the last, at the price of letting it go.
        for tile in kinds_in(kinds(target) & kinds(self._available) & ~kinds(goal.needs)):
            if self._wins(target, tile, wait_in):
                needs, surplus = goal.needs + ONE[tile], goal.surplus + ONE[tile]
                self._keep(goal._replace(distance=goal.distance + 1, needs=needs, surplus=surplus))

    def _wins(self, target: Counts, tile: Tile, wait_in: Reading | None) -> bool:
        if wait_in is not None and not wait_fan(wait_in, tile):
            return False
        waiting = target - ONE[tile]
        last = count_of(last_copies(target, self._available), tile) > 0
        for self_draw in (False, True) if wait_in is None else (True,):
            self._budget.steps -= _SCORER_STEPS
            context = Context(self._winds.seat, self._winds.prevalent, self_draw, last)
            if qualifying_points(waiting, self._melds, tile, context, self._profile) >= MINIMUM:
                return True
        return False
