"""Badges, marks and counters point to what exists, and each viewer gets their own share."""

from functools import partial

from mahjong_spi import SYSTEM, Mark, Notes, RequestError
from mahjong_tck.clauses.actions import outsiders
from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Feature, Scope, clause

_NONE = Notes()


def _given(at: Moment) -> bool:
    return any(notes != _NONE for notes in at.notes.values())


@clause(
    "notes.targets-exist",
    Scope.STATE,
    "A badge has a player and words, a counter has a label, and a mark is on a tile in the view.",
    needs=Feature.NOTES,
)
def targets_exist(at: Moment, judge: ClauseJudge) -> None:
    for notes in at.notes.values():
        for badge in notes.badges:
            judge.that(badge.player in at.seats and badge.text, "a player and words", badge)
        for counter in notes.counters:
            judge.that(counter.label, "a label", counter)
        for tile in notes.marks:
            judge.that(tile in at.zone_of, "marks only on tiles in the view", tile)


@clause(
    "notes.public-part",
    Scope.STATE,
    "A player's notes hold all that a spectator's do, and any further badge is a private one.",
    needs=Feature.NOTES,
)
def public_part(at: Moment, judge: ClauseJudge) -> None:
    public = at.notes[None]
    for seat in at.seats if _given(at) else ():
        own = at.notes[seat]
        shared = {badge for badge in own.badges if not badge.private}
        judge.that(shared == set(public.badges), f"the badges {public.badges}", own.badges)
        missing = [counter for counter in public.counters if counter not in own.counters]
        judge.that(not missing, f"every counter for player {seat}", f"{missing} are missing")
        bare = [t for t, marks in public.marks.items() if set(marks) - set(own.marks.get(t, ()))]
        judge.that(not bare, f"every public mark for player {seat}", f"none on {bare}")


@clause(
    "notes.private",
    Scope.STATE,
    "A private badge is in its own player's notes alone, and a spectator sees no tile as picked.",
    needs=Feature.NOTES,
)
def private(at: Moment, judge: ClauseJudge) -> None:
    if _given(at):
        for viewer, notes in at.notes.items():
            strays = [badge for badge in notes.badges if badge.private and badge.player != viewer]
            judge.that(not strays, "only the viewer's own private badges", (viewer, strays))
        picked = [tile for tile, marks in at.notes[None].marks.items() if Mark.PICKED in marks]
        judge.that(not picked, "no picked tile in a spectator's notes", picked)


@clause(
    "notes.outsider",
    Scope.STEP,
    "An outsider, or `SYSTEM`, gets `RequestError` or no more than a spectator's notes.",
    needs=Feature.NOTES,
)
def outsider(at: Moment, judge: ClauseJudge) -> None:
    secrets = [seat for seat in at.seats if at.notes[seat] != at.notes[None]]
    if _given(at) and judge.may(tuple(secrets), 1):
        for viewer in (SYSTEM, *outsiders(at)):
            ask = partial(at.pack.call, "notes", at.state, viewer)
            notes = judge.unless_refused(RequestError, f"viewer {viewer}", ask)
            judge.that(notes in (None, _NONE, at.notes[None]), "no more than a spectator's", notes)
