"""What the estimator has learnt from play, and the JSON that holds it. See docs/bots.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Final, TypeAlias

from msgspec import Meta

from mahjong_core.method import (
    FittedTableError,
    LeadTable,
    Logistic,
    Network,
    Perceptron,
    Probability,
    TableFormat,
    Tree,
)
from mcr_rulepack.bots.features import (
    DangerFeatures,
    DealInFeatures,
    DiscardFeatures,
    ReadinessFeatures,
    SupplyFeatures,
    WallFeatures,
)
from mcr_rulepack.bots.tells import FACTS, OUTPUTS
from mcr_rulepack.bots.win_features import WinFeatures
from mcr_rulepack.errors import McrError
from mcr_rulepack.play.game import FULL_GAME
from mcr_rulepack.scoring import MINIMUM

TURNS: Final = 20
"""Later turns count as the last of these."""
TREES: Final = {
    "readiness": ReadinessFeatures._fields,
    "danger": DangerFeatures._fields,
    "wall": SupplyFeatures._fields,
    "discards": SupplyFeatures._fields,
}
"""Each tree's features."""
READINGS: Final = {
    "in_wall": WallFeatures._fields,
    "soon": DiscardFeatures._fields,
    "later": DiscardFeatures._fields,
    "deal_in": DealInFeatures._fields,
}
"""The features of each of the `Reader`'s logistic models."""

_TO_COME: Final = FULL_GAME - 1
_ByTurn: TypeAlias = Annotated[tuple[Probability, ...], Meta(min_length=TURNS, max_length=TURNS)]
_Total: TypeAlias = Annotated[float, Meta(ge=MINIMUM, le=1000)]


@dataclass(frozen=True, slots=True)
class Reader:
    """Sharper chances than the trees', from what each opponent's discards and melds give away."""

    network: Network
    """From what a player has `Shown` to their `Tells`."""
    in_wall: Logistic
    """That an unseen copy of a tile is in the wall."""
    soon: Logistic
    """That it is a given one of an opponent's next few discards."""
    later: Logistic
    """That it is a given one of their discards after those."""
    deal_in: Logistic
    """That an opponent wins on this tile."""

    def __post_init__(self) -> None:
        self.network.check_shape("network", FACTS, OUTPUTS)
        for name, features in READINGS.items():
            getattr(self, name).check_features(name, features)


def _packaged_reader() -> Reader:
    return packaged_tables().reader


def _packaged_correction() -> Perceptron:
    return packaged_tables().correction


@dataclass(frozen=True, slots=True)
class Tables:
    """Fitted chances. A turn is four discards."""

    readiness: Tree
    """That an opponent could win on some discard."""
    danger: Tree
    """That a ready opponent wins on this tile."""
    wall: Tree
    """That an unseen copy of a tile is in the wall, and not in a hand."""
    discards: Tree
    """That an opponent soon discards an unseen copy of a tile."""
    ready: _ByTurn
    """That a player is ready."""
    ending: _ByTurn
    """That a given player wins between one discard and the next."""
    self_draw: Probability
    """That a win is self-drawn."""
    values: Annotated[tuple[_Total, ...], Meta(min_length=1, max_length=32)]
    """Equally likely totals of a winning hand."""
    ranks: Annotated[tuple[LeadTable, ...], Meta(min_length=_TO_COME, max_length=_TO_COME)]
    """Of finishing ahead of an opponent, with 1 to 15 hands still to be dealt."""
    correction: Perceptron = field(default_factory=_packaged_correction)
    """That we win after a move, given its `WinFeatures`. Version 1 had none of its own."""
    reader: Reader = field(default_factory=_packaged_reader)
    """Nor had it a reader."""

    def __post_init__(self) -> None:
        for name, features in TREES.items():
            getattr(self, name).check_features(name, features)
        self.correction.check_features("correction", WinFeatures._fields)

    def to_json(self) -> dict[str, object]:
        return _FORMAT.write(self)

    @staticmethod
    def from_json(stored: object) -> "Tables":
        """Check and read what `to_json` gave. Raises ``McrError``."""
        with as_bad_table():
            return _FORMAT.read(stored)


_FORMAT: Final = TableFormat("mcr-tables", 2, Tables)


@contextmanager
def as_bad_table(caught: type[Exception] = FittedTableError, where: str = "") -> Iterator[None]:
    """Report an error, by default the core's, as the error that our callers catch."""
    try:
        yield
    except caught as error:
        raise McrError("bad_table", f"{where}{error}") from None


@cache
def packaged_tables() -> Tables:
    from importlib.resources import files

    return _FORMAT.decode((files(__package__) / "tables.json").read_bytes())
