"""Every offered action is accepted, and no other."""

import re
from collections.abc import Iterable, Iterator
from itertools import permutations
from random import Random
from typing import Final, TypeAlias

from mahjong_spi import END_MATCH, SYSTEM, Action, ViolationCode
from mahjong_tck.judge import ClauseJudge, describe
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Feature, Scope, clause, declare

Attempt: TypeAlias = tuple[int, Action]

ACCEPTED: Final = "actions.offered-accepted"


def outsiders(at: Moment) -> tuple[int, ...]:
    return len(at.seats), len(at.seats) + 1, SYSTEM - 1, -len(at.seats) - 1, 1 << 40


def _samples(at: Moment, chance: Random) -> list[Attempt]:
    """An offered action or two of each actor."""
    return [
        (actor, action)
        for actor, offered in at.offers.items()
        for action in chance.sample(offered, min(2, len(offered)))
    ]


def borrowed(at: Moment, chance: Random) -> Iterator[Attempt]:
    for owner, action in _samples(at, chance):
        if owner != SYSTEM:
            yield from ((actor, action) for actor in at.offers if actor != owner)


def _from_outsiders(at: Moment, chance: Random) -> Iterator[Attempt]:
    return ((actor, action) for _, action in _samples(at, chance) for actor in outsiders(at))


def misdated(at: Moment, chance: Random) -> Iterator[Attempt]:
    for actor, action in _samples(at, chance):
        for decision in (action.decision - 1, action.decision + 1, 0, -1, 1 << 70):
            yield actor, action._replace(decision=decision)
    if at.before:
        yield from _samples(at.before, chance)


def garbled(at: Moment, chance: Random) -> Iterator[Attempt]:
    decision = at.public.decision
    for actor in at.offers:
        yield actor, Action(decision, chance.choice(("", "no such action", "\0", "🀄" * 5_000)))
    for actor, action in _samples(at, chance):
        key, tile = action.key, str(chance.choice(list(at.zone_of)))
        renumbered = (re.sub(r"\d+", number, key) for number in (tile, "-1", "99999", r"0\g<0>"))
        for wrong in (key[:-1], f"{key} ", key.swapcase(), *renumbered):
            yield actor, action._replace(key=wrong)


def unoffered(at: Moment, attempts: Iterable[Attempt]) -> Iterator[Attempt]:
    legal = {(actor, *action[:2]) for actor, offered in at.offers.items() for action in offered}
    return (attempt for attempt in attempts if (attempt[0], *attempt[1][:2]) not in legal)


def expect_rejection(at: Moment, judge: ClauseJudge, attempts: Iterable[Attempt]) -> None:
    for actor, action in attempts:
        state, events, violation = at.attempt(actor, action)
        what = f"actor {actor}'s {describe(repr(action.key))} for decision {action.decision}"
        judge.that(violation is not None, f"{what} is rejected", "it was accepted")
        judge.that(state is at.state, f"{what} returns the same state object", "another object")
        judge.that(events == (), f"{what} has no events", events)


@clause(ACCEPTED, Scope.STEP, "Every offered action is accepted.", every=20)
def offered_accepted(at: Moment, judge: ClauseJudge) -> None:
    for actor, offered in at.offers.items():
        for action in offered:
            violation = at.attempt(actor, action).violation
            judge.that(violation is None, f"actor {actor}'s {action.key!r} is accepted", violation)


@clause("actions.keys", Scope.STATE, "An actor's keys are distinct, and a player's have labels.")
def keys(at: Moment, judge: ClauseJudge) -> None:
    for actor, offered in at.offers.items():
        if offered:
            judge.that(len({a.key for a in offered}) == len(offered), "distinct keys", offered)
            judge.that(actor == SYSTEM or all(a.label for a in offered), "labels", offered)


@clause(
    "actions.decision",
    Scope.STATE,
    "Every offered action belongs to the decision that the public view names.",
)
def decision(at: Moment, judge: ClauseJudge) -> None:
    decisions = {action.decision for offered in at.offers.values() for action in offered}
    if decisions:
        judge.same("the actions' decisions", {at.public.decision}, decisions)


