"""The state of a ``SimplePack``, and how answers, timeouts and deals move it on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from mahjong_spi.actions import Event, Transition
from mahjong_spi.helpers.hand_rules import HandRules, draft_of
from mahjong_spi.helpers.tiles import Tiles
from mahjong_spi.helpers.window import Window
from mahjong_spi.results import HandResult
from mahjong_spi.setup import MatchSetup

_DECISIONS_A_HAND: Final = 10_000
"""Far more than any hand has, so that decisions rise through the match."""


class Wall(NamedTuple):
    faces: tuple[str, ...]
    """By id."""
    order: tuple[int, ...]


class Logged(NamedTuple):
    """An action's key; or the seed with which the state was resampled for this player."""

    decision: int
    actor: int
    key: str | bytes


@dataclass(frozen=True, slots=True)
class Match:
    setup: MatchSetup
    """With the seed of the hands still to come."""
    wall: Wall
    """This hand's, as it was built. With the log and the past results it is all that is stored."""
    log: tuple[Logged, ...]
    decision: int
    hand: HandRules
    window: Window
    stopped: bool = False

    @property
    def length(self) -> int:
        return int(self.setup.options.get("hands", 1))

    @property
    def results(self) -> tuple[HandResult, ...]:
        return (*self.hand.past, self.hand.result) if self.hand.result else self.hand.past

    @property
    def finished(self) -> bool:
        return self.stopped or len(self.results) == self.length

    def logging(self, actor: int, key: str | bytes) -> "Match":
        return replace(self, log=(*self.log, Logged(self.decision, actor, key)))


def dealt(
    rules: type[HandRules], setup: MatchSetup, past: tuple[HandResult, ...], wall: Wall
) -> Transition[Match]:
    players = len(setup.players)
    hand = rules(setup, past, Tiles(*wall, players))
    hand.tell("deal", f"Hand {len(past) + 1} is dealt")
    hand.begin()
    match = Match(setup, wall, (), len(past) * _DECISIONS_A_HAND, hand, _window(hand))
    return _played_on(match, Tiles(*wall, players))


def closed(match: Match) -> Transition[Match]:
    """Settle the open window. Whoever has not answered gives their last choice."""
    return _played_on(_settled(match, draft_of(match.hand)), match.hand.tiles)


def stopped(match: Match) -> Transition[Match]:
    return Transition(replace(match, stopped=True, decision=match.decision + 1), (_MATCH_END,))


def resampled(match: Match, viewer: int, seed: bytes) -> Match:
    hand = draft_of(match.hand)
    hand.tiles.resample(viewer, seed)
    # The window stays open even if nobody is asked now: the viewer must see no change.
    window = _window(hand).answered(viewer, match.window.given[viewer])
    setup = replace(match.setup, seed=seed)
    return replace(match.logging(viewer, seed), setup=setup, hand=hand, window=window)


_MATCH_END: Final = Event("match_end", "The match is over")


def _played_on(match: Match, before: Tiles) -> Transition[Match]:
    """Go past the windows in which nobody is asked. Each counts, or the ids would tell of it."""
    while match.window.complete and not match.hand.result:
        match = _settled(match, match.hand)
    events = (*match.hand.events, *_sightings(match.hand, before))
    return Transition(match, (*events, _MATCH_END) if match.finished else events)


def _settled(match: Match, draft: HandRules) -> Match:
    draft.settle(match.window.prevailing(draft.turn))
    return replace(match, decision=match.decision + 1, hand=draft, window=_window(draft))


def _window(hand: HandRules) -> Window:
    return Window.open(() if hand.result else hand.choices(p) for p in range(len(hand.names)))


def _sightings(hand: HandRules, before: Tiles) -> Iterator[Event]:
    """The faces that have come into each viewer's sight, and that no event has told."""
    tiles = hand.tiles
    told = {tile for event in hand.events for tile, face in event.tiles if face}
    if turned := tiles.known(None) - before.known(None) - told:
        yield Event("tiles", "", None, tiles.shown(sorted(turned)))
    for player in range(len(hand.names)):
        if taken := tiles.known(player) - before.known(player) - tiles.known(None):
            yield Event("tiles", "", player, tiles.shown(sorted(taken), player), audience=(player,))
