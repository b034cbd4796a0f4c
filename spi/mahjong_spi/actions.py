"""What players may do, and what comes of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Final, Generic, NamedTuple, TypeVar

from mahjong_spi.codec import Plain

S = TypeVar("S")

SYSTEM: Final = -1
"""The actor behind timeouts. Players are 0, 1, ... in starting order, for the whole match."""

END_MATCH: Final = "end_match"
"""The key of the system action that ends a timed match, where the rules allow it."""

PICKED: Final = "#"
"""In the key of a completed pick, the ids of the picked tiles follow this."""

NO_DATA: Final[Mapping[str, Plain]] = MappingProxyType({})


class Action(NamedTuple):
    """One answer to a decision. ``decision`` and ``key`` identify it; the rest is for display."""

    decision: int
    """Rises through the match, and follows from public moves alone."""
    key: str
    """Opaque, and unique among one actor's actions."""
    label: str = ""
    """For people. Actions with one label differ only in which of several like tiles they use."""
    tiles: tuple[int, ...] = ()
    """Ids of the tiles that it touches. Picking a concealed tile means the last action that
    touches it alone, so discards are offered last."""

    def picking(self, tiles: Iterable[int]) -> "Action":
        """Complete an action that ``RulePack.picks`` names, with tile ids in any order."""
        picked = tuple(sorted(tiles))
        key = f"{self.key}{PICKED}{','.join(map(str, picked))}"
        return Action(self.decision, key, self.label, picked)


class Scheduled(NamedTuple):
    """What the host applies as ``SYSTEM`` once a decision has been open for ``delay_ms``."""

    action: Action
    delay_ms: int


class Event(NamedTuple):
    """Something that happened. Events carry no number: the host numbers them for each audience."""

    kind: str
    """One of the descriptor's ``events``."""
    text: str
    """A sentence for people, or empty where another event says it."""
    player: int | None = None
    """Who did it."""
    tiles: tuple[tuple[int, str | None], ...] = ()
    """Ids, each with its face if the audience may see that."""
    data: Mapping[str, Plain] = NO_DATA
    """Further facts, which JSON can hold."""
    audience: tuple[int, ...] | None = None
    """The players who may see it, or ``None`` for everyone, spectators included."""

    def visible_to(self, player: int | None) -> bool:
        """Whether a player, or with ``None`` a spectator, may see this event."""
        return self.audience is None or player in self.audience


class ViolationCode(StrEnum):
    """Why an action was rejected. The first that applies is given."""

    UNKNOWN_PLAYER = "unknown_player"
    MATCH_OVER = "match_over"
    STALE = "stale"
    """The action belongs to another decision."""
    NOT_YOUR_TURN = "not_your_turn"
    """The actor has nothing to decide, or has already answered."""
    NOT_OFFERED = "not_offered"


class Violation(NamedTuple):
    code: ViolationCode
    message: str


class Transition(NamedTuple, Generic[S]):
    """The new state and its events; or the very same state object, no events and a violation."""

    state: S
    events: tuple[Event, ...] = ()
    violation: Violation | None = None


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a bot expects of one candidate move."""

    label: str
    figures: Mapping[str, float]
    """The descriptor's ``figures`` say what each means."""
    key: str = ""
    """The key of the move's action."""
    faces: tuple[str, ...] = ()
    """The tiles that the move lays down."""
    goal: str = ""
    """The hand that the bot would play for afterwards, in words."""
    needs: tuple[str, ...] = ()
    """The faces that the goal still lacks."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A bot's action, and why."""

    action: Action
    reasons: tuple[str, ...] = ()
    estimates: tuple[Estimate, ...] = ()
    """Best first. Like the reasons, they tell of the bot's hand, so they are private."""