@clause(
    "actions.decisions-rise",
    Scope.STEP,
    "Decision ids never fall, and a timeout always closes its decision.",
)
def decisions_rise(at: Moment, judge: ClauseJudge) -> None:
    if at.before and at.move:
        least = at.before.public.decision + (at.move[0] == SYSTEM and at.scheduled is not None)
        judge.that(at.public.decision >= least, f"decision {least} or later", at.public.decision)


@clause(
    "actions.key-alone",
    Scope.STEP,
    "An action is told by its decision and key: its label and tiles are never trusted.",
    every=60,
)
def key_alone(at: Moment, judge: ClauseJudge) -> None:
    for actor, action in _samples(at, judge.random):
        honest, tiles = at.after(actor, action), tuple(judge.random.sample(list(at.zone_of), 1))
        for forged in (Action(*action[:2]), Action(*action[:2], "forged", tiles)):
            after = at.after(actor, forged)
            judge.same(f"{forged}", (honest.events, honest.data), (after.events, after.data))


@clause(
    "actions.other-seat",
    Scope.STEP,
    "Another seat's action is rejected. Every rejection has the same state object and no events.",
    every=15,
)
def other_seat(at: Moment, judge: ClauseJudge) -> None:
    expect_rejection(at, judge, unoffered(at, borrowed(at, judge.random)))


@clause(
    "actions.outsider",
    Scope.STEP,
    "An outsider is offered nothing, and any action of theirs is rejected.",
    every=60,
)
def outsider(at: Moment, judge: ClauseJudge) -> None:
    for actor in outsiders(at):
        judge.same(f"actor {actor}'s actions", (), at.pack.call("legal_actions", at.state, actor))
    expect_rejection(at, judge, _from_outsiders(at, judge.random))


@clause("actions.stale", Scope.STEP, "An action of another decision is rejected.", every=30)
def stale(at: Moment, judge: ClauseJudge) -> None:
    expect_rejection(at, judge, unoffered(at, misdated(at, judge.random)))


@clause(
    "actions.repeated",
    Scope.STEP,
    "An actor answers a decision once: a repeat, or a change of mind, is rejected.",
    every=4,
)
def repeated(at: Moment, judge: ClauseJudge) -> None:
    if at.before and at.move:
        actor, action = at.move
        second_thought = judge.random.choice(at.before.offers[actor])
        expect_rejection(at, judge, [(actor, action), (actor, second_thought)])


@clause(
    "actions.garbage",
    Scope.STEP,
    "A key that is not offered is rejected, be it nonsense, a near miss or one offered earlier.",
    every=30,
)
def garbage(at: Moment, judge: ClauseJudge) -> None:
    judge.memory.update((action.key, None) for _, action in _samples(at, judge.random))
    earlier = judge.random.sample(list(judge.memory), min(8, len(judge.memory)))
    revived = [(actor, Action(at.public.decision, k)) for actor in at.deciders for k in earlier]
    expect_rejection(at, judge, unoffered(at, [*garbled(at, judge.random), *revived]))


@clause(
    "actions.system-only",
    Scope.STEP,
    "The system's actions are never offered to a player, or accepted from one.",
    every=15,
)
def system_only(at: Moment, judge: ClauseJudge) -> None:
    actions = (*at.offers[SYSTEM], Action(at.public.decision, END_MATCH))
    expect_rejection(at, judge, ((seat, action) for seat in at.seats for action in actions))


@clause(
    "actions.violation-codes",
    Scope.STEP,
    "A rejection has the first `ViolationCode` that applies, and a message.",
    every=100,
)
def violation_codes(at: Moment, judge: ClauseJudge) -> None:
    sources = borrowed, _from_outsiders, misdated, garbled
    for actor, action in unoffered(at, (a for source in sources for a in source(at, judge.random))):
        applies = {
            ViolationCode.UNKNOWN_PLAYER: actor not in at.offers,
            ViolationCode.MATCH_OVER: at.scheduled is None,
            ViolationCode.STALE: action.decision != at.public.decision,
            ViolationCode.NOT_YOUR_TURN: not at.offers.get(actor),
            ViolationCode.NOT_OFFERED: True,
        }
        if violation := at.attempt(actor, action).violation:
            due = next(code for code, holds in applies.items() if holds)
            judge.same(f"the code for actor {actor}'s {describe(action)}", due, violation.code)
            judge.that(violation.message, "a message", violation)


