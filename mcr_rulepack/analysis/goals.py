"""The search for complete hands that can reach eight points.

It works outwards, one tile of distance a round. Each round first follows the likely plans, which
give many good goals for little work. Then it tries every hand of every form at one tile less, which
finds the hands of small fans and proves that nothing nearer was missed.

>>> from mcr_rulepack import Hand
>>> found = find_goals(Hand.parse("123456m78m234p5sE").counts)
>>> found.distance, found.exact, found.goals[0].fan.id  # 9m and a pair, and nothing is nearer
(2, True, 'pure_straight')
"""

from itertools import islice
from operator import attrgetter
from typing import Final, NamedTuple

from mahjong_core.counts import FOURS, Counts, kinds, layers, too_many, unlayer
from mahjong_core.melds import Meld, melded_counts
from mahjong_core.shanten.regular import regular_vector
from mahjong_core.shanten.walk import Budget, SetMask, Walk, sets_lacking
from mahjong_core.tuples import make
from mcr_rulepack.analysis.appraisal import Appraiser, Goal
from mcr_rulepack.analysis.plans import Plan, knit_plans, likely_plans, open_plan
from mcr_rulepack.analysis.setless import setless_forms
from mcr_rulepack.context import Context
from mcr_rulepack.scoring import GREEN_BOOK, Profile

_PLAIN: Final = Context()
_ENDLESS: Final = 2**40
_MOST_SETLESS: Final = 256
"""Goals of one form without sets. There are more only when most of the hand is to be replaced."""
_PLAN_STEPS: Final = 4
"""What it costs to set out on a plan."""


class Goals(NamedTuple):
    """What `find_goals` found, and how much of it is proved."""

    goals: list[Goal]
    """The likeliest first: by distance plus handicap, then by distance. No two have the same
    ``needs`` and ``surplus``."""
    distance: int | None
    """That of the nearest goal found."""
    at_least: int | None
    """No legal win is nearer than this. None if there is proved to be none at all."""

    @property
    def exact(self) -> bool:
        return self.distance == self.at_least


def find_goals(
    counts: Counts,
    melds: tuple[Meld, ...] = (),
    context: Context = _PLAIN,
    profile: Profile = GREEN_BOOK,
    available: Counts | None = None,
    *,
    slack: int = 2,
    steps: int = 2000,
    prove: int = 0,
) -> Goals:
    """Search from ``counts`` and ``melds``, 13 or 14 tiles in all. Nothing is checked.

    One search serves every discard from 14 tiles: see ``Goal.surplus``. To weigh a claim, search
    again with the meld made. Of the context only the winds count. No goal needs more than is
    ``available``, by default every copy that the hand lacks. The other copies count as on view, so
    they can make a Last Tile.

    The search ends ``slack`` tiles beyond the nearest goal, or once it has done about ``steps`` of
    work; a step is a set or a pair tried. The result depends on nothing but the arguments. Whatever
    it costs, the distance is made exact if it is at most ``prove``.
    """
    if available is None:
        available = FOURS - counts - melded_counts(melds)
    budget = Budget(steps)
    appraiser = Appraiser(counts, melds, context, profile, available, budget)
    gone = FOURS - counts - available
    likely = _Paths(likely_plans(melds, profile), counts, gone, appraiser, started_only=True)
    everything = _Paths([open_plan(len(melds)), *knit_plans(len(melds))], counts, gone, appraiser)
    farthest = 14 - 3 * len(melds)
    at_least = 1
    for distance in range(farthest + 1):
        if distance >= appraiser.nearest + max(slack, 1):
            break
        if distance < appraiser.nearest + slack:
            likely.follow(distance + 1, budget)
        must_finish = distance <= prove and distance < appraiser.nearest
        # A round that must finish borrows steps, and what it uses is taken from later rounds.
        loan = _ENDLESS if must_finish else 0
        budget.steps += loan
        spent = budget.steps < 0
        if not spent:
            everything.follow(distance, budget)
        if not melds:  # these are cheap, and a hand that was denied them would break its pairs
            _take_setless(counts, gone, distance, appraiser, budget)
        if spent:
            break
        if budget.steps >= 0:
            at_least = distance + 1
        budget.steps -= loan
    goals = sorted(appraiser.goals.values(), key=_likelihood)
    if not goals:
        return Goals(goals, None, at_least if at_least <= farthest else None)
    return Goals(goals, appraiser.nearest, min(at_least, appraiser.nearest))


