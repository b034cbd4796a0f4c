"""What a run consists of: cases, each of which can be run again by itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Final

from mahjong_spi import OptionValue, Scenario
from mahjong_tck import settings
from mahjong_tck.guard import Guarded
from mahjong_tck.moment import Lineup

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
    lineup: Lineup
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
        for case in _lineup_cases(Lineup(pack, profile, count), effort)
    ]
    for scenario in scenarios:
        setup = scenario.setup
        lineup = Lineup(pack, pack.descriptor.profile(setup.profile), len(setup.players))
        name, cut = f"scenario/{scenario.name}", len(scenario.script) + effort.sample // 4
        cases.append(Case(name, lineup, Play.RANDOM, cut=cut, thorough=True, scenario=scenario))
    first = seed * SEEDS_PER_RUN
    return [
        replace(case, lineup=replace(case.lineup, seed=first + number * SEEDS_PER_CASE))
        for number, case in enumerate(cases)
    ]


def _lineup_cases(lineup: Lineup, effort: Effort) -> Iterator[Case]:
    name, sample = f"{lineup.profile.id}/{lineup.count}", effort.sample
    yield Case(f"{name}/setup", lineup, Play.NONE)
    yield Case(f"{name}/random", lineup, Play.RANDOM, effort.steps, thorough=True)
    yield Case(f"{name}/timeouts", lineup, Play.TIMEOUTS)
    for bot in lineup.pack.descriptor.bots:
        yield Case(f"{name}/bot/{bot}", lineup, Play.BOT, sample, sample, bot=bot)
    # Options may make a match very long, so with them only timeouts play to its end.
    for turn, switched in enumerate(settings.switched(lineup.profile), 1):
        variant = f"{name}/switched/{turn}"
        yield Case(variant, lineup, Play.RANDOM, cut=4 * sample, options=switched)
        if turn == 1:
            yield Case(f"{variant}/timeouts", lineup, Play.TIMEOUTS, options=switched)
    if smallest := settings.smallest(lineup.profile):
        yield Case(f"{name}/minimum", lineup, Play.RANDOM, cut=sample, options=smallest)
        largest = settings.largest(lineup.profile)
        yield Case(f"{name}/maximum", lineup, Play.RANDOM, cut=sample, options=largest)
