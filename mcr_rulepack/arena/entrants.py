"""Who plays, and in which seats."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple, TypeAlias

from mcr_rulepack.arena.programs import Program
from mcr_rulepack.bots import Bot
from mcr_rulepack.botzone.asking import named_bot
from mcr_rulepack.errors import McrError

Player: TypeAlias = str | Bot | Program | tuple[str, str | Bot | Program]
"""A built-in bot's name, a bot or a program; or a pair of a name to show and one of those."""

Seating: TypeAlias = tuple[int, ...]
"""The number of the entrant in each seat, East to North."""


class Entrant(NamedTuple):
    name: str
    player: Bot | Program


def enter(players: Sequence[Player]) -> tuple[tuple[Entrant, ...], Seating]:
    """The distinct entrants, and their first seating. The last player fills the seats left."""
    if isinstance(players, str) or not 1 <= len(players) <= 4:
        raise McrError("bad_players", "the arena takes a list of one to four players")
    seated = [_entrant(player) for player in players]
    seated += seated[-1:] * (4 - len(seated))
    distinct = [each for place, each in enumerate(seated) if each not in seated[:place]]
    names = [each.name for each in distinct]
    entrants = tuple(
        Entrant(f"{name} ({repeats + 1})" if (repeats := names[:n].count(name)) else name, player)
        for n, (name, player) in enumerate(distinct)
    )
    return entrants, tuple(map(distinct.index, seated))


def seatings(first: Seating, every: bool) -> tuple[Seating, ...]:
    """The rotations, or every order. Those that would only repeat a hand are left out."""
    orders = permutations(first) if every else (first[-n:] + first[:-n] for n in range(4))
    return tuple(dict.fromkeys(orders))


def _entrant(player: Player) -> Entrant:
    match player:
        case (str(name), named):
            return Entrant(name, _entrant(named).player)
        case Program():
            return Entrant(str(player), player)
    return Entrant(*named_bot(player))