def _likelihood(goal: Goal) -> int:
    """Distance plus handicap, then distance, as one number: a distance is below 16."""
    return 16 * (goal.distance + goal.handicap) + goal.distance


def _take_setless(
    counts: Counts, gone: Counts, distance: int, appraiser: Appraiser, budget: Budget
) -> None:
    for form in setless_forms(counts, gone, distance):
        if form.distance == distance:
            for target in islice(form.targets(), _MOST_SETLESS):
                budget.steps -= 1
                appraiser.take_setless(form.fan, target, distance)


class _Path(NamedTuple):
    nearest: int
    plan: Plan
    lacks: int
    """The tiles that the plan's core lacks."""
    unused: Counts
    """Held tiles that the plan has no use for."""
    walk: Walk


class _Paths:
    """Plans as they stand for one hand. Each is set out on only when the search gets that far."""

    def __init__(
        self,
        plans: list[Plan],
        counts: Counts,
        gone: Counts,
        appraiser: Appraiser,
        started_only: bool = False,
    ) -> None:
        self._counts = counts
        self._held = layers(counts)
        self._gone = gone
        self._appraiser = appraiser
        self._started_only = started_only
        self._paths: list[_Path] = []
        self._waiting: list[list[Plan]] = [[] for _ in range(16)]
        """The plans, by the least distance that they could have."""
        absent = ~self._held
        rest_lacks = regular_vector(counts)[1::2]  # for so many sets and a pair
        for plan in plans:
            core_lacks = (plan.layers & absent).bit_count()
            self._waiting[core_lacks + rest_lacks[len(plan.slots)]].append(plan)
        self._reached = 0

    def follow(self, distance: int, budget: Budget) -> None:
        """Show the appraiser each plan's hands at that distance.

        Beyond the nearest goal, the steps may run out. So there the likely plans that have just
        come within reach go first: a new direction tells more than a variation on an old one.
        """
        while self._reached <= distance and budget.steps >= 0:
            for plan in self._waiting[self._reached]:
                budget.steps -= _PLAN_STEPS
                self._set_out(plan)
            self._reached += 1
        self._paths.sort(key=attrgetter("nearest"))
        within_reach = [path for path in self._paths if path.nearest <= distance]
        if self._started_only and distance > self._appraiser.nearest:
            within_reach.reverse()
        for _, plan, lacks, unused, walk in within_reach:
            if budget.steps < 0:
                break
            if frames := walk.frames(distance - lacks, budget):
                self._appraiser.take_frames(plan, frames, distance, self._gone, unused)

    def _set_out(self, plan: Plan) -> None:
        gone = self._gone + plan.tiles
        if too_many(gone):
            return
        rest = self._counts - unlayer(plan.layers & self._held)
        usable = rest & plan.usable
        slots, pairs = list(plan.slots), plan.pairs
        if self._started_only:
            # A group with no tile yet could be almost anything: dozens of goals, none likely.
            started = sets_lacking(usable, 2)
            slots = [SetMask(slot & started) or slot for slot in slots]
            pairs = (pairs & kinds(usable)) or pairs
        walk = Walk(usable, gone, slots, pairs)
        lacks = (plan.layers & ~self._held).bit_count()
        self._paths.append(make(_Path, (lacks + walk.nearest, plan, lacks, rest - usable, walk)))
