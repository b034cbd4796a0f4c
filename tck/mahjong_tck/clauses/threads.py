"""Calls that run at once keep their answers apart.

Threads left to themselves seldom switch at the one line that matters. So the kit pauses a call at
each line that it has not paused at before, and lets another thread make whole calls meanwhile.
Whatever the two share is then overwritten at the worst time. That misses a value that each call
sets and puts back, so the two calls are also run side by side, line for line.
"""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import count
from random import Random
from types import FrameType
from typing import Any, Final, NamedTuple

from mahjong_spi import SEED_BYTES, SYSTEM
from mahjong_tck.guard import Guarded
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Scope, checks, clause

CLAUSE: Final = "determinism.concurrent"
_PAUSES: Final = 25
"""In one call. Later calls take up the lines that are left."""
_SLOW: Final = ("choose", "from_bytes")
"""A bot may think for long, and restoring may play a hand again. These get few pauses."""
_TRACED: Final = 5_000
"""A call runs freely after so many lines."""
_PATIENCE_SECONDS: Final = 0.25
"""The other thread may be waiting for a lock that the paused call holds."""


class Call(NamedTuple):
    method: str
    arguments: tuple[object, ...]


@clause(
    CLAUSE,
    Scope.STEP,
    "Calls that two threads make at the same time get the answers that each would get alone.",
    every=150,
)
def concurrent(at: Moment, judge: ClauseJudge) -> None:
    if judge.may(at.public.hand, 4) and judge.may("position", 2 * at.lineup.scale):
        _expect_kept_apart(at, judge)


@checks(CLAUSE, Scope.STEP)
def in_a_later_hand(at: Moment, judge: ClauseJudge) -> None:
    if at.before and not at.same_hand and judge.may("deal", 1):
        _expect_kept_apart(at, judge)


def _expect_kept_apart(at: Moment, judge: ClauseJudge) -> None:
    chance, pack = judge.random, at.pack
    seat = chance.choice(at.deciders or at.seats)
    # A state that is new to the pack, so that none of its caches has the answers.
    fresh = at.resampled(seat, chance.randbytes(SEED_BYTES))
    others = [next(at.timeouts(1), at), _stranger(at, chance)]
    ours, *theirs = (dict(_calls(m, s, chance)) for m, s in ((fresh, seat), *_seated(others, seat)))
    if at.before and at.move:
        ours["the last move"] = Call("apply", (at.before.state, *at.move))
    with ThreadPoolExecutor(1) as thread:
        for name, call in ours.items():
            rivals = [calls.get(name) or calls.get(call.method) or call for calls in theirs]
            if call.method not in _SLOW:
                answers = _interrupted(pack, thread, call, [call, *rivals], _PAUSES)
            elif chance.random() < at.lineup.scale / 3 and judge.may(name, at.lineup.scale):
                answers = _interrupted(pack, thread, call, rivals[-1:], at.lineup.scale**2)
            else:
                continue
            if len(answers) > 1:
                answers += _side_by_side(pack, thread, call, rivals[-1])
            _expect_as_alone(pack, judge, answers)


def _seated(moments: list[Moment], seat: int) -> Iterator[tuple[Moment, int]]:
    """Each with a player who has actions: another than this one, if there is a choice."""
    for at in moments:
        yield at, min(at.deciders or at.seats, key=lambda other: other == seat)


def _stranger(at: Moment, chance: Random) -> Moment:
    """A position of another match, in the same phase if that comes soon."""
    names = ("Wu", "Xi", "Yo", "Zed")[: len(at.seats)]
    first = at.lineup.create(at.lineup.setup(players=names, seed=chance.randbytes(SEED_BYTES)))
    return next((m for m in first.timeouts(8) if m.public.phase == at.public.phase), first)


def _calls(at: Moment, seat: int, chance: Random) -> Iterator[tuple[str, Call]]:
    """One call of each method, by name. The cheap come first, and take the lines that all share."""
    state, seed = at.state, chance.randbytes(SEED_BYTES)
    calls = [Call(method, (state,)) for method in ("scheduled", "results", "public_view")]
    for method in ("legal_actions", "private_view", "notes", "picks", "remembered"):
        calls.append(Call(method, (state, seat)))
    if at.offers[seat]:
        calls.append(Call("apply", (state, seat, at.any_action(seat, chance))))
    elif at.scheduled:
        calls.append(Call("apply", (state, SYSTEM, at.scheduled.action)))
    calls += [Call("to_bytes", (state,)), Call("create", (at.lineup.setup(seed=seed),))]
    calls += [Call("resample", (state, seat, seed)), Call("from_bytes", (at.data,))]
    yield from ((call.method, call) for call in calls)
    for bot in at.pack.descriptor.bots if at.offers[seat] else ():
        views = at.public, at.privates[seat], at.offers[seat]
        yield f"bot {bot}", Call("choose", (bot, *views, chance.getrandbits(32)))


def _interrupted(
    pack: Guarded, thread: ThreadPoolExecutor, call: Call, rivals: list[Call], limit: int
) -> list[tuple[Call, object]]:
    """Every answer that comes of pausing the call at new places, for the rivals to run."""
    pauses: list[Future[list[object]]] = []

    def pause(place: object) -> None:
        if len(pauses) < limit and place not in pack.interrupted and all(map(Future.done, pauses)):
            pack.interrupted.add(place)
            pauses.append(thread.submit(lambda: [_ask(pack, rival) for rival in rivals]))
            wait(pauses[-1:], _PATIENCE_SECONDS)

    with _between_lines(pause):
        answer = _ask(pack, call)
    return [(call, answer), *(p for f in pauses for p in zip(rivals, f.result(), strict=True))]


def _side_by_side(
    pack: Guarded, thread: ThreadPoolExecutor, call: Call, rival: Call
) -> list[tuple[Call, object]]:
    def haltingly(call: Call) -> object:
        places: set[object] = set()

        def give_way(place: object) -> None:
            if place not in places and len(places) < 4 * _PAUSES:
                places.add(place)
                time.sleep(1e-5)

        with _between_lines(give_way):
            return _ask(pack, call)

    elsewhere = thread.submit(haltingly, rival)
    return [(call, haltingly(call)), (rival, elsewhere.result())]


@contextmanager
def _between_lines(visit: Callable[[object], None]) -> Iterator[None]:
    """Call ``visit`` as this thread goes from one line to another, with the two as its place."""
    last: object = None
    lines = count()

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal last
        if next(lines) == _TRACED:
            sys.settrace(None)
        elif event != "call":
            here = frame.f_code.co_filename, frame.f_lineno
            visit((last, here))
            last = here
        return trace

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(outer)


def _ask(pack: Guarded, call: Call) -> object:
    return pack.call_unwatched(call.method, *call.arguments)


def _expect_as_alone(pack: Guarded, judge: ClauseJudge, answers: list[tuple[Call, object]]) -> None:
    alone: dict[int, object] = {}
    for call, answer in answers:
        if id(call) not in alone:
            alone[id(call)] = _comparable(pack, call, _ask(pack, call))
        judge.same(
            f"{call.method} beside another thread", alone[id(call)], _comparable(pack, call, answer)
        )


def _comparable(pack: Guarded, call: Call, answer: Any) -> object:
    """States need not be comparable, but their bytes are."""
    if call.method in ("create", "apply"):
        return answer._replace(state=pack.call_unwatched("to_bytes", answer.state))
    if call.method in ("resample", "from_bytes"):
        return pack.call_unwatched("to_bytes", answer)
    return answer
