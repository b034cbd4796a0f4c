"""Routes to eight points: the nearest legal wins, and a few that really differ, fully scored."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import comb
from typing import Final, NamedTuple

from mahjong_core.counts import (
    ONE,
    Counts,
    common,
    count_of,
    kinds,
    kinds_in,
    only,
    pack_counts,
    size,
    unpack_counts,
)
from mahjong_core.melds import MeldKind
from mahjong_core.tiles import Tile
from mcr_rulepack.analysis.appraisal import NO_PAIR, Goal, last_copies
from mcr_rulepack.analysis.distance import unseen_counts
from mcr_rulepack.analysis.goals import find_goals
from mcr_rulepack.context import Context
from mcr_rulepack.errors import HandError, McrError
from mcr_rulepack.hand import Hand, check_hand
from mcr_rulepack.scoring import (
    GREEN_BOOK,
    MINIMUM,
    Evaluation,
    Fan,
    Profile,
    qualifying_points,
    score,
)

PROVED_TO: Final = 5
"""The distance up to which the search never stops short of a proof."""
_STEPS: Final = 6000
_APART: Final = 4
"""Two routes with the same main fan must differ in at least this many tiles."""


class Route(NamedTuple):
    """A hand to aim for, reached by draws and with no further meld."""

    needs: tuple[Tile, ...]
    drops: tuple[Tile, ...]
    last_tiles: tuple[Tile, ...]
    """The needed tiles that can come last: on a discard if any can, or else by self-draw."""
    by_discard: Evaluation
    """The hand won on the best of ``last_tiles``, as is ``by_self_draw``."""
    by_self_draw: Evaluation
    survives_claiming: bool
    """Whether it still wins on a discard when its unfinished sets are claimed."""

    @property
    def distance(self) -> int:
        return len(self.needs)

    @property
    def win(self) -> Evaluation:
        """The win on a discard, or the self-drawn one if only that is legal."""
        return self.by_discard if self.by_discard.legal_win else self.by_self_draw


class Routes(NamedTuple):
    """What `routes` found."""

    distance: int | None
    """The fewest tiles still needed for a legal win; None if no way was found."""
    at_least: int | None
    """What is proved: no legal win is nearer. None if there is none at any distance."""
    routes: tuple[Route, ...]
    """The likeliest of the nearest, then the likeliest of those that differ from it."""

    @property
    def exact(self) -> bool:
        """Whether ``distance`` is proved, and not only an upper bound."""
        return self.distance == self.at_least


def routes(
    hand: Hand, profile: Profile = GREEN_BOOK, seen: Iterable[Tile] = (), limit: int = 5
) -> Routes:
    """Find how near 13 or 14 tiles are to a legal win, and up to ``limit`` ways there.

    ``seen`` are the tiles on view outside the hand; no route counts on them. Where they leave
    just the winning copy of a tile, the win is scored as a Last Tile.
    """
    check_hand(hand)
    tiles = len(hand.concealed) + 3 * len(hand.melds)
    if tiles < 13:
        message = f"routes need 13 or 14 tiles; this hand has {tiles} (a kong counts as three)"
        raise HandError("tile_count", message)
    if limit < 1:
        raise McrError("bad_limit", f"the number of routes must be at least 1, not {limit}")
    unseen = unseen_counts(hand, seen)
    if tiles == 14 and (won := _already_won(hand, profile, unseen)):
        return Routes(0, 0, (won,))
    found = find_goals(
        hand.counts,
        hand.melds,
        hand.context,
        profile,
        unseen,
        slack=2 if limit > 1 else 0,
        steps=_STEPS,
        prove=PROVED_TO,
    )
    chosen: list[Goal] = []
    for goal in _likeliest_first(found.goals, found.distance, unseen):
        if all(_differ(goal, other, hand.counts) for other in chosen):
            chosen.append(goal)
            if len(chosen) == limit:
                break
    chosen.sort(key=lambda goal: goal.distance)
    described = tuple([_route(hand, goal, profile, unseen) for goal in chosen])
    return Routes(found.distance, found.at_least, described)


def _already_won(hand: Hand, profile: Profile, unseen: Counts) -> Route | None:
    tile, context = hand.concealed[-1], hand.context
    last = context.last_of_kind or count_of(hand.counts + unseen, tile) == 1
    given, other = [
        score(Hand(hand.concealed, hand.melds, each), profile)
        for each in (context._replace(last_of_kind=last), _plain(hand, not context.self_draw, last))
    ]
    if not given.legal_win and not other.legal_win:
        return None
    by_discard, by_self_draw = (other, given) if hand.context.self_draw else (given, other)
    return Route((), (), hand.concealed[-1:], by_discard, by_self_draw, by_discard.legal_win)


def _plain(hand: Hand, self_draw: bool, last_of_kind: bool) -> Context:
    """The hand's winds and flowers, and none of the luck of the wall or of a kong."""
    context = hand.context
    return Context(
        context.seat, context.prevalent, self_draw, last_of_kind, flowers=context.flowers
    )


