"""What the estimator has learnt from play, and the JSON that holds it. See docs/bots.md."""

from dataclasses import dataclass
from functools import cache
from typing import Final

from mcr_rulepack.bots.features import DANGER, READINESS, SUPPLY
from mcr_rulepack.bots.method import LeadTable, TableError, Tree, member, number, numbers
from mcr_rulepack.play.game import FULL_GAME
from mcr_rulepack.scoring import MINIMUM

FORMAT: Final = "mcr-tables"
VERSION: Final = 1
TURNS: Final = 20
"""Later turns count as the last of these."""
MAX_VALUES: Final = 32
TREES: Final = {"readiness": READINESS, "danger": DANGER, "wall": SUPPLY, "discards": SUPPLY}
"""Each tree's features."""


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
    ready: tuple[float, ...]
    """By turn: that a player is ready."""
    ending: tuple[float, ...]
    """By turn: that a given player wins between one discard and the next."""
    self_draw: float
    """That a win is self-drawn."""
    values: tuple[float, ...]
    """Equally likely totals of a winning hand."""
    ranks: tuple[LeadTable, ...]
    """Of finishing ahead of an opponent, with 1 to 15 hands still to be dealt."""

    def to_json(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "version": VERSION,
            **{name: getattr(self, name).to_json() for name in TREES},
            "ready": list(self.ready),
            "ending": list(self.ending),
            "self_draw": self.self_draw,
            "values": list(self.values),
            "ranks": [table.to_json() for table in self.ranks],
        }

    @classmethod
    def from_json(cls, stored: object) -> "Tables":
        """Check and read what `to_json` gave. Raises ``TableError``."""
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise TableError(f"not fitted tables: expected an object whose format is {FORMAT!r}")
        version = number(member(stored, "version"), "version")
        if version != VERSION:
            raise TableError(f"tables of version {version} are not supported; expected {VERSION}")
        ranks = member(stored, "ranks")
        if not isinstance(ranks, list) or len(ranks) != FULL_GAME - 1:
            raise TableError(f"ranks: expected a list of {FULL_GAME - 1} lead tables")
        values = numbers(member(stored, "values"), "values", MINIMUM, 1000)
        if len(values) > MAX_VALUES:
            raise TableError(f"values: expected at most {MAX_VALUES} numbers")
        return cls(
            **{name: Tree.from_json(member(stored, name), TREES[name]) for name in TREES},
            ready=numbers(member(stored, "ready"), "ready", 0, 1, TURNS),
            ending=numbers(member(stored, "ending"), "ending", 0, 1, TURNS),
            self_draw=number(member(stored, "self_draw"), "self_draw", 0, 1),
            values=values,
            ranks=tuple(map(LeadTable.from_json, ranks)),
        )


@cache
def packaged_tables() -> Tables:
    import json
    from importlib.resources import files

    return Tables.from_json(json.loads((files(__package__) / "tables.json").read_bytes()))
