"""Which complete hands can reach eight points, judged from the scorer's own tables.

The search already knows a hand's sets, and hands that differ only in the pair share most fans, so
this is several times quicker than scoring. The scorer itself settles the close cases.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from mahjong_core.counts import FOURS, ONE, ONES, Counts, common, kinds, kinds_in, mask_of
from mahjong_core.melds import Meld, MeldKind
from mahjong_core.shanten.vectors import IMPOSSIBLE
from mahjong_core.shanten.walk import SETS, Budget, Frame
from mahjong_core.tiles import KNITS, Tile
from mcr_rulepack.analysis.plans import Plan
from mcr_rulepack.context import Context
from mcr_rulepack.scoring import MINIMUM, Combination, Fan, Profile, qualifying_points
from mcr_rulepack.scoring.combinations import chow_fans, suited_pung_fans
from mcr_rulepack.scoring.groups import CHOWS, KNIT_ROWS, MELDS, PAIRS, PUNGS, Group, Reading
from mcr_rulepack.scoring.pungs import (
    BY_CONCEALED_PUNGS,
    BY_PLAIN_PUNGS,
    SUITED,
    honor_fans,
    kong_fans,
    plain_pungs,
)
from mcr_rulepack.scoring.sheet import Sheet
from mcr_rulepack.scoring.tally import Tally, by_count, tally
from mcr_rulepack.scoring.whole_hand import EVERY_TRAIT, whole_hand_fans
from mcr_rulepack.scoring.winning import SELF_DRAW, WAY_FANS, wait_fan

_GROUPS: Final[dict[Meld, Group]] = {
    meld: (CHOWS if meld.kind is MeldKind.CHOW else PUNGS)[meld.tile] for meld, _ in SETS.values()
}
_KNIT_GROUPS: Final = [tuple([KNIT_ROWS[tile] for tile in knit[::3]]) for knit in KNITS]
_KNITTED_STRAIGHT: Final = tally(Fan.KNITTED_STRAIGHT)
_BY_TILE_HOGS: Final = by_count(Fan.TILE_HOG)
_SCORER_STEPS: Final = 5


class Goal(NamedTuple):
    """A complete hand that can be a legal win. Its concealed tiles are ``held - surplus + needs``.

    Some last tile among ``needs``, drawn or discarded, makes it worth eight points with no further
    meld. `qualifying_points` gives the exact value of any one finish.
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


