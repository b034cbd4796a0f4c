"""Events are well formed, and tell each player what they come to see."""

from mahjong_tck.judge import ClauseJudge
from mahjong_tck.moment import Moment
from mahjong_tck.registry import Scope, clause


@clause("events.declared", Scope.STEP, "Every event is of a kind that the descriptor lists.")
def declared(at: Moment, judge: ClauseJudge) -> None:
    for event in at.events:
        judge.that(event.kind in at.pack.descriptor.events, "a declared kind", event)


@clause(
    "events.targets-exist",
    Scope.STEP,
    "An event's player, audience and tiles exist, and its faces are the tiles' own.",
)
def targets_exist(at: Moment, judge: ClauseJudge) -> None:
    for event in at.events:
        players = [*(event.audience or ()), *(() if event.player is None else (event.player,))]
        judge.that(all(player in at.seats for player in players), "players of this match", event)
        for tile, face in event.tiles:
            judge.that(tile in at.zone_of, "only ids of tiles in the view", event)
            if face is not None:
                judge.same(f"tile {tile} in a {event.kind} event", at.faces.get(tile, face), face)


@clause(
    "events.complete",
    Scope.STEP,
    "Events are enough to follow the game: each face that comes into a viewer's sight is in one.",
)
def complete(at: Moment, judge: ClauseJudge) -> None:
    # A scenario starts in the middle of a hand.
    if at.before is None and not at.events:
        return
    for viewer in (None, *at.seats):
        new = at.known_to(viewer).keys() - (at.same_hand.known_to(viewer) if at.same_hand else ())
        if new:
            heard = at.heard(viewer)
            new -= {tile for event in heard for tile, face in event.tiles if face is not None}
            who = "a spectator" if viewer is None else f"player {viewer}"
            judge.that(not new, f"events that show {who} each new face", f"none for {sorted(new)}")
