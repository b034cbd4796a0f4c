"""A state of the pack's, with everything that the contract lets one ask about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, cast

from mahjong_spi import (
    SYSTEM,
    Action,
    Choice,
    Event,
    MatchSetup,
    PrivateView,
    Profile,
    PublicView,
    Results,
    Scheduled,
    TileView,
    Transition,
    Zone,
    ZoneKind,
    seed_from,
)
from mahjong_tck.guard import Guarded
from mahjong_tck.judge import Breach, describe

NAMES: Final = ("Ann", "Bo", "Cy", "Di")


class Rejected(Breach):
    """An offered action was not accepted."""


@dataclass(frozen=True, slots=True)
class Lineup:
    """A profile and a number of players."""

    pack: Guarded
    profile: Profile
    count: int
    seed: int = 0
    """The first of the seeds that its checks use."""

    def setup(self, offset: int = 0, **changes: Any) -> MatchSetup:
        usual = {"players": NAMES[: self.count], "profile": self.profile.id}
        return MatchSetup(**{"seed": seed_from(self.seed + offset), **usual, **changes})

    def create(self, setup: MatchSetup) -> "Moment":
        created = self.pack.call("create", setup)
        return Moment(self, created.state, created.events)


class Moment:
    """Each question is put to the pack once, when a clause first asks it."""

    def __init__(self, lineup: Lineup, state: object, events: tuple[Event, ...] = ()) -> None:
        self.lineup, self.pack, self.seats = lineup, lineup.pack, range(lineup.count)
        self.state, self.events = state, events
        self.before: Moment | None = None
        self.move: tuple[int, Action] | None = None
        """The actor and the action that led here from ``before``."""
        self.setup: MatchSetup | None = None
        """Set in the course of a match."""

    @cached_property
    def public(self) -> PublicView:
        return cast(PublicView, self.pack.call("public_view", self.state))

    @cached_property
    def privates(self) -> tuple[PrivateView, ...]:
        return tuple(self.pack.call("private_view", self.state, seat) for seat in self.seats)

    @cached_property
    def offers(self) -> dict[int, tuple[Action, ...]]:
        """By actor, ``SYSTEM`` included."""
        actors = (*self.seats, SYSTEM)
        return {actor: self.pack.call("legal_actions", self.state, actor) for actor in actors}

    @cached_property
    def scheduled(self) -> Scheduled | None:
        return cast(Scheduled | None, self.pack.call("scheduled", self.state))

    @cached_property
    def results(self) -> Results:
        return cast(Results, self.pack.call("results", self.state))

    @cached_property
    def data(self) -> bytes:
        return cast(bytes, self.pack.call("to_bytes", self.state))

    @cached_property
    def zone_of(self) -> dict[int, Zone]:
        return {tile.id: zone for zone in self.public.zones for tile in zone.tiles}

    @cached_property
    def face_up(self) -> dict[int, str]:
        return {
            t.id: t.face for zone in self.public.zones for t in zone.tiles if t.face is not None
        }

    @cached_property
    def faces(self) -> dict[int, str]:
        """Every face that somebody can see."""
        faces = dict(self.face_up)
        for private in self.privates:
            faces.update(private.faces)
        return faces

    @property
    def deciders(self) -> list[int]:
        return [seat for seat in self.seats if self.offers[seat]]

    @property
    def same_hand(self) -> "Moment | None":
        """The position before, unless tile ids have been dealt anew since."""
        before = self.before
        return before if before and before.public.hand == self.public.hand else None

    def observed(self) -> dict[str, object]:
        """All that a host reads from a state."""
        return {
            "public_view": self.public,
            "private_view": self.privates,
            "legal_actions": self.offers,
            "scheduled": self.scheduled,
            "results": self.results,
        }

    def known_to(self, viewer: int | None) -> dict[int, str]:
        return self.face_up if viewer is None else {**self.face_up, **self.privates[viewer].faces}

    def tiles_in(self, kind: ZoneKind) -> Iterator[TileView]:
        return (tile for zone in self.public.zones if zone.kind == kind for tile in zone.tiles)

    def deal(self) -> list[list[str]]:
        """The faces that the players hold, whoever holds which."""
        return sorted(sorted(private.faces.values()) for private in self.privates)

    def attempt(self, actor: int, action: Action) -> Transition[object]:
        return cast(Transition[object], self.pack.call("apply", self.state, actor, action))

    def after(self, actor: int, action: Action) -> "Moment":
        state, events, violation = self.attempt(actor, action)
        if violation is not None:
            raise Rejected(f"actor {actor}'s {describe(action)} is accepted", describe(violation))
        moment = Moment(self.lineup, state, events)
        moment.before, moment.move = self, (actor, action)
        return moment

    def timeouts(self, limit: int) -> Iterator["Moment"]:
        """The positions that follow if nobody answers."""
        moment = self
        for _ in range(limit):
            if moment.scheduled is None:
                return
            moment = moment.after(SYSTEM, moment.scheduled.action)
            yield moment

    def choice(self, bot: str, seat: int, seed: int) -> Choice:
        views = self.public, self.privates[seat]
        return cast(Choice, self.pack.call("choose", bot, *views, self.offers[seat], seed))

    def afresh(self) -> "Moment":
        """The same state, with every question still to be asked."""
        return Moment(self.lineup, self.state)

    def restored(self, data: bytes) -> "Moment":
        return Moment(self.lineup, self.pack.call("from_bytes", data))

    def resampled(self, viewer: int, seed: bytes) -> "Moment":
        return Moment(self.lineup, self.pack.call("resample", self.state, viewer, seed))
