"""Bots named on the command line: a built-in one, or a user's own as ``module:function``.

Importing a module runs its code. So this belongs to the commands alone, and takes only what the
user typed: a name from a log, a journal or the network is looked up in ``BOTS`` and nowhere else.
"""

import pkgutil
import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

import click

from mcr_rulepack.bots import BOTS, Advice, Bot
from mcr_rulepack.errors import McrError
from mcr_rulepack.notation import quote
from mcr_rulepack.play import SeatView

_DOTTED: Final = r"(?!\d)\w+(?:\.(?!\d)\w+)*"
_FUNCTION: Final = re.compile(f"{_DOTTED}:{_DOTTED}")


def names_function(name: str) -> bool:
    return _FUNCTION.fullmatch(name) is not None


def find_bot(name: str) -> Bot:
    """The built-in bot of this name, in any letter case, or the ``module:function``."""
    if names_function(name):
        return _import(name)
    if name.lower() not in BOTS:
        choices = f"{', '.join(BOTS)} or module:function"
        raise McrError("unknown_bot", f"no bot is called {quote(name)}; try {choices}")
    return BOTS[name.lower()]


@dataclass(frozen=True, slots=True)
class ImportedBot:
    """A user's bot that goes to other processes by name, since a network may not pickle."""

    name: str

    def __call__(self, view: SeatView, seed: int) -> Advice:
        return _import(self.name)(view, seed)


def _checked(context: click.Context, option: click.Parameter, name: str) -> str:
    if names_function(name):
        return name
    if name.lower() not in BOTS:
        raise click.BadParameter(f"{quote(name)} is not {', '.join(BOTS)} or module:function.")
    return name.lower()


bot_option: Final = click.option(
    "--bot",
    "bot_name",
    metavar="NAME",
    default=next(iter(BOTS)),
    show_default=True,
    callback=_checked,
    help=f"One of {', '.join(BOTS)}; or your own, as module:function.",
)
"""Gives ``bot_name``, for ``find_bot``."""


@cache
def _import(name: str) -> Bot:
    """As with ``python -m``, the current folder is searched first."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    module, _, function = name.partition(":")
    try:
        bot: Bot = pkgutil.resolve_name(f"{module.removesuffix('.py')}:{function}")
    except Exception as error:  # a user's module may raise anything
        cause = f"{type(error).__name__}: {error}"
        raise McrError("unknown_bot", f"cannot load the bot {quote(name)}: {cause}") from error
    if not callable(bot):
        kind = type(bot).__name__
        raise McrError("unknown_bot", f"{quote(name)} is not a function: its type is {kind}")
    return bot
