"""What a run consists of: cases, each of which can be run again by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any, Final

from mahjong_spi import Scenario
from mahjong_tck import settings
from mahjong_tck.guard import Guarded
from mahjong_tck.moment import Lineup
from mahjong_tck.settings import Setting

PACK_CASE: Final = "pack"
SEEDS_PER_RUN: Final = 1_000_000
SEEDS_PER_CASE: Final = 1_000
MAX_STEPS: Final = 12_000
"""Options may make a match very long. It is left here."""


@dataclass(frozen=True, slots=True)
class Effort:
    steps: int
    """Random play starts new matches until it has made this many steps."""
    sample: int
    """The length of a case that need not reach a match's end, such as a bot's."""
    density: float
    """The share of their full rate at which the costly checks run."""
    deals: int
    """How many first deals are compared in a game of 144 tiles. A smaller game gets more."""
    replayed: int
    """One other process plays the matches again, and more do as far as these steps go."""
    lanes: int
    """The cases are dealt out to so many workers: a fixed number, so all machines report alike."""


EFFORTS: Final = {
    "quick": Effort(steps=40, sample=12, density=0.1, deals=60, replayed=0, lanes=1),
    "standard": Effort(steps=200, sample=100, density=0.35, deals=1_000, replayed=13_000, lanes=2),
    "deep": Effort(steps=10_000, sample=1_000, density=1, deals=20_000, replayed=400_000, lanes=2),
}


class Play(Enum):
    NONE = auto()
    RANDOM = auto()
    TIMEOUTS = auto()
    BOT = auto()
    WINS = auto()
    """By a bot that wins hands, since random play seldom does."""


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    lineup: Lineup
    play: Play
    steps: int = 1
    """Matches are started until this many steps have been made, and each setting has had one."""
    cut: int | None = None
    """The step at which a match is left unfinished."""
    watched: int = MAX_STEPS
    """How many steps of a match are followed one by one. The rest are only looked in on."""
    thorough: bool = False
    """Whether to probe each new kind of position."""
    settings: Sequence[Setting] = ({},)
    """The options of one match after another."""
    bot: str = ""
    choices: int = MAX_STEPS
    """How often the bot chooses in a match. After that, timeouts finish it."""
    encores: int = 0
    """For how many steps the last hands of a match are dealt anew and played again."""
    scenario: Scenario[Any] | None = None

    @property
    def replayed(self) -> bool:
        """Whether other processes play it again."""
        return self.play in (Play.RANDOM, Play.WINS)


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
    def case(name: str, play: Play, **fields: Any) -> Case:
        return Case(f"{lineup.profile.id}/{lineup.count}/{name}", lineup, play, **fields)

    profile, sample = lineup.profile, effort.sample
    switched, largest = settings.switched(profile), settings.largest(profile)
    winning = partial(case, play=Play.WINS, cut=MAX_STEPS, watched=0)

    yield case("setup", Play.NONE)
    yield case("random", Play.RANDOM, steps=effort.steps, watched=2 * effort.steps, thorough=True)
    yield case("timeouts", Play.TIMEOUTS, watched=0)
    for bot in lineup.pack.descriptor.bots:
        yield case(f"bot/{bot}", Play.BOT, steps=sample, cut=sample, bot=bot)
    yield winning("wins", choices=2 * sample, encores=sample)
    for turn, setting in enumerate(switched, 1):
        cut = 4 * sample // len(switched)
        yield case(f"switched/{turn}", Play.RANDOM, steps=cut, cut=cut, settings=[setting])
        if turn == 1:
            yield case("switched/1/timeouts", Play.TIMEOUTS, watched=0, settings=[setting])
    if singly := settings.singly(profile):
        yield winning("options", cut=5 * sample // len(singly) + 1, settings=singly)
    if largest:
        yield case("minimum", Play.RANDOM, cut=sample, settings=[settings.smallest(profile)])
        choices = (15 if lineup.is_tried_in_full else 3) * sample
        yield winning("maximum", choices=choices, encores=2 * sample, settings=[largest])
    if switched:
        both = [{**largest, **setting} for setting in switched]
        both = both if lineup.is_tried_in_full else both[:1]
        share = sample // len(both)
        yield winning("maximum/switched", choices=3 * share, encores=2 * share, settings=both)
