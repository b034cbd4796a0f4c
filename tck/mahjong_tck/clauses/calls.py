"""What holds for every call: it returns, with the right types, and touches nothing."""

from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any, Final, get_args, get_origin

from mahjong_spi import (
    SEED_BYTES,
    Action,
    Event,
    Notes,
    PrivateView,
    PublicView,
    Results,
    Scheduled,
    Violation,
)
from mahjong_tck.judge import ClauseJudge, describe
from mahjong_tck.moment import Lineup, Moment
from mahjong_tck.registry import Scope, checks, clause, declare

NO_HANG = declare("calls.no-hang", "Every call returns within the time limit.")
NO_CRASH = declare("calls.no-crash", "No call ends or crashes the process.")
NO_EXCEPTION = declare("calls.no-exception", "No call raises in the course of a legal match.")
TYPES: Final = "calls.types"


@checks(NO_EXCEPTION, Scope.HAND_END)
def after_a_win(at: Moment, judge: ClauseJudge) -> None:
    """A win is where a state grows, so each is saved, restored and resampled."""
    if any(hand.winners for hand in at.results.hands[-1:]):
        at.restored(at.data).observed()
        at.world(judge.random.choice(at.seats))


@clause(TYPES, Scope.STATE, "Every answer has the types that the contract declares.", every=60)
def types(at: Moment, judge: ClauseJudge) -> None:
    expect_type(judge, "public_view", at.public, PublicView)
    expect_type(judge, "private_view", at.privates, tuple[PrivateView, ...])
    expect_type(judge, "legal_actions", at.offers, Mapping[int, tuple[Action, ...]])
    expect_type(judge, "scheduled", at.scheduled, Scheduled | None)
    expect_type(judge, "results", at.results, Results)
    expect_type(judge, "notes", tuple(at.notes.values()), tuple[Notes, ...])
    expect_type(judge, "picks", at.picks, tuple[Mapping[str, int], ...])
    expect_type(judge, "remembered", tuple(map(tuple, at.remembered)), tuple[tuple[int, ...], ...])
    expect_type(judge, "events", at.events, tuple[Event, ...])
    expect_type(judge, "to_bytes", at.data, bytes)
    expect_type(judge, "violation", at.attempt(0, Action(-1, "")).violation, Violation | None)


def expect_type(judge: ClauseJudge, name: str, value: object, kind: object) -> None:
    misfit = _misfit(value, kind)
    judge.that(misfit is None, f"{name} of the declared types", f"{name}{misfit}")


def _misfit(value: Any, kind: Any) -> str | None:
    """The path to the first part of a value that is not of its type."""
    # A string is the forward reference to plain data, which has a clause of its own.
    if (type(value) is kind and kind in (int, str)) or isinstance(kind, str):
        return None
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value is None else _misfit(value, arguments[0])
    fits = isinstance(value, (int, float) if kind is float else origin or kind)
    if not fits or (kind is int and type(value) is bool):
        return f" is {describe(repr(value))}, not {getattr(kind, '__name__', kind)}"
    parts: list[tuple[object, object, object]]
    if origin is tuple:
        kinds = arguments[:1] * len(value) if arguments[-1] is ... else arguments
        if len(kinds) != len(value):
            return f" is {describe(value)}, not of length {len(kinds)}"
        parts = list(zip(range(len(value)), value, kinds, strict=True))
    elif origin is Mapping:
        parts = [
            (k, *pair) for k, v in value.items() for pair in zip((k, v), arguments, strict=True)
        ]
    else:
        hints = kind.__annotations__ if hasattr(kind, "__match_args__") else {}
        parts = [(name, getattr(value, name), hint) for name, hint in hints.items()]
    for name, part, part_kind in parts:
        if misfit := _misfit(part, part_kind):
            return f"[{name!r}]{misfit}" if origin else f".{name}{misfit}"
    return None


@clause(
    "purity.state-unchanged",
    Scope.STEP,
    "No function changes the state that it is given.",
    every=40,
)
def state_unchanged(at: Moment, judge: ClauseJudge) -> None:
    # A copy, since the damage may be of a kind that the match's own calls have already done.
    copy = at.before.after(*at.move) if at.before and at.move else at.restored(at.data)
    data, seat = copy.data, judge.random.choice(at.seats)
    uses: dict[str, Callable[[], object]] = {
        "reading it": copy.observed,
        "resample": lambda: copy.resampled(seat, bytes(SEED_BYTES)),
        "a rejected apply": lambda: copy.attempt(seat, Action(at.public.decision, "")),
        "apply": lambda: [copy.attempt(a, offer[0]) for a, offer in copy.offers.items() if offer],
    }
    for name, use in uses.items():
        use()
        judge.same(f"state bytes after {name}", data, copy.afresh().data)


@clause(
    "purity.arguments-unchanged",
    Scope.LINEUP,
    "`create` neither changes nor keeps hold of its setup, and `choose` leaves its views alone.",
)
def arguments_unchanged(lineup: Lineup, judge: ClauseJudge) -> None:
    players, options = list(lineup.setup().players), dict[str, object]()
    first = lineup.create(lineup.setup(players=players, options=options))
    judge.same("the setup", (list(lineup.setup().players), {}), (players, options))
    data = first.data
    players.reverse()
    options.update(dict.fromkeys(lineup.profile.options))
    judge.same("state bytes once the setup has changed", data, first.afresh().data)
    for moment in (first, *first.timeouts(2)):
        for seat in moment.deciders:
            for bot in lineup.pack.descriptor.bots:
                before = repr((moment.public, moment.privates[seat]))
                moment.choice(bot, seat, 0)
                after = repr((moment.public, moment.privates[seat]))
                judge.that(before == after, f"bot {bot} leaves its views alone", "they changed")


NO_FILES = declare("purity.no-files", "No call touches a file, except to read packaged data.")
NO_SOCKETS = declare("purity.no-sockets", "No call uses a socket or starts a process.")
NO_OUTPUT = declare("purity.no-output", "No call prints to standard output, which is the host's.")
NO_CLOCK = declare("purity.no-clock", "No call reads a clock or sleeps.")
NO_RANDOMNESS = declare(
    "purity.no-ambient-randomness",
    "No call uses randomness that was not seeded from its arguments, or the environment.",
)

ALWAYS: Final = (NO_HANG, NO_CRASH, NO_EXCEPTION, NO_FILES, NO_SOCKETS, NO_OUTPUT)
PROFILED: Final = (NO_CLOCK, NO_RANDOMNESS)
