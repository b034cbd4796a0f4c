"""The one list of clauses, which feeds the runner, the reference page and pytest."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Final, TypeAlias, TypeVar

from mahjong_tck.judge import ClauseJudge

Check: TypeAlias = Callable[[Any, ClauseJudge], None]
C = TypeVar("C", bound=Check)


class Scope(Enum):
    """When a check runs, and what it is handed."""

    PLUGIN = auto()
    """Once, on the ``Plugin``, before any of the pack has run."""
    PACK = auto()
    """Once, on the ``Guarded`` pack."""
    LINEUP = auto()
    """On a ``Lineup`` for each profile and number of players."""
    DEALS = auto()
    """On the ``Deals`` of each lineup, at its default options and at some others."""
    STATE = auto()
    """On a ``Moment`` alone. These checks also define a valid state."""
    STEP = auto()
    """On a ``Moment`` in the course of a match."""
    HAND_END = auto()
    """On each ``Moment`` at which a hand has just ended."""
    MATCH = auto()
    """On a ``Playthrough`` that has been played."""


class Feature(StrEnum):
    """What a pack may do without. A clause that needs it is then not applicable."""

    OPTIONS = "a profile has options"
    ZERO_SUM = "a profile is declared zero-sum"
    SCENARIOS = "the pack supplies scenarios"
    RIVALS = "several players may claim"
    SECOND_HAND = "a match has several hands"
    END_MATCH = "a match can be ended early"
    HISTORY = "the public view has a history"
    EXPORTS = "the descriptor lists exports"
    # The clauses that need these look for them, and ask nothing of a pack without.
    NOTES = "the pack gives notes"
    PICKS = "the pack offers picks"
    REMEMBERED = "a player remembers tiles"
    ESTIMATES = "a bot gives estimates"
    RECORDS = "the pack reads records"
    OWN_RECORDS = "the pack reads what it exports"


@dataclass(frozen=True, slots=True)
class Clause:
    """Something that every pack must do."""

    id: str
    """Stable: an id is never renamed or given another meaning."""
    text: str
    needs: str | None = None
    """The condition under which it applies, if not always."""

    @property
    def group(self) -> str:
        return self.id.partition(".")[0]


@dataclass(frozen=True, slots=True)
class Probe:
    """A clause's check. In play it runs in each new kind of position, and at full density at
    about one step in ``every``."""

    clause: str
    check: Check
    scope: Scope
    every: int


GROUPS: Final = (
    *("descriptor", "setup", "calls", "purity", "determinism", "actions", "picks", "views"),
    *("notes", "events", "resample", "leaks", "bytes", "results", "bots", "records", "limits"),
)
PROBES: Final[list[Probe]] = []
_CLAUSES: Final[dict[str, Clause]] = {}


def all_clauses() -> tuple[Clause, ...]:
    return tuple(sorted(_CLAUSES.values(), key=lambda clause: GROUPS.index(clause.group)))


def declare(id: str, text: str, needs: Feature | None = None) -> str:
    """Register a clause that the runner itself enforces."""
    if id in _CLAUSES:
        raise ValueError(f"two clauses are called {id}")
    _CLAUSES[id] = Clause(id, " ".join(text.split()), needs.value if needs else None)
    return id


def clause(
    id: str, scope: Scope, text: str, every: int = 1, needs: Feature | None = None
) -> Callable[[C], C]:
    """Register a clause with its check."""
    return checks(declare(id, text, needs), scope, every)


def checks(id: str, scope: Scope, every: int = 1) -> Callable[[C], C]:
    """Register a check of a clause that has been declared."""

    def register(check: C) -> C:
        PROBES.append(Probe(id, check, scope, every))
        return check

    return register
