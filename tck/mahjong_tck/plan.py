"""What a run consists of: cases, each of which can be run again by itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Final

from mahjong_spi import Scenario
from mahjong_spi.options import OptionValue
from mahjong_tck.clauses.setup import other_values
from mahjong_tck.guard import Guarded
from mahjong_tck.position import Table

PACK_CASE: Final = "pack"
SEEDS_PER_RUN: Final = 1_000_000
SEEDS_PER_CASE: Final = 1_000


@dataclass(frozen=True, slots=True)
class Effort:
    steps: int
    """Random play starts new matches until it has made this many steps."""
    sample: int
    """The length of a case that need not reach a match's end, such as a bot's."""
    density: float
    """The share of their full rate at which the costly checks run."""
    hash_seeds: tuple[int, ...]
    """``PYTHONHASHSEED`` of each further process. The first process has 1."""


EFFORTS: Final = {
    "quick": Effort(steps=40, sample=12, density=0.1, hash_seeds=(2,)),
    "standard": Effort(steps=200, sample=100, density=0.35, hash_seeds=(2, 3)),
    "deep": Effort(steps=10_000, sample=1_000, density=1, hash_seeds=(2, 3, 4, 5)),
}


class Play(Enum):
    NONE = auto()
    RANDOM = auto()
    TIMEOUTS = auto()
    BOT = auto()


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    table: Table
    play: Play
    steps: int = 1
    """Matches are started until this many steps have been made."""
    cut: int | None = None
    """The step at which a match is left unfinished."""
    thorough: bool = False
    """Whether to probe each new kind of position, and to compare with other processes."""
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    bot: str = ""
    scenario: Scenario[Any] | None = None


def plan(
    pack: Guarded, scenarios: tuple[Scenario[Any], ...], effort: Effort, seed: int
) -> list[Case]:
    cases = [
        case
        for profile in pack.descriptor.profiles
        for count in profile.players
        for case in _table_cases(Table(pack, profile, count), effort)
    ]
    for scenario in scenarios:
        setup = scenario.setup
        table = Table(pack, pack.descriptor.profile(setup.profile), len(setup.players))
        name, cut = f"scenario/{scenario.name}", len(scenario.script) + effort.sample // 4
        cases.append(Case(name, table, Play.RANDOM, cut=cut, thorough=True, scenario=scenario))
    first = seed * SEEDS_PER_RUN
    return [
        replace(case, table=replace(case.table, seed=first + number * SEEDS_PER_CASE))
        for number, case in enumerate(cases)
    ]


def _table_cases(table: Table, effort: Effort) -> Iterator[Case]:
    name, sample = f"{table.profile.id}/{table.count}", effort.sample
    yield Case(f"{name}/setup", table, Play.NONE)
    yield Case(f"{name}/random", table, Play.RANDOM, effort.steps, thorough=True)
    yield Case(f"{name}/timeouts", table, Play.TIMEOUTS)
    for bot in table.pack.descriptor.bots:
        yield Case(f"{name}/bot/{bot}", table, Play.BOT, sample, sample, bot=bot)
    options = table.profile.options.values()
    values = {option.name: other_values(option) for option in options}
    switches = [o.name for o in options if type(o.default) is not int and values[o.name]]
    # Options may make a match very long, so with them only timeouts play to its end.
    for turn in range(max((len(values[switch]) for switch in switches), default=0)):
        switched = {switch: values[switch][turn % len(values[switch])] for switch in switches}
        variant = f"{name}/switched/{turn + 1}"
        yield Case(variant, table, Play.RANDOM, cut=4 * sample, options=switched)
        if turn == 0:
            yield Case(f"{variant}/timeouts", table, Play.TIMEOUTS, options=switched)
    if numbers := [option for option in options if type(option.default) is int]:
        for end in ("minimum", "maximum"):
            extreme = {option.name: getattr(option, end) for option in numbers}
            yield Case(f"{name}/{end}", table, Play.RANDOM, cut=sample, options=extreme)
