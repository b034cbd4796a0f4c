"""Every public name, signature and flag, a line each.

``python -m tests.public_surface`` adds new lines to tests/golden/public.txt. It removes none.
"""

import dataclasses
import inspect
from enum import Enum
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

PINNED = Path(__file__).parent / "golden" / "public.txt"
MODULES = (
    "mcr_rulepack",
    *(
        f"mcr_rulepack.{name}"
        for name in (
            *("analysis", "arena", "bots", "botzone", "fitting", "learning", "mahjonggb"),
            *("names", "notation", "pack", "play", "records", "scoring", "tiles"),
        )
    ),
    *("mahjong_spi", "mahjong_tck", "mahjong_host", "mahjong_host.release", "mjai_bot"),
    *("mahjong_host.live", "mahjong_host.web", "mahjong_spi.helpers", "riichi_rulepack.pack"),
)
ABSENT = tuple(
    module
    for module, needs in (
        ("mcr_rulepack.learning", "pettingzoo"),
        ("mahjong_host.web", "starlette"),
    )
    if not find_spec(needs)
)
"""The modules whose extra is not installed."""
COMMANDS = {"mcr": "mcr_rulepack.cli", "rulepack": "mahjong_host.cli", "mjai-bot": "mjai_bot.cli"}
TOOLS = ("fit", "self_play")
"""`mjai-bot` is no group, so it does not list these."""
OPAQUE = (
    *("mcr_rulepack.bots.Tables", "mcr_rulepack.fitting.Record", "mjai_bot.Tables"),
    "mahjong_host.release.Key",
)
"""Got from one function and handed to another."""
ISSUED = (
    *(f"mahjong_host.{name}" for name in ("CheckedHand", "Mistake", "Review", "Scene")),
    *("mahjong_host.StoredMatch", "mahjong_host.Table", "mahjong_host.release.Upgrade"),
    *(f"mahjong_host.live.{name}" for name in ("LiveTable", "Seat", "Update")),
    *("mahjong_spi.helpers.HandRules", "mcr_rulepack.Evaluation", "mcr_rulepack.analysis.Goal"),
    *("mcr_rulepack.botzone.Log", "mcr_rulepack.learning.Dataset"),
    *(f"mcr_rulepack.play.{name}" for name in ("Game", "HandState", "SeatView", "Wall")),
    *("mcr_rulepack.records.PlayedHand", "mcr_rulepack.scoring.Profile"),
)
"""Classes that only the library constructs."""
INTERNAL = {
    "mahjong_host.Journal": "attendant memos set_memo",
    "mahjong_host.Table": "moment play_choice",
    "mahjong_spi.helpers.HandRules": "events history",
    "mcr_rulepack.analysis.Goal": "handicap knit",
    "mcr_rulepack.botzone.Log": "dealt outranked_discards steps",
    "mcr_rulepack.play.Game": "carried past",
    "mcr_rulepack.play.HandState": "answers calls holdings piles",
    "mcr_rulepack.play.SeatView": "of piles",
    "mcr_rulepack.play.Wall": "dealt faces identities order replacement",
    "mcr_rulepack.records.PlayedHand": "checked",
    "mcr_rulepack.scoring.Profile": "hog_in_any_pairs kongs_add_up point_table",
}
"""The members that are for the library's own use."""


def surface():
    described = set()
    for module in (import_module(name) for name in MODULES if name not in ABSENT):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            if is_ours(value) and value not in described and path not in OPAQUE:
                described.add(value)
                yield from (members if inspect.isclass(value) else parameters)(path, value)
    for name, module in COMMANDS.items():
        yield from flags(name, import_module(module).main)
    for tool in (getattr(import_module("mjai_bot.cli"), name) for name in TOOLS):
        yield from flags(f"mjai-bot {tool.name}", tool)


def is_ours(value):
    return (inspect.isclass(value) or inspect.isroutine(value)) and str(
        value.__module__
    ).startswith(("mcr_", "mahjong_", "mjai_"))


def members(path, cls):
    yield from (f"{path} is a {base.__name__}" for base in cls.__mro__[1:] if is_caught(base))
    if issubclass(cls, Enum):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in cls)
    elif not issubclass(cls, Exception) and path not in ISSUED:
        yield from parameters(path, cls)
    names = {name for base in cls.__mro__ if is_ours(base) for name in vars(base)}
    names |= {f.name for f in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()
    for name in sorted(names - {*getattr(cls, "__members__", ()), *INTERNAL.get(path, "").split()}):
        if name in ("__contains__", "__enter__", "__iter__"):
            yield f"{path}.{name}"
        elif not name.startswith("_"):
            yield f"{path}.{name}"
            if inspect.isroutine(method := getattr(cls, name, None)):
                yield from parameters(f"{path}.{name}", method)


def is_caught(base):
    return issubclass(base, Exception) and base is not Exception


def parameters(path, function):
    """A line each, so that adding an optional one keeps the old lines."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # mypyc keeps no signature for some of what it compiles
        yield f"{path}(?)"
        return
    for place, each in enumerate(p for p in found if p.name != "self"):
        where = "keyword" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else place
        yield f"{path}({where}: {each.name}{'' if each.default is each.empty else ', optional'})"


def flags(path, command):
    yield path
    for each in command.params:
        names = (
            each.opts + each.secondary_opts
            if isinstance(each, click.Option)
            else [f"<{each.human_readable_name.lower()}>"]
        )
        yield from (f"{path} {name}" for name in names if name != "--version")
    if hasattr(command, "list_commands"):
        for name in command.list_commands(None):
            yield from flags(f"{path} {name}", command.get_command(None, name))


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(pinned().union(surface()))) + "\n", encoding="utf-8")