@clause(
    "actions.answer-order",
    Scope.STEP,
    "The order in which simultaneous answers arrive does not change the outcome.",
    needs=Feature.RIVALS,
)
def answer_order(at: Moment, judge: ClauseJudge) -> None:
    rivals = at.deciders
    # Where all are asked and most can only pass, the order seldom could matter.
    contested = sum(map(at.has_a_choice, rivals)) > 1
    if len(rivals) < 2 or not (contested or not judge.memory):
        return
    judge.memory["tried"] = True
    firsts = [(seat, at.offers[seat][0]) for seat in rivals]
    mixes = [[(s, at.any_action(s, judge.random)) for s in rivals] for _ in range(3 * contested)]
    for answers in (firsts, *mixes):
        orders = list(permutations(answers))
        # Of the 24 orders of four players: the first, the last, and four more.
        if len(orders) > 6:
            orders = [orders[0], orders[-1], *judge.random.sample(orders[1:-1], 4)]
        usual, *others = (_outcome(at, order) for order in orders)
        for outcome in others:
            keyed = {seat: action.key for seat, action in answers}
            judge.same(f"the outcome of {keyed} in any order", usual, outcome)


def _outcome(at: Moment, answers: Iterable[Attempt]) -> dict[str, object]:
    decision, public_events = at.public.decision, []
    for seat, action in answers:
        # A pack may close the decision as soon as no other answer could change the outcome.
        if at.is_open(decision):
            at = at.after(seat, action)
            public_events += at.heard(None)
    return {**at.observed(), "public events": public_events}


@clause(
    "actions.answers-independent",
    Scope.STEP,
    "One player's answer never voids another's actions while their decision is open.",
    needs=Feature.RIVALS,
)
def answers_independent(at: Moment, judge: ClauseJudge) -> None:
    if not (at.before and at.move and at.move[0] != SYSTEM):
        return
    waiting = [seat for seat in at.before.deciders if seat != at.move[0]]
    if waiting and at.public._replace(decision=0) == at.before.public._replace(decision=0):
        for seat in waiting:
            judge.same(f"player {seat}'s actions", at.before.offers[seat], at.offers[seat])


@clause(
    "actions.scheduled",
    Scope.STATE,
    "Until the match is over a legal system action is scheduled, after a delay of 0 or more.",
)
def scheduled(at: Moment, judge: ClauseJudge) -> None:
    judge.same("whether nothing is scheduled", at.results.finished, at.scheduled is None)
    if at.scheduled:
        legal = [action[:2] for action in at.offers[SYSTEM]]
        judge.that(at.scheduled.action[:2] in legal, "one of the system's actions", at.scheduled)
        judge.that(at.scheduled.delay_ms >= 0, "a delay of 0 or more", at.scheduled)


@clause(
    "actions.one-deadline",
    Scope.STEP,
    "A decision's scheduled action and delay stay the same while answers come in.",
    needs=Feature.RIVALS,
)
def one_deadline(at: Moment, judge: ClauseJudge) -> None:
    if at.before and at.scheduled and at.before.public.decision == at.public.decision:
        judge.same("scheduled", at.before.scheduled, at.scheduled)


@clause(
    "actions.end-match",
    Scope.STEP,
    "Where `END_MATCH` is offered, it finishes the match and keeps the hands played.",
    needs=Feature.END_MATCH,
)
def end_match(at: Moment, judge: ClauseJudge) -> None:
    for action in at.offers[SYSTEM]:
        if action.key == END_MATCH:
            after, played = at.after(SYSTEM, action), at.results.hands
            judge.that(after.results.finished and not after.scheduled, "the end", after.scheduled)
            judge.same("the hands played", played, after.results.hands[: len(played)])


@clause("actions.after-the-end", Scope.STATE, "A finished match offers and accepts nothing.")
def after_the_end(at: Moment, judge: ClauseJudge) -> None:
    if at.results.finished:
        judge.same("actions", dict.fromkeys(at.offers, ()), at.offers)
        last = _samples(at.before, judge.random) if at.before else []
        redated = [(actor, Action(at.public.decision, action.key)) for actor, action in last]
        expect_rejection(at, judge, last + redated)


SCRIPTS = declare(
    "actions.scenario-scripts",
    "Each scenario has a setup of the pack's own, and each action of its script is offered.",
    Feature.SCENARIOS,
)
