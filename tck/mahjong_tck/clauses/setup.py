"""Creating a match, and refusing to."""

from functools import partial
from itertools import islice
from typing import Any

from mahjong_spi import MAX_NAME_LENGTH, SEED_BYTES, RequestError
from mahjong_tck.judge import ClauseJudge, describe
from mahjong_tck.moment import NAMES, Lineup
from mahjong_tck.registry import Feature, Scope, clause
from mahjong_tck.settings import other_values


def _refused(lineup: Lineup, judge: ClauseJudge, field: str, *values: Any) -> None:
    for value in values:
        create = partial(lineup.create, lineup.setup(**{field: value}))
        judge.refuses(RequestError, f"{field}={describe(repr(value))}", create)


@clause(
    "setup.names",
    Scope.LINEUP,
    "Any distinct names are accepted. They show in starting order, and survive state bytes.",
)
def names(lineup: Lineup, judge: ClauseJudge) -> None:
    unusual = ("🀄" * MAX_NAME_LENGTH, "{0} %s <b>'\"\\", " ann,|", "東家")[: lineup.count]
    first = lineup.create(lineup.setup(players=unusual))
    for moment in (first, first.restored(first.data)):
        judge.same("names", unusual, tuple(player.name for player in moment.public.players))


@clause(
    "setup.options",
    Scope.LINEUP,
    "Every declared value of every option is accepted.",
    needs=Feature.OPTIONS,
)
def options(lineup: Lineup, judge: ClauseJudge) -> None:
    for option in lineup.profile.options.values():
        for value in other_values(option):
            created = lineup.create(lineup.setup(options={option.name: value}))
            judge.that(created.scheduled, f"a match with {option.name}={value}", "it is over")


@clause(
    "setup.defaults",
    Scope.LINEUP,
    "Leaving out an option or the profile is the same as giving its declared default.",
)
def defaults(lineup: Lineup, judge: ClauseJudge) -> None:
    spelled = {option.name: option.default for option in lineup.profile.options.values()}
    first = lineup.profile is lineup.pack.descriptor.profiles[0]
    terse = lineup.create(lineup.setup(profile=None if first else lineup.profile.id))
    judge.same("state bytes", lineup.create(lineup.setup(options=spelled)).data, terse.data)


@clause(
    "setup.bad-players",
    Scope.LINEUP,
    "Too few or too many players, or a repeated, blank or overlong name, raise `RequestError`.",
)
def bad_players(lineup: Lineup, judge: ClauseJudge) -> None:
    crowd, rest = (*NAMES, "Ed"), NAMES[1 : lineup.count]
    counts = [crowd[:count] for count in range(6) if count not in lineup.profile.players]
    firsts = (rest[0], "", " ", "x" * (MAX_NAME_LENGTH + 1), 7, None)
    _refused(lineup, judge, "players", *counts, *((first, *rest) for first in firsts), None)


@clause(
    "setup.bad-options",
    Scope.LINEUP,
    "An unknown option, or a value of the wrong type or out of range, raises `RequestError`.",
)
def bad_options(lineup: Lineup, judge: ClauseJudge) -> None:
    _refused(lineup, judge, "options", {"no such option": 1})
    for option in lineup.profile.options.values():
        wrong: list[object] = [None, 1.5, "no such value", [option.default]]
        if type(option.default) is int:
            wrong += [option.minimum - 1, option.maximum + 1, True, str(option.default)]
            gaps = (n for n in range(option.minimum, option.maximum) if n not in option.choices)
            wrong += islice(gaps, 1 if option.choices else 0)
        else:
            wrong += [0, 1]
        _refused(lineup, judge, "options", *({option.name: value} for value in wrong))


@clause("setup.bad-profile", Scope.LINEUP, "An unknown profile raises `RequestError`.")
def bad_profile(lineup: Lineup, judge: ClauseJudge) -> None:
    _refused(lineup, judge, "profile", "no such profile", "", f"{lineup.profile.id} ")


@clause("setup.bad-seed", Scope.LINEUP, "A seed that is not 32 bytes raises `RequestError`.")
def bad_seed(lineup: Lineup, judge: ClauseJudge) -> None:
    sizes = (0, SEED_BYTES - 1, SEED_BYTES + 1)
    _refused(lineup, judge, "seed", *map(bytes, sizes), 7, "x" * SEED_BYTES, None)
