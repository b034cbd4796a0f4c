"""Every bit of the seed counts towards every wall.

A seed that is folded shows as two seeds with one wall. The kit deals under seeds that the usual
folds make alike, and under enough others that a short hash of the seed repeats.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import comb, factorial, prod
from typing import Final, NamedTuple

from mahjong_tck.deals import Deals
from mahjong_tck.judge import Breach, ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.odds import expect_chance, expect_no_clue
from mahjong_tck.registry import Scope, clause

_NEVER: Final = 1e-20
"""So small a chance that none of a billion pairs of walls would meet it."""
_WHOLE_MATCHES: Final = 4
_MATCH_STEPS: Final = 1_000
_DRAWS: Final = 8


class _Wall(NamedTuple):
    seed: bytes
    deal: Moment

    def __str__(self) -> str:
        return f"hand {self.deal.public.hand} of seed {self.seed.hex()}"


@clause(
    "determinism.walls-differ",
    Scope.DEALS,
    """No two seeds give the same wall, in the first hand or a later one, and the tiles that are
    drawn vary as much as those that are dealt.""",
)
def walls_differ(deals: Deals, judge: ClauseJudge) -> None:
    firsts = [_Wall(deal.setup.seed, deal) for deal in deals.all if deal.setup]
    walls = [*firsts, *_later_walls(firsts, steps=3 * len(firsts))]
    dealt: dict[object, _Wall] = {}
    for wall in walls:
        earlier = dealt.setdefault(_hands(wall.deal), wall)
        if earlier is not wall and _chance_of_agreeing(earlier.deal, wall.deal) < _NEVER:
            raise Breach(f"different walls in {earlier} and {wall}", "they are the same")

    # Only the deal may repeat, with the rest of the wall shuffled well.
    likeliest = max(prod(chance for _, chance in _sightings(w.deal, 0)) for w in walls[:50])
    due = comb(len(walls), 2) * factorial(deals.lineup.count) * likeliest
    repeats = len(walls) - len(dealt)
    judge.that(repeats <= 10 * due + 10, f"{len(walls)} different deals", f"{repeats} repeat")

    _expect_mixed_draws(deals.all[-(40 if deals.lineup.options else 100) :], judge)


def _expect_mixed_draws(deals: list[Moment], judge: ClauseJudge) -> None:
    """The rest of the wall is neither the same each time nor sorted."""
    draws = [[face for face, _ in _sightings(at, _DRAWS)][len(at.faces) :] for at in deals]
    expect_no_clue(judge, "the draw's number", [p for faces in draws for p in enumerate(faces)])
    order = [face.id for face in deals[0].pack.descriptor.faces].index
    pairs = [pair for faces in draws for pair in zip(faces[::2], faces[1::2], strict=False)]
    rising = Counter(order(one) < order(other) for one, other in pairs if one != other)
    expect_chance(judge, "the draw before", max(rising.values(), default=0), rising.total(), 0.5)


def _hands(at: Moment) -> object:
    """The faces that were dealt, in their order, whoever got which hand."""
    return frozenset(tuple(at.faces[tile] for tile in at.hand(seat)) for seat in at.seats)


def _later_walls(firsts: list[_Wall], steps: int) -> Iterator[_Wall]:
    """The next hands of a few matches, and the second hand of as many as the steps allow."""
    for number, (seed, first) in enumerate(firsts):
        ended = 0
        for at in first.timeouts(_MATCH_STEPS * first.lineup.scale // 4):
            steps -= 1
            if len(at.results.hands) > ended and at.public.result is None and at.scheduled:
                ended = len(at.results.hands)
                yield _Wall(seed, at)
                if number >= _WHOLE_MATCHES:
                    break
            at.before = None
        if not ended or (steps <= 0 and number >= _WHOLE_MATCHES - 1):
            return


def _sightings(deal: Moment, steps: int) -> Iterator[tuple[str, float]]:
    """The faces as timeouts bring them into sight, each with its chance in a fair shuffle."""
    hand = None
    for at in islice(_from(deal), steps + 1):
        if at.public.hand != hand:
            hand, seen, left = at.public.hand, set[int](), Counter(at.lineup.most_copies)
            tiles = len(at.zone_of)
        for tile in at.zone_of:
            if tile in at.faces and tile not in seen:
                face = at.faces[tile]
                yield face, min(1, max(1, left[face]) / (tiles - len(seen)))
                seen.add(tile)
                left[face] -= 1


def _from(at: Moment) -> Iterator[Moment]:
    yield at
    yield from at.timeouts(_MATCH_STEPS)


def _chance_of_agreeing(one: Moment, other: Moment) -> float:
    """How likely two fair walls are to agree for as long as these do."""
    chance = 1.0
    ours, theirs = (_sightings(deal, _MATCH_STEPS) for deal in (one, other))
    # The hands are known to agree, though they may have gone to other players.
    for number, ((face, odds), (twin, _)) in enumerate(zip(ours, theirs, strict=False)):
        if chance < _NEVER or (number >= len(one.faces) and face != twin):
            break
        chance *= odds
    return chance
