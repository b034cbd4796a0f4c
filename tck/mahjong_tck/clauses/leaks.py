"""Nothing that a player is shown depends on what they may not know.

These clauses compare a state with the worlds that ``resample`` makes of it.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from mahjong_spi import SYSTEM, PublicView
from mahjong_tck.clauses import actions
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Feature, Scope, clause


def _expect_alike(
    at: Moment, judge: ClauseJudge, what: str, seen: Callable[[Moment, int], object]
) -> None:
    for viewer in at.seats:
        where = f"after resampling for player {viewer}, {what}"
        judge.same(where, seen(at, viewer), seen(at.world(viewer), viewer))


@clause("leaks.public-view", Scope.STEP, "`resample` leaves the public view unchanged.", every=20)
def public_view(at: Moment, judge: ClauseJudge) -> None:
    _expect_alike(at, judge, "public_view", lambda world, _: world.public)
    _expect_alike(at, judge, "facts", lambda world, _: repr(world.public.facts))


@clause(
    "leaks.private-view",
    Scope.STEP,
    "`resample` leaves the viewer's private view unchanged.",
    every=40,
)
def private_view(at: Moment, judge: ClauseJudge) -> None:
    _expect_alike(at, judge, "faces", lambda world, seat: list(world.privates[seat].faces.items()))


@clause(
    "leaks.offers",
    Scope.STEP,
    "`resample` leaves the viewer's actions unchanged, and which of them are picks.",
    every=20,
)
def offers(at: Moment, judge: ClauseJudge) -> None:
    _expect_alike(at, judge, "legal_actions", lambda world, seat: world.offers[seat])
    _expect_alike(at, judge, "picks", lambda world, seat: list(world.picks[seat].items()))


@clause(
    "leaks.notes",
    Scope.STEP,
    "`resample` leaves the viewer's notes unchanged, and a spectator's.",
    every=20,
)
def notes(at: Moment, judge: ClauseJudge) -> None:
    def seen(world: Moment, viewer: int) -> object:
        return {v: (world.notes[v], list(world.notes[v].marks)) for v in (None, viewer)}

    _expect_alike(at, judge, "notes", seen)


@clause(
    "leaks.stored-notes",
    Scope.STEP,
    """Where one player's action leads to the same views and events in a state and its resamples,
    it leads to the same notes, until the hand ends.""",
    every=40,
)
def stored_notes(at: Moment, judge: ClauseJudge) -> None:
    """A note that the state keeps, such as "ready", is alike in all worlds until play goes on."""
    judge.asked += 1
    if len(at.deciders) != 1 or not at.pack.overrides("notes"):
        return
    actor, viewer = at.deciders[0], judge.random.choice(at.seats)
    key = at.any_action(actor, judge.random).key
    # Another's tile must get the same face in two worlds, so it takes more of them.
    worlds = (at, *(at.world(viewer, n) for n in range(3 if viewer == actor else 8)))
    alone = (world for world in worlds if world.deciders == [actor])
    led_to = [w.after(actor, action) for w in alone if (action := w.named(actor, key))]
    for one, other in combinations(led_to, 2):
        for listener in (None, viewer):
            heard_alike = one.heard(listener) == other.heard(listener)
            if heard_alike and _look_alike(one, other, listener) and not one.public.result:
                who = "a spectator" if listener is None else f"player {listener}"
                judge.same(f"the notes of {who}", one.notes[listener], other.notes[listener])


@clause(
    "leaks.deadline-and-results",
    Scope.STEP,
    "`resample` leaves the scheduled delay and the results unchanged.",
    every=40,
)
def deadline_and_results(at: Moment, judge: ClauseJudge) -> None:
    def seen(world: Moment, _: int) -> object:
        return {"delay": world.scheduled and world.scheduled.delay_ms, "results": world.results}

    _expect_alike(at, judge, "the", seen)


@clause(
    "leaks.rejections",
    Scope.STEP,
    "`resample` leaves the code and message of each of the viewer's rejections unchanged.",
    every=100,
)
def rejections(at: Moment, judge: ClauseJudge) -> None:
    sources = actions.borrowed, actions.misdated, actions.garbled
    tried = list(actions.unoffered(at, (a for source in sources for a in source(at, judge.random))))

    def seen(world: Moment, viewer: int) -> object:
        own = (action for actor, action in tried if actor == viewer)
        return {f"{a.decision} {a.key[:20]}": world.attempt(viewer, a).violation for a in own}

    _expect_alike(at, judge, "violations", seen)


def _branches(at: Moment, judge: ClauseJudge, tries: int) -> Iterator[tuple[int, list[Moment]]]:
    """A viewer, and where a timeout or an action of theirs leads in each of several worlds."""
    viewer = judge.random.choice([*at.deciders, *at.deciders, judge.random.choice(at.seats)])
    if at.scheduled:
        others, offered = (at, *(at.world(viewer, n) for n in range(3))), at.offers[viewer]
        for action in judge.random.sample(offered, min(tries, len(offered))):
            yield viewer, [world.after(viewer, action) for world in others]
        if not offered:
            yield viewer, [after for world in others for after in world.timeouts(1)]


@clause(
    "leaks.events",
    Scope.STEP,
    """Where one action leads to the same views and notes in a state and its resamples, it gives
    the viewer and spectators the same events.""",
    every=20,
)
def events(at: Moment, judge: ClauseJudge) -> None:
    # Views may differ by right: a claim window opens in one world only, or a new face is drawn.
    for viewer, branches in _branches(at, judge, tries=8):
        for one, other in combinations(branches, 2):
            for listener in (None, viewer):
                ours, theirs = one.heard(listener), other.heard(listener)
                if ours == theirs or (
                    _look_alike(one, other, listener)
                    and one.notes[listener] == other.notes[listener]
                ):
                    who = "public" if listener is None else f"player {viewer}'s"
                    judge.same_spelling(f"{who} events", ours, theirs)


def _look_alike(one: Moment, other: Moment, viewer: int | None) -> bool:
    return (
        _open_decision(one) == _open_decision(other)  # settles most pairs, and costs less
        and one.public == other.public
        and one.known_to(viewer) == other.known_to(viewer)
    )


def _open_decision(at: Moment) -> int | None:
    return at.scheduled.action.decision if at.scheduled else None


@clause(
    "leaks.decision-ids",
    Scope.STEP,
    """Resamples that reach the same public position give it the same decision id, whether or not
    anyone was asked, or answered, on the way.""",
    every=60,
)
def decision_ids(at: Moment, judge: ClauseJudge) -> None:
    for _, branches in _branches(at, judge, tries=1):
        paths = [[moment.public for moment in (b, *b.timeouts(1))] for b in branches]
        for ours, theirs in combinations(paths, 2):
            for view in ours:
                if (ids := _ids_of(view, theirs)) and len(_ids_of(view, ours)) == 1:
                    judge.that(view.decision in ids, f"decision {view.decision} in each world", ids)


def _ids_of(view: PublicView, path: list[PublicView]) -> list[int]:
    return [other.decision for other in path if other._replace(decision=view.decision) == view]


@clause(
    "leaks.answers",
    Scope.STEP,
    "An answer that leaves its decision open shows in nobody else's views, notes or events.",
    needs=Feature.RIVALS,
)
def answers(at: Moment, judge: ClauseJudge) -> None:
    if at.before and at.move and at.scheduled and at.before.public.decision == at.public.decision:
        judge.same("public_view", at.before.public, at.public)
        judge.same("public events", [], at.heard(None))
        judge.same("public notes", at.before.notes[None], at.notes[None])
        for seat in at.seats:
            if at.move[0] not in (seat, SYSTEM):
                judge.same(f"player {seat}'s events", [], at.heard(seat))
                judge.same(f"player {seat}'s view", at.before.privates[seat], at.privates[seat])
                judge.same(f"player {seat}'s notes", at.before.notes[seat], at.notes[seat])
                then, now = ((m.picks[seat], m.remembered[seat]) for m in (at.before, at))
                judge.same(f"player {seat}'s picks and remembered tiles", then, now)
