"""A timeout answers for the players who are silent, and does no more.

The kit finds out what a timeout did by trying the answers that the silent players could have
given, until one way of answering leads where the timeout leads.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, islice, product
from math import prod
from typing import Final, TypeAlias

from mahjong_spi import Action
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Feature, Scope, clause

Answers: TypeAlias = dict[int, Action]
Aspect: TypeAlias = Callable[[Moment], object]

MAX_WAYS: Final = 400
_TRIES: Final = 4


def _table(at: Moment) -> object:
    """Where the tiles lie and who has won, without any word that a player was late."""
    public = at.public
    return public.zones, public.turn, at.privates, public.result and public.result.winners


def _everything(at: Moment) -> object:
    return at.public, at.privates, at.notes, at.offers


def _answered(at: Moment, answers: Answers) -> Moment:
    for seat, action in answers.items():
        # A pack may close the decision as soon as no other answer could change the outcome.
        if at.is_open(action.decision):
            at = at.after(seat, action)
    return at


def _candidates(at: Moment, seat: int, after: Moment) -> list[Action]:
    """What a player may have been made to do. Defaults are mostly offered last, so those first."""
    held = set(at.hand(seat))
    gone = held.difference(after.hand(seat)) if after.public.hand == at.public.hand else set()
    candidates: list[Action] = []
    for action in reversed(at.offers[seat]):
        if gone and held.intersection(action.tiles) and gone.isdisjoint(action.tiles):
            continue
        if count := at.picks[seat].get(action.key):
            tiles = gone.intersection(action.tiles) or action.tiles
            sets = islice(combinations(tiles, count), MAX_WAYS + 1)
            candidates += map(action.picking, sets)
        else:
            candidates.append(action)
    return candidates


def _ways(at: Moment, aspect: Aspect) -> Iterator[Answers] | None:
    """The silent players' answers that end as the timeout does; ``None`` if too many to try."""
    after, silent = next(at.timeouts(1)), at.deciders
    candidates = [_candidates(at, seat, after) for seat in silent]
    if prod(map(len, candidates)) > MAX_WAYS:
        return None
    timed_out = aspect(after)
    ways = (dict(zip(silent, actions, strict=True)) for actions in product(*candidates))
    return (way for way in ways if aspect(_answered(at, way)) == timed_out)


@clause(
    "actions.timeout-keeps-answers",
    Scope.STEP,
    """A timeout keeps the answers already given. Play goes on as if each silent player had given
    one of theirs.""",
    needs=Feature.RIVALS,
)
def keeps_answers(at: Moment, judge: ClauseJudge) -> None:
    if at.deciders and at.deciders != [at.public.turn]:
        judge.asked += len(at.deciders) > 1
        for world in at.variations(judge.random):
            if len(world.deciders) > 1:
                for given in _partial_answers(world, judge):
                    _expect_kept(world, given, judge)


def _partial_answers(at: Moment, judge: ClauseJudge) -> Iterator[Answers]:
    """Some answer of one player's, with or without others', while at least one stays silent."""
    chance, rivals = judge.random, at.deciders
    firsts = [(s, action) for s in rivals if at.has_a_choice(s) for action in at.offers[s]]
    for seat, action in chance.sample(firsts, min(len(firsts), _TRIES)):
        if count := at.picks[seat].get(action.key):
            action = action.picking(chance.sample(action.tiles, count))
        others = [rival for rival in rivals if rival != seat]
        joining = chance.sample(others, chance.randrange(len(others)))
        given = [(seat, action), *((other, at.any_action(other, chance)) for other in joining)]
        yield dict(chance.sample(given, len(given)))


def _expect_kept(at: Moment, given: Answers, judge: ClauseJudge) -> None:
    waiting = _answered(at, given)
    if not waiting.is_open(at.public.decision):
        return
    for aspect in (_everything, _table):
        ways = _ways(waiting, aspect)
        if ways is None or next(ways, None) is not None:
            return
        # A pack may mark or fine those who are late. Then no timeout is like an answer in this
        # aspect, not even the one that has no answers to lose.
        unanswered = _ways(at, aspect)
        keys = {seat: action.key for seat, action in given.items()}
        judge.that(
            unanswered is None or next(unanswered, None) is None,
            f"the answers {keys} count when players {waiting.deciders} time out",
            f"it leads to {[event.text for event in next(waiting.timeouts(1)).heard(None)]}",
        )


@clause(
    "leaks.timeouts",
    Scope.STEP,
    """What a timeout does for a player depends only on what that player knows: it is the same
    move in a state and in its resamples for them.""",
    every=6,
)
def blind(at: Moment, judge: ClauseJudge) -> None:
    judge.asked += 1
    if not (choosing := list(filter(at.has_a_choice, at.deciders))):
        return
    seat, alone = judge.random.choice(choosing), len(choosing) > 2 or judge.random.random() < 0.5
    worlds = (at, *(at.world(seat, number) for number in range(at.lineup.scale)))
    moves: list[set[str]] = []
    for world in worlds:
        others = [other for other in world.deciders if other != seat and alone]
        waiting = _answered(world, {other: world.offers[other][-1] for other in others})
        if waiting.is_open(at.public.decision) and (ways := _ways(waiting, _table)) is not None:
            moves.append({way[seat].key for way in ways})
    if any(moves):
        actual = " or ".join(sorted({str(sorted(keys) or "none of theirs") for keys in moves}))
        expected = f"one move for player {seat}, whatever they cannot see"
        judge.that(set.intersection(*moves), expected, actual)
    elif at.deciders == [seat]:
        # The timeout is no action of theirs. It must still take the same tiles from them.
        held = at.hand(seat)
        left = [set(held).difference(next(world.timeouts(1)).hand(seat)) for world in worlds]
        for tiles in left if not at.public.result else ():
            judge.same(f"the tiles that a timeout takes from player {seat}", left[0], tiles)
