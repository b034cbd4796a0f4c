"""An action that means "pick some of these tiles" takes any such set, and nothing else."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import comb
from typing import Final

from mahjong_spi import Action
from mahjong_tck.clauses.actions import expect_rejection
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Feature, Scope, clause

MAX_COMBINATIONS: Final = 400
"""Three of fourteen tiles make 364."""


def _picks(at: Moment) -> Iterator[tuple[int, Action, int]]:
    """Each pick on offer: the player, the bare action and how many tiles it takes."""
    for seat in at.seats:
        for action in at.offers[seat] if at.picks[seat] else ():
            if 0 < (count := at.picks[seat].get(action.key, 0)) <= len(action.tiles):
                yield seat, action, count


@clause(
    "picks.declared",
    Scope.STATE,
    "A pick names one of the player's actions, and takes from one to all of its distinct tiles.",
    needs=Feature.PICKS,
)
def declared(at: Moment, judge: ClauseJudge) -> None:
    for seat, picks in enumerate(at.picks):
        for key, count in picks.items():
            tiles = next((action.tiles for action in at.offers[seat] if action.key == key), ())
            fits = 0 < count <= len(tiles) == len(set(tiles))
            judge.that(fits, f"player {seat} has {key!r}, with {count} or more tiles", tiles)


@clause(
    "picks.accepted",
    Scope.STEP,
    "Every combination of a pick's tiles is accepted.",
    needs=Feature.PICKS,
)
def accepted(at: Moment, judge: ClauseJudge) -> None:
    for seat, action, count in _picks(at):
        tiles = action.tiles
        limit = MAX_COMBINATIONS if judge.may((seat, action.key, at.public.hand), 1) else 2
        sets = list(islice(combinations(tiles, count), limit))
        if comb(len(tiles), count) > limit:
            sets = [tuple(judge.random.sample(tiles, count)) for _ in range(limit)]
        for pick in map(action.picking, sets):
            violation = at.attempt(seat, pick).violation
            judge.that(violation is None, f"player {seat}'s {pick.key!r} is accepted", violation)


@clause(
    "picks.no-other",
    Scope.STEP,
    """A pick of too few or too many tiles, of one tile twice or of a tile that is not on offer is
    rejected.""",
    needs=Feature.PICKS,
)
def no_other(at: Moment, judge: ClauseJudge) -> None:
    for seat, action, count in _picks(at):
        if not judge.may((seat, action.key, at.public.hand), 1):
            continue
        *rest, last = right = judge.random.sample(action.tiles, count)
        spare = [tile for tile in action.tiles if tile not in right][:1]
        groups = (*map(at.hand, at.seats), at.zone_of, [max(at.zone_of) + 1], [-1])
        foreign = [t for g in groups for t in [t for t in g if t not in action.tiles][-1:]]
        wrong = [[], rest, [*right, last], [*rest, *rest[:1]], right + spare]
        wrong += ([*rest, tile] for tile in foreign)
        picks = (action.picking(tiles) for tiles in wrong)
        expect_rejection(at, judge, ((seat, p) for p in picks if not at.named(seat, p.key)))


@clause(
    "picks.honoured",
    Scope.STEP,
    """A pick takes the tiles that its key names, whatever tiles are sent with it, and the bare
    action takes the first ones.""",
    needs=Feature.PICKS,
)
def honoured(at: Moment, judge: ClauseJudge) -> None:
    for seat, action, count in _picks(at):
        if not judge.may((seat, action.key, at.public.hand), 1):
            continue
        first = action.picking(action.tiles[:count])
        pick = action.picking(judge.random.sample(action.tiles, count))
        by_first, by_pick = _settled(at, seat, first), _settled(at, seat, pick)
        bare, forged = (
            _settled(at, seat, action),
            _settled(at, seat, pick._replace(tiles=first.tiles)),
        )
        judge.same(f"{action.key!r} alone", by_first.observed(), bare.observed())
        judge.same(f"{pick.key!r} sent with other tiles", by_pick.observed(), forged.observed())
        if _moved(at, by_first, action) == set(first.tiles):
            judge.same(
                f"the tiles that {pick.key!r} moves", {*pick.tiles}, _moved(at, by_pick, action)
            )
        elif _faces(at, first) != _faces(at, pick):
            differs = by_first.data != by_pick.data
            judge.that(differs, f"{pick.key!r} differs from {first.key!r}", "the same state")


def _settled(at: Moment, seat: int, action: Action) -> Moment:
    """Where the action leads if nobody else answers."""
    after = at.after(seat, action)
    return next(after.timeouts(1)) if after.is_open(action.decision) else after


def _moved(at: Moment, after: Moment, action: Action) -> set[int]:
    if after.public.hand != at.public.hand:
        return set()
    return {tile for tile in action.tiles if at.zone_of[tile][:2] != after.zone_of[tile][:2]}


def _faces(at: Moment, pick: Action) -> list[str]:
    return sorted(at.faces.get(tile, "") for tile in pick.tiles)
