"""A state of the pack's, with everything that the contract lets one ask about it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from random import Random
from typing import Any, Final, cast

from mahjong_spi import (
    SEED_BYTES,
    SYSTEM,
    Action,
    Choice,
    Event,
    MatchSetup,
    Notes,
    OptionValue,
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
_FULL_SET: Final = 144


class Rejected(Breach):
    """An offered action was not accepted."""


@dataclass(frozen=True, eq=False)
class Lineup:
    """A profile, a number of players and options."""

    pack: Guarded
    profile: Profile
    count: int
    seed: int = 0
    """The first of the seeds that its checks use."""
    options: Mapping[str, OptionValue] = field(default_factory=dict)

    @property
    def at_defaults(self) -> "Lineup":
        """The same object for every seed and setting."""
        return _default_lineup(self.pack, self.profile.id, self.count)

    @property
    def is_first(self) -> bool:
        """The pack's first lineup gets the most of what is costly."""
        default = self.pack.descriptor.profiles[0]
        return self.profile is default and self.count == default.players[0]

    @property
    def is_tried_in_full(self) -> bool:
        """The further lineups of a large game get fewer of the long matches and the settings."""
        return self.is_first or self.scale > 1

    @cached_property
    def scale(self) -> int:
        """How many times more a check can afford here than in a game with a full set of tiles."""
        return max(1, min(4, _FULL_SET // sum(self.profile.copies.values())))

    @cached_property
    def most_copies(self) -> Counter[str]:
        """By face. Options may put plain tiles in the place of those with a look, such as red."""
        copies = Counter(self.profile.copies)
        faces = self.pack.descriptor.faces
        plain = {(face.suit, face.rank): face.id for face in faces if not face.look}
        for face in faces:
            if face.look and (face.suit, face.rank) in plain:
                copies[plain[face.suit, face.rank]] += copies[face.id]
        return copies

    def setup(self, offset: int = 0, **changes: Any) -> MatchSetup:
        usual = {"players": NAMES[: self.count], "profile": self.profile.id}
        seed, options = seed_from(self.seed + offset), dict(self.options)
        return MatchSetup(**{"seed": seed, "options": options, **usual, **changes})

    def create(self, setup: MatchSetup) -> "Moment":
        created = self.pack.call("create", setup)
        moment = Moment(self, created.state, created.events)
        moment.setup = setup
        return moment


@cache
def _default_lineup(pack: Guarded, profile: str, count: int) -> Lineup:
    return Lineup(pack, pack.descriptor.profile(profile), count)


class Moment:
    """Each question is put to the pack once, when a clause first asks it."""

    def __init__(self, lineup: Lineup, state: object, events: tuple[Event, ...] = ()) -> None:
        self.lineup, self.pack, self.seats = lineup, lineup.pack, range(lineup.count)
        self.state, self.events = state, events
        self.before: Moment | None = None
        self.move: tuple[int, Action] | None = None
        """The actor and the action that led here from ``before``."""
        self.setup: MatchSetup | None = None
        """Set at a deal, and in the course of a match."""
        self._worlds: dict[tuple[int, int], Moment] = {}
        self._advice: dict[tuple[str, int], Choice] = {}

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
    def notes(self) -> dict[int | None, Notes]:
        """By viewer, ``None`` being a spectator."""
        viewers = (None, *self.seats)
        return {viewer: self.pack.call("notes", self.state, viewer) for viewer in viewers}

    @cached_property
    def picks(self) -> tuple[Mapping[str, int], ...]:
        return tuple(self.pack.call("picks", self.state, seat) for seat in self.seats)

    @cached_property
    def remembered(self) -> tuple[list[int], ...]:
        return tuple(sorted(self.pack.call("remembered", self.state, s)) for s in self.seats)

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

    @cached_property
    def kind(self) -> object:
        """What tells positions that differ in more than their tiles, without the cost of a view."""
        choices = sum(map(self.has_a_choice, self.seats))
        return len(self.deciders), choices, frozenset(event.kind for event in self.events)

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
            "notes": self.notes,
            "picks": self.picks,
            "remembered": self.remembered,
        }

    def heard(self, viewer: int | None) -> list[Event]:
        return [event for event in self.events if event.visible_to(viewer)]

    def hand(self, seat: int) -> list[int]:
        """The ids of a player's tiles, in the order of the public view."""
        zones = (z for z in self.public.zones if z.kind == ZoneKind.HAND and z.owner == seat)
        return [tile.id for zone in zones for tile in zone.tiles]

    def is_open(self, decision: int) -> bool:
        return self.scheduled is not None and self.scheduled.action.decision == decision

    def has_a_choice(self, seat: int) -> bool:
        offered = self.offers[seat]
        return len(offered) > 1 or bool(offered and self.picks[seat])

    def any_action(self, seat: int, chance: Random) -> Action:
        """One of a player's actions; if it is a pick, mostly completed."""
        action = chance.choice(self.offers[seat])
        count = self.picks[seat].get(action.key, 0)
        if 0 < count <= len(action.tiles) and chance.random() < 0.9:
            return action.picking(chance.sample(action.tiles, count))
        return action

    def named(self, actor: int, key: str) -> Action | None:
        """The offered action with this key, or the completed pick."""
        for action in self.offers.get(actor, ()):
            if action.key == key:
                return action
            if actor != SYSTEM and key.startswith(stem := action.picking(()).key):
                ids = key.removeprefix(stem).split(",")
                pick = action.picking(tile for tile in action.tiles if str(tile) in ids)
                if pick.key == key and len(pick.tiles) == self.picks[actor].get(action.key):
                    return pick
        return None

    def is_offered(self, seat: int, action: Action) -> bool:
        return self.named(seat, action.key) == action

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

    def advice(self, bot: str, seat: int) -> Choice:
        """A bot's choice under the decision's id as its seed, straight after its views are made."""
        if (bot, seat) not in self._advice:
            self._advice[bot, seat] = self.afresh().choice(bot, seat, self.public.decision)
        return self._advice[bot, seat]

    def afresh(self) -> "Moment":
        """The same state, with every question still to be asked."""
        return Moment(self.lineup, self.state)

    def restored(self, data: bytes) -> "Moment":
        return Moment(self.lineup, self.pack.call("from_bytes", data))

    def resampled(self, viewer: int, seed: bytes) -> "Moment":
        return Moment(self.lineup, self.pack.call("resample", self.state, viewer, seed))

    def world(self, viewer: int, number: int = 0) -> "Moment":
        """A position that the viewer must not be able to tell from this one. Clauses share it."""
        if (viewer, number) not in self._worlds:
            seed = Random(self.data + bytes([viewer, number])).randbytes(SEED_BYTES)
            self._worlds[viewer, number] = self.resampled(viewer, seed)
        return self._worlds[viewer, number]

    def variations(self, chance: Random) -> list["Moment"]:
        """This position and, in a small game, the same with other tiles: rare ones come sooner."""
        viewers = (chance.choice(self.seats) for _ in range(self.lineup.scale - 1))
        return [self, *(self.world(viewer, number) for number, viewer in enumerate(viewers))]
