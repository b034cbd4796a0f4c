"""The fitted tables, and the one JSON file that holds them."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from os import PathLike, fspath
from typing import Final

from mahjong_textio.files import TextFileError
from mahjong_textio.json_files import read_json
from mcr_rulepack.bots.method import LeadTable, TableError, Tree, member, number, numbers
from mjai_bot.danger import DANGER_FEATURES, READINESS_FEATURES, VALUE_CLASSES
from mjai_bot.errors import MjaiError
from mjai_bot.protocol import MAX_POINTS

FORMAT: Final = "mjai-bot-tables"
VERSION: Final = 1
TURNS: Final = 18
ROUNDS: Final = 8
_MAX_VALUES: Final = 32


@dataclass(frozen=True, slots=True, eq=False)
class Tables:
    """What the bot has learnt from logs. docs/mjai.md describes each table."""

    danger: Tree
    readiness: Tree
    self_draw_share: float
    self_draw_rate: float
    deal_in_rate: float
    release: tuple[float, ...]
    getting_ready: dict[str, tuple[float, ...]]
    values: dict[str, tuple[float, ...]]
    leads: tuple[tuple[LeadTable, ...], ...]

    def to_json(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "danger": self.danger.to_json(),
            "readiness": self.readiness.to_json(),
            "self_draw_share": self.self_draw_share,
            "self_draw_rate": self.self_draw_rate,
            "deal_in_rate": self.deal_in_rate,
            "release": self.release,
            "getting_ready": self.getting_ready,
            "values": self.values,
            "leads": [[table.to_json() for table in tables] for tables in self.leads],
        }


def dealership_edge(number: int, dealer: int, seat: int, other: int) -> int:
    """0, 1 or 2, as ``seat`` has fewer turns as dealer to come than ``other``, as many, or more."""
    left = [(dealer + later) % 4 for later in range(ROUNDS - min(number, ROUNDS - 1))]
    return 1 + left.count(seat) - left.count(other)


def load_tables(path: str | PathLike[str]) -> Tables:
    """Read a file that `mjai-bot fit` wrote. Raises `MjaiError` if it cannot be used."""
    name = fspath(path)
    try:
        return _from_json(read_json(name))
    except TextFileError as error:
        raise MjaiError(str(error)) from error
    except TableError as error:
        raise MjaiError(f"{name}: {error}") from error


@cache
def shipped_tables() -> Tables:
    return _from_json(json.loads(files("mjai_bot").joinpath("tables.json").read_bytes()))


def _from_json(stored: object) -> Tables:
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise TableError("not a file of tables from `mjai-bot fit`")
    if (version := number(member(stored, "version"), "version")) != VERSION:
        raise TableError(f"version {version} is not supported; expected {VERSION}")
    getting_ready = {
        key: numbers(member(member(stored, "getting_ready"), key), "getting_ready", 0, 1, TURNS)
        for key in ("closed", "open")
    }
    values = {
        key: numbers(member(member(stored, "values"), key), "values", 0, MAX_POINTS)
        for key in VALUE_CLASSES
    }
    if any(len(typical) > _MAX_VALUES for typical in values.values()):
        raise TableError(f"values: expected at most {_MAX_VALUES} for each kind of hand")
    leads = member(stored, "leads")
    if not (
        isinstance(leads, list)
        and len(leads) == ROUNDS
        and all(isinstance(tables, list) and len(tables) == 3 for tables in leads)
    ):
        raise TableError(f"leads: expected three tables for each of {ROUNDS} rounds")
    return Tables(
        danger=Tree.from_json(member(stored, "danger"), DANGER_FEATURES),
        readiness=Tree.from_json(member(stored, "readiness"), READINESS_FEATURES),
        self_draw_share=number(member(stored, "self_draw_share"), "self_draw_share", 0, 1),
        self_draw_rate=number(member(stored, "self_draw_rate"), "self_draw_rate", 0.001, 0.25),
        deal_in_rate=number(member(stored, "deal_in_rate"), "deal_in_rate", 0.001, 0.25),
        release=numbers(member(stored, "release"), "release", 0.01, 2, 6),
        getting_ready=getting_ready,
        values=values,
        leads=tuple(tuple(map(LeadTable.from_json, tables)) for tables in leads),
    )
