"""Telling players that a move was a timeout's or a stand-in's, without betraying a secret.

Who was asked in a claim window is secret. Say that Bo's stand-in passes, and Bo draws next: to
credit the draw to the stand-in would tell everyone that Bo could have claimed. So a move is
credited only if the whole table can see that its player had to decide.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from mahjong_host.match.history import Answers
from mahjong_spi import Event, RulePack


class MovedBy(StrEnum):
    """Who made a player's move, if the player did not."""

    TIMEOUT = "timeout"
    STAND_IN = "stand_in"


def credit(
    pack: RulePack[Any],
    before: object,
    after: object,
    events: Sequence[Event],
    answers: Answers,
    silent: Sequence[int],
) -> dict[int, MovedBy]:
    """Who moved for each player whose move the events show. The ``silent`` have timed out."""
    helped = {player: MovedBy.STAND_IN for player, by_bot in answers if by_bot}
    for player in silent:
        helped[player] = MovedBy.TIMEOUT
    if not helped:
        return helped
    first_kinds = {event.player: event.kind for event in reversed(events)}
    # The two commonest cases spare making a view: a draw is nobody's move, and a discard is.
    shown = {player for player in helped if first_kinds.get(player, "draw") != "draw"}
    if shown and not (events[0].kind == "discard" and shown == {events[0].player}):
        shown &= _seen_to_decide(pack, before, after, {*silent, *dict(answers)})
    return {player: by for player, by in helped.items() if player in shown}


def _seen_to_decide(
    pack: RulePack[Any], before: object, after: object, asked: set[int]
) -> set[int | None]:
    view = pack.public_view(before)
    if view.in_play is None:
        return {*asked} if len(asked) == len(view.players) else {view.turn}
    now = pack.public_view(after)
    holders = {zone.owner for zone in now.zones if any(t.id == view.in_play for t in zone.tiles)}
    return holders.union(now.result.winners if now.result else ())