@lru_cache(maxsize=1 << 13)
def _worth(fans: Tally, profile: Profile) -> tuple[int, Fan | Combination]:
    sheet = Sheet((), fans, profile._tariff)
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
        self._seat = int(context.seat)
        self._prevalent = int(context.prevalent)
        self._by_discard = Context(context.seat, context.prevalent)
        self._by_draw = Context(context.seat, context.prevalent, self_draw=True)
        self._groups: Reading = tuple([MELDS[meld] for meld in melds])
        self._melded: Counts = sum([group.counts for group in self._groups])
        self._exposed = sum([meld.exposed for meld in melds])
        self._whole_pungs = mask_of((counts & counts >> 1 | counts >> 2) & ONES)
        self._whole_pungs |= sum([group.hidden for group in self._groups])
        # Winning on the fourth copy of what the melds hold three of is a Last Tile.
        self._last_tiles: Counts = 7 * (self._melded & self._melded >> 1 & ONES)
        self._draw_fans: Tally = WAY_FANS[SELF_DRAW][self._exposed]
        kinds_of_meld = [meld.kind for meld in melds]
        self._kong_fans: Tally = kong_fans(
            kinds_of_meld.count(MeldKind.KONG),
            kinds_of_meld.count(MeldKind.CONCEALED_KONG),
            profile.kongs_add_up,
        )

    def take_frames(
        self, plan: Plan, frames: list[Frame], distance: int, gone: Counts, unused: Counts
    ) -> None:
        """``gone`` is as before any set was taken, and ``unused`` was kept out of the walk."""
        counts, profile, seat, prevalent = self._counts, self._profile, self._seat, self._prevalent
        settled = self._groups + tuple([_GROUPS[meld] for meld in plan.core])
        plan_fans = self._kong_fans
        if plan.knit >= 0:
            settled += _KNIT_GROUPS[plan.knit]
            plan_fans |= _KNITTED_STRAIGHT
        for sets, rest, taken, pairs in frames:
            reading = settled + tuple([_GROUPS[meld] for meld in sets])
            traits = EVERY_TRAIT
            chows = pungs = hidden = 0
            for group in reading:
                traits &= group.traits
                chows += group.chow
                pungs += group.pung
                hidden += group.hidden
            frame_fans = plan_fans
            sure_fans = 0
            draw_fans = self._draw_fans
            if pungs:
                frame_fans |= suited_pung_fans(reading, pungs & SUITED)
                frame_fans |= BY_PLAIN_PUNGS[plain_pungs(pungs, seat, prevalent).bit_count()]
                sure_fans = BY_CONCEALED_PUNGS[(hidden & self._whole_pungs).bit_count()]
                draw_fans |= BY_CONCEALED_PUNGS[hidden.bit_count()]
            in_sets = taken - gone
            while pairs:
                one = pairs & -pairs
                pairs ^= one
                pair = one.bit_length() // 3
                target = in_sets + 2 * one
                fans = frame_fans | whole_hand_fans(traits & PAIRS[pair].traits)
                if chows:
                    fans |= chow_fans(reading, chows, pair)
                if pungs > SUITED:
                    fans |= honor_fans(pungs, pair, seat, prevalent)
                if hogs := target + self._melded & FOURS:
                    fans |= _BY_TILE_HOGS[hogs.bit_count()]
                drawn = _worth(fans | draw_fans, profile)[0]
                # Beyond a wait's one point, only these can lift a hand: Chicken Hand, Melded Hand
                # and Last Tile.
                freak = self._exposed and (
                    not fans or self._exposed == 4 or target & self._last_tiles
                )
                if (
                    drawn < MINIMUM
                    and not freak
                    and (drawn < MINIMUM - 1 or distance > self.nearest)
                ):
                    continue
                points, fan = _worth(fans | sure_fans, profile)
                surplus = unused + rest - (2 * one if rest & 6 * one else rest & one)
                handicap = 2
                if points >= MINIMUM:
                    handicap = 0
                elif freak or points >= (MINIMUM - 1 if self._exposed else MINIMUM - 2):
                    handicap = 1
                goal = Goal(
                    handicap,
                    distance,
                    target + surplus - counts,
                    surplus,
                    plan.core + sets,
                    pair,
                    plan.knit,
                    fan,
                    points,
                    drawn,
                )
                if drawn >= MINIMUM and distance:
                    self._keep(goal)
                else:
                    concealed = (*reading[len(self._groups) :], PAIRS[pair])
                    self._settle(goal, target, None if freak or drawn >= MINIMUM else concealed)

    def take_loose(self, fan: Fan, target: Counts, distance: int) -> None:
        shared = common(target, self._counts)
        points = self._profile.points(fan)
        needs, surplus = target - shared, self._counts - shared
        goal = Goal(1, distance, needs, surplus, (), -1, -1, fan, points, points + 1)
        if distance:
            self._keep(goal)
        else:
            self._settle(goal, target, None)

    def _keep(self, goal: Goal) -> None:
        key = (goal.needs, goal.surplus)
        known = self.goals.setdefault(key, goal)
        if known is goal:
            if goal.distance < self.nearest:
                self.nearest = goal.distance
        elif (goal.handicap, -goal.points) < (known.handicap, -known.points):
            self.goals[key] = goal

    def _settle(self, goal: Goal, target: Counts, for_wait: Reading | None) -> None:
        """Ask the scorer for a last tile that wins; with ``for_wait``, one that earns a wait."""
        if (goal.needs, goal.surplus) in self.goals:
            return
        for tile in kinds_in(goal.needs):
            if self._wins(target, tile, for_wait):
                self._keep(goal)
                return
        if goal.distance and goal.distance + 1 >= self.nearest:
            return
        # A tile that is already held can still be the last, at the price of letting it go.
        for tile in kinds_in(kinds(target) & kinds(self._available) & ~kinds(goal.needs)):
            if self._wins(target, tile, for_wait):
                needs, surplus = goal.needs + ONE[tile], goal.surplus + ONE[tile]
                self._keep(goal._replace(distance=goal.distance + 1, needs=needs, surplus=surplus))

    def _wins(self, target: Counts, tile: Tile, for_wait: Reading | None) -> bool:
        if for_wait is not None and not wait_fan(for_wait, tile):
            return False
        waiting = target - ONE[tile]
        for context in (self._by_discard, self._by_draw) if for_wait is None else (self._by_draw,):
            self._budget.steps -= _SCORER_STEPS
            if qualifying_points(waiting, self._melds, tile, context, self._profile) >= MINIMUM:
                return True
        return False
