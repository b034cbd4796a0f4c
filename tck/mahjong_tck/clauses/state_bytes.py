"""State bytes: one state has one form, and no bytes can make an unsound state."""

import json
import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, Final

from mahjong_spi import SYSTEM, BytesError, decode, encode
from mahjong_tck.judge import Breach, ClauseJudge, Raised, describe
from mahjong_tck.moment import Lineup, Moment
from mahjong_tck.registry import PROBES, Scope, checks, clause

NO_PICKLE: Final = "bytes.no-pickle"

_PICKLE: Final = pickle.dumps(range(3), protocol=4)
# The msgpack headers of maps and arrays, each with the next wider one and its padding.
_WIDER: Final = {
    **{0x80 + size: bytes([0xDE, 0, size]) for size in range(16)},
    **{0x90 + size: bytes([0xDC, 0, size]) for size in range(16)},
    0xDC: bytes([0xDD, 0, 0]),
    0xDE: bytes([0xDF, 0, 0]),
}


def expect_valid(at: Moment, judge: ClauseJudge, what: str) -> None:
    """The state meets every clause that a state alone can meet, and can be played on from."""
    try:
        at.observed()
        for moment in (at, *at.timeouts(2)):
            for probe in PROBES:
                if probe.scope is Scope.STATE and probe.every < 10:
                    probe.check(moment, judge)
        for actor, offered in at.offers.items():
            if offered:
                at.after(actor, judge.random.choice(offered))
    except Breach as breach:
        raise Breach(
            f"{what} gives a valid state, so: {breach.expected}", breach.actual
        ) from breach


def _restored(at: Moment, judge: ClauseJudge, what: str, data: bytes) -> Moment | None:
    """``None`` if the pack refuses the bytes as it should."""
    restored: Moment | None = judge.unless_refused(BytesError, what, partial(at.restored, data))
    return restored


def _expect_refused_or_valid(
    at: Moment, judge: ClauseJudge, given: Iterable[tuple[str, bytes]]
) -> None:
    for what, data in given:
        if moment := _restored(at, judge, what, data):
            _expect_valid_somehow(moment, judge, f"accepting {what}")


def _expect_valid_somehow(at: Moment, judge: ClauseJudge, what: str) -> None:
    """Changed bytes may be those of a sound match with other players, or of another profile."""
    try:
        expect_valid(at, judge, what)
    except Breach:
        for profile in at.pack.descriptor.profiles:
            for count in profile.players:
                if (profile, count) != (at.lineup.profile, at.lineup.count):
                    with suppress(Breach, LookupError):
                        other = Moment(Lineup(at.pack, profile, count), at.state)
                        return expect_valid(other, judge, what)
        raise


@checks("bytes.bounded", Scope.HAND_END)
@clause(
    "bytes.bounded", Scope.STEP, "State bytes fit the descriptor's `max_state_bytes`.", every=10
)
def bounded(at: Moment, judge: ClauseJudge) -> None:
    limit = at.pack.descriptor.max_state_bytes
    judge.that(len(at.data) <= limit, f"at most {limit} bytes", len(at.data))


@clause(
    "bytes.round-trip",
    Scope.STEP,
    "Every state can be restored, and then shows the same and gives the same bytes.",
    every=30,
)
def round_trip(at: Moment, judge: ClauseJudge) -> None:
    restored = at.restored(at.data)
    judge.same("once restored", at.observed(), restored.observed())
    judge.same("state bytes once restored", at.data, restored.data)


@clause(
    "bytes.same-future",
    Scope.STEP,
    "A restored state has the same future: the same actions give the same events and views.",
    every=150,
)
def same_future(at: Moment, judge: ClauseJudge) -> None:
    restored = at.restored(at.data)
    for step in range(1, 25):
        if at.scheduled is None:
            break
        seat = judge.random.choice(at.deciders or [SYSTEM])
        action = at.scheduled.action if seat == SYSTEM else at.any_action(seat, judge.random)
        at, restored = at.after(seat, action), restored.after(seat, action)
        judge.same(f"events {step} steps on", at.events, restored.events)
    judge.same("in the end", at.observed(), restored.observed())


@clause(
    "bytes.canonical",
    Scope.STEP,
    """A state has one form: play from a restored state gives the same bytes, and padded or
    respelled bytes are refused.""",
    every=150,
)
def canonical(at: Moment, judge: ClauseJudge) -> None:
    restored = at.restored(at.data)
    for one, other in zip(at.timeouts(2), restored.timeouts(2), strict=False):
        judge.same("state bytes after a timeout", one.data, other.data)
    for what, data in _respelled(at.data):
        moment = _restored(at, judge, what, data)
        judge.that(moment is None or moment.data == data, f"BytesError for {what}", "accepted")