def _likeliest_first(goals: list[Goal], nearest: int | None, unseen: Counts) -> Iterator[Goal]:
    """The best of the nearest goals, then all of them. Each rank is sorted only when reached."""

    def merit(goal: Goal) -> tuple[int, int, int]:
        ways = 1
        for tile in kinds_in(goal.needs):
            ways *= comb(count_of(unseen, tile), count_of(goal.needs, tile))
        return ways, goal.points, goal.drawn

    def rank(goal: Goal) -> tuple[int, int]:
        return goal.distance, goal.handicap

    for _, alike in groupby([goal for goal in goals if goal.distance == nearest], rank):
        yield max(alike, key=merit)
        break
    for _, alike in groupby(goals, rank):
        yield from sorted(alike, key=merit, reverse=True)


def _differ(goal: Goal, other: Goal, counts: Counts) -> bool:
    """Whether a player would call the two different plans."""
    if goal.needs == other.needs:
        return False
    target = counts - goal.surplus + goal.needs
    apart = size(target - common(target, counts - other.surplus + other.needs))
    if goal.pair == NO_PAIR:  # hands of one form without sets differ only in what happens to come
        return goal.fan is not other.fan
    of_small_fans = goal.fan >= Fan.OUTSIDE_HAND  # fans are numbered from the largest
    if goal.fan is other.fan or (of_small_fans and goal.handicap >= other.handicap):
        return apart >= _APART
    return True


def _route(hand: Hand, goal: Goal, profile: Profile, unseen: Counts) -> Route:
    target = hand.counts - goal.surplus + goal.needs
    scarce = kinds_in(last_copies(target, unseen))
    contexts = {
        tile: [_plain(hand, self_draw, tile in scarce) for self_draw in (False, True)]
        for tile in kinds_in(goal.needs)
    }
    points = {
        tile: [qualifying_points(target - ONE[tile], hand.melds, tile, c, profile) for c in both]
        for tile, both in contexts.items()
    }
    way = 0 if any(by_discard >= MINIMUM for by_discard, _ in points.values()) else 1
    last_tiles = tuple([tile for tile in points if points[tile][way] >= MINIMUM])
    last = max(last_tiles, key=lambda tile: (points[tile][way], points[tile]))
    tiles = (*unpack_counts(target - ONE[last]), last)
    by_discard, by_self_draw = [score(Hand(tiles, hand.melds, c), profile) for c in contexts[last]]
    survives = way == 0 and any(
        _survives(hand, goal, tile, contexts[tile][0], profile) for tile in last_tiles
    )
    needs, drops = unpack_counts(goal.needs), unpack_counts(goal.surplus)
    return Route(needs, drops, last_tiles, by_discard, by_self_draw, survives)


def _survives(hand: Hand, goal: Goal, last: Tile, context: Context, profile: Profile) -> bool:
    """Score the goal won on a discard of ``last``, with every other unfinished set claimed.

    Where that leaves a concealed hand with nothing to claim, a finished chow is shown instead, so
    that the answer never rests on Concealed Hand. Nor may it rest on Melded Hand, which needs every
    one of the claims.
    """
    if goal.pair == NO_PAIR:
        return False
    if goal.points >= MINIMUM:
        return True
    concealed = hand.counts - goal.surplus + goal.needs - ONE[last]
    lacking = goal.needs - ONE[last]
    melds = list(hand.melds)
    # The group that the last tile completes stays in the hand.
    others = list(goal.sets)
    if goal.pair != last:
        others.remove(next(meld for meld in others if last in meld.tiles))
    claims = [meld for meld in others if only(pack_counts(meld.tiles), kinds(lacking))]
    if not claims and not any(meld.exposed for meld in melds):
        claims = sorted(others, key=lambda meld: meld.kind is not MeldKind.CHOW)[:1]
    if claims and sum([meld.exposed for meld in melds]) + len(claims) == 4:
        claims.pop()
    concealed -= sum([pack_counts(meld.tiles) for meld in claims])
    return qualifying_points(concealed, (*melds, *claims), last, context, profile) >= MINIMUM
