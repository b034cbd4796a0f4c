"""What the estimator has learnt from logs, and the JSON that holds it. See docs/riichi.md."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Final, TypeAlias

from msgspec import Meta

from mahjong_core.method import LeadTable, Probability, TableFormat, Tree
from riichi_rulepack.bots.features import DangerFeatures, ReadinessFeatures

TURNS: Final = 18
"""Later turns count as the last of these."""
ROUNDS: Final = 8
"""Those of a half game. Later rounds count as the last of these."""
LEAST_RATE, MOST_RATE = 0.001, 0.25
LEAST_RELEASE, MOST_RELEASE = 0.01, 2.0

_Rate: TypeAlias = Annotated[float, Meta(ge=LEAST_RATE, le=MOST_RATE)]
_Release: TypeAlias = Annotated[float, Meta(ge=LEAST_RELEASE, le=MOST_RELEASE)]
_ByTurn: TypeAlias = Annotated[tuple[Probability, ...], Meta(min_length=TURNS, max_length=TURNS)]
_Points: TypeAlias = Annotated[int, Meta(ge=0, le=10**7)] | Annotated[float, Meta(ge=0, le=1e7)]
_Values: TypeAlias = Annotated[tuple[_Points, ...], Meta(min_length=1, max_length=32)]
_ByEdge: TypeAlias = Annotated[tuple[LeadTable, ...], Meta(min_length=3, max_length=3)]


@dataclass(frozen=True, slots=True)
class GettingReady:
    """By turn, the chance that a hand which is not ready becomes so."""

    closed: _ByTurn
    open: _ByTurn


@dataclass(frozen=True, slots=True)
class Values:
    """Equally likely values of a non-dealer's win, for each `value_class`."""

    closed: _Values
    open: _Values
    open_1_dora: _Values
    open_2_dora: _Values


@dataclass(frozen=True, slots=True, eq=False)
class Tables:
    """Fitted chances. A turn is four draws."""

    danger: Tree
    """That a ready player wins on a tile which is not known to be safe."""
    readiness: Tree
    """That a player who is not in riichi is ready."""
    self_draw_share: Probability
    """That a win is self-drawn."""
    self_draw_rate: _Rate
    """That one draw completes a ready hand."""
    deal_in_rate: _Rate
    """That one discard completes a ready hand."""
    release: Annotated[tuple[_Release, ...], Meta(min_length=6, max_length=6)]
    """How readily a tile is discarded, by its distance from the edge."""
    getting_ready: GettingReady
    values: Values
    leads: Annotated[tuple[_ByEdge, ...], Meta(min_length=ROUNDS, max_length=ROUNDS)]
    """Of finishing ahead of an opponent, by round and `dealership_edge`."""

    def __post_init__(self) -> None:
        self.danger.check_features("danger", DangerFeatures._fields)
        self.readiness.check_features("readiness", ReadinessFeatures._fields)

    def to_json(self) -> dict[str, object]:
        return FORMAT.write(self)


FORMAT: Final = TableFormat("mjai-bot-tables", 1, Tables)


def dealership_edge(number: int, dealer: int, seat: int, other: int) -> int:
    """0, 1 or 2, as ``seat`` has fewer turns as dealer to come than ``other``, as many, or more."""
    left = [(dealer + later) % 4 for later in range(ROUNDS - min(number, ROUNDS - 1))]
    return 1 + left.count(seat) - left.count(other)


@cache
def packaged_tables() -> Tables:
    return FORMAT.decode((files(__package__) / "tables.json").read_bytes())