def _respelled(data: bytes) -> Iterator[tuple[str, bytes]]:
    yield "a trailing zero byte", data + b"\0"
    yield "a trailing space", data + b" "
    yield "a leading space", b" " + data
    if data[0] in _WIDER:
        yield "an overlong msgpack header", _WIDER[data[0]] + data[1:]


@clause(
    "bytes.truncated",
    Scope.STEP,
    "Truncated bytes raise `BytesError` or give a valid state, and never anything else.",
    every=150,
)
def truncated(at: Moment, judge: ClauseJudge) -> None:
    size = len(at.data)
    cuts = sorted({0, 1, size - 1, *(judge.random.randrange(size) for _ in range(6))})
    _expect_refused_or_valid(at, judge, ((f"the first {n} bytes", at.data[:n]) for n in cuts))


@clause(
    "bytes.mutated",
    Scope.STEP,
    "Bytes with a changed bit, byte or encoded value raise `BytesError` or give a valid state.",
    every=150,
)
def mutated(at: Moment, judge: ClauseJudge) -> None:
    _expect_refused_or_valid(at, judge, _mutations(at.data, judge.random))


def _mutations(data: bytes, chance: Random) -> Iterator[tuple[str, bytes]]:
    for _ in range(4):
        index = chance.randrange(len(data))
        byte = chance.choice((data[index] ^ 1 << chance.randrange(8), data[index - 1], 0, 255))
        yield f"byte {index} set to {byte}", data[:index] + bytes([byte]) + data[index + 1 :]
    # Blind changes mostly break the framing. These get past it, to the pack's own checks.
    with suppress(BytesError):
        value = decode(data)
        for _ in range(8):
            path, changed = _altered(value, chance)
            yield f"state{path}", encode(changed)


def _altered(value: Any, chance: Random) -> tuple[str, Any]:
    """A copy with one part changed, and which."""
    if value and isinstance(value, tuple | dict | bytes) and chance.random() < 0.85:
        if isinstance(value, bytes):
            index, byte = chance.randrange(len(value)), chance.choice((*value[:8], 0, 255))
            return f"[{index}] set to {byte}", value[:index] + bytes([byte]) + value[index + 1 :]
        copy: Any = dict(value) if isinstance(value, dict) else list(value)
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        path, copy[key] = _altered(value[key], chance)
        return f"[{key!r}]{path}", copy
    near: tuple[Any, ...] = ()
    if isinstance(value, bool):
        near = (not value, int(value))
    elif isinstance(value, int):
        near = (value // 2, value ^ 1, value ^ 4, -1, 1 << 40)
    elif type(value) in (tuple, bytes, str):
        near = (value[1:], value[:-1], value + value[-1:], value[::-1], value[:0])
    changed = chance.choice((*near, *near, None, "x", 0, ()))
    return f" set to {describe(repr(changed))}", changed


@clause(
    "bytes.foreign",
    Scope.LINEUP,
    "Foreign bytes, however large or deeply nested, raise `BytesError` or give a valid state.",
)
def foreign(lineup: Lineup, judge: ClauseJudge) -> None:
    first, limit = lineup.create(lineup.setup()), lineup.pack.descriptor.max_state_bytes
    values: tuple[Any, ...] = (None, 0, "state", [], {}, [1], [1, {}], {"schema": 1}, [0] * 20)
    given = {
        **{f"{value!r} as msgpack": encode(value) for value in values},
        **{f"{value!r} as JSON": json.dumps(value).encode() for value in values},
        **{f"{size} random bytes": judge.random.randbytes(size) for size in (1, 7, 64, limit)},
        "a pickle": _PICKLE,
        "deeply nested msgpack": b"\x91" * (limit - 1) + b"\0",
        "deeply nested JSON": b"[" * limit,
        "a huge array's header": b"\xdd\xff\xff\xff\xff",
        "bytes over the limit": first.data + bytes(limit),
    }
    _expect_refused_or_valid(first, judge, given.items())


@clause(NO_PICKLE, Scope.LINEUP, "Bytes are never unpickled, which would run code that they name.")
def no_pickle(lineup: Lineup, judge: ClauseJudge) -> None:
    """Only lays the bait: it is the watch on every call that sees ``pickle`` at work."""
    first = lineup.create(lineup.setup())
    for data in (first.data, _PICKLE):
        with suppress(Raised):
            first.restored(data)
        judge.asked += 1
