"""Creating a match, and refusing to."""

from functools import partial
from typing import Any

from mahjong_spi import Option, RequestError
from mahjong_spi.options import OptionValue
from mahjong_spi.setup import MAX_NAME_LENGTH, SEED_BYTES
from mahjong_tck.judge import Judge, quote
from mahjong_tck.position import NAMES, Table
from mahjong_tck.registry import Feature, Scope, clause


def other_values(option: Option) -> list[OptionValue]:
    """The values worth trying besides the default."""
    values: tuple[OptionValue, ...] = option.choices or (option.minimum, option.maximum)
    if isinstance(option.default, bool):
        values = (False, True)
    return [value for value in values if value != option.default]


def _refused(table: Table, judge: Judge, field: str, *values: Any) -> None:
    for value in values:
        create = partial(table.create, table.setup(**{field: value}))
        judge.refuses(RequestError, f"{field}={quote(repr(value))}", create)


@clause(
    "setup.names",
    Scope.TABLE,
    "Any distinct names are accepted. They show in starting order, and survive state bytes.",
)
def names(table: Table, judge: Judge) -> None:
    unusual = ("🀄" * MAX_NAME_LENGTH, "{0} %s <b>'\"\\", " ann,|", "東家")[: table.count]
    first = table.create(table.setup(players=unusual))
    for position in (first, first.restored(first.data)):
        judge.same("names", unusual, tuple(player.name for player in position.public.players))


@clause(
    "setup.options",
    Scope.TABLE,
    "Every declared value of every option is accepted.",
    needs=Feature.OPTIONS,
)
def options(table: Table, judge: Judge) -> None:
    for option in table.profile.options.values():
        for value in other_values(option):
            created = table.create(table.setup(options={option.name: value}))
            judge.that(created.scheduled, f"a match with {option.name}={value}", "it is over")


@clause(
    "setup.defaults",
    Scope.TABLE,
    "Leaving out an option or the profile is the same as giving its declared default.",
)
def defaults(table: Table, judge: Judge) -> None:
    spelled = {option.name: option.default for option in table.profile.options.values()}
    first = table.profile is table.pack.descriptor.profiles[0]
    terse = table.create(table.setup(profile=None if first else table.profile.id))
    judge.same("state bytes", table.create(table.setup(options=spelled)).data, terse.data)


@clause(
    "setup.bad-players",
    Scope.TABLE,
    "Too few or too many players, or a repeated, blank or overlong name, raise `RequestError`.",
)
def bad_players(table: Table, judge: Judge) -> None:
    crowd, rest = (*NAMES, "Ed"), NAMES[1 : table.count]
    counts = [crowd[:count] for count in range(6) if count not in table.profile.players]
    firsts = (rest[0], "", " ", "x" * (MAX_NAME_LENGTH + 1), 7, None)
    _refused(table, judge, "players", *counts, *((first, *rest) for first in firsts), None)


@clause(
    "setup.bad-options",
    Scope.TABLE,
    "An unknown option, or a value of the wrong type or out of range, raises `RequestError`.",
)
def bad_options(table: Table, judge: Judge) -> None:
    _refused(table, judge, "options", {"no such option": 1})
    for option in table.profile.options.values():
        wrong: list[object] = [None, 1.5, "no such value", [option.default]]
        if type(option.default) is int:
            wrong += [option.minimum - 1, option.maximum + 1, True, str(option.default)]
        else:
            wrong += [0, 1]
        _refused(table, judge, "options", *({option.name: value} for value in wrong))


@clause("setup.bad-profile", Scope.TABLE, "An unknown profile raises `RequestError`.")
def bad_profile(table: Table, judge: Judge) -> None:
    _refused(table, judge, "profile", "no such profile", "", f"{table.profile.id} ")


@clause("setup.bad-seed", Scope.TABLE, "A seed that is not 32 bytes raises `RequestError`.")
def bad_seed(table: Table, judge: Judge) -> None:
    sizes = (0, SEED_BYTES - 1, SEED_BYTES + 1)
    _refused(table, judge, "seed", *map(bytes, sizes), 7, "x" * SEED_BYTES, None)
