"""Playing a case's matches. The moves depend on the seed alone, never on the clauses chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random
from typing import Final, TypeAlias

from mahjong_spi import SYSTEM, Action, Event, seed_from
from mahjong_tck.judge import Breach, describe
from mahjong_tck.moment import Lineup, Moment
from mahjong_tck.plan import SEEDS_PER_CASE, Case, Play

Script: TypeAlias = Sequence[tuple[int, str]]
"""Actors and the keys of their actions."""

TIMEOUT_SHARE: Final = 0.08
_HAND_STEPS: Final = 1_000
"""Enough for a few hands of any game."""
_TRIAL_WINS: Final = 4


class OffScript(Breach):
    """A script names an action that is not offered."""


class StrayChoice(Breach):
    """A bot chose an action that is not offered."""


class Playthrough:
    """One match of a case; or with an ``origin``, the rest of a match from that state."""

    def __init__(self, case: Case, number: int, origin: object = None) -> None:
        self.case, self.number, self.seed = case, number, case.lineup.seed + number
        self.options = case.settings[number % len(case.settings)]
        self.lineup = replace(case.lineup, options=self.options)
        self.setup, self.origin = self.lineup.setup(number), origin
        self.script: Script = ()
        if scenario := case.scenario:
            self.setup, self.origin, self.script = scenario.setup, scenario.state, scenario.script
        self.moves: list[tuple[int, Action]] = []
        self.states: list[object] = []
        self.events: list[tuple[Event, ...]] = []
        """Those of the deal, then those of each move."""
        self.hand_ends: list[int] = []
        """The steps at which hands ended."""
        self.last: Moment
        self._random = Random(self.seed)
        self._choices_left = case.choices

    def start(self) -> Moment:
        if self.origin is None:
            return self.lineup.create(self.setup)
        return Moment(self.lineup, self.origin)

    def play(self, *, profiled: bool = True) -> Iterator[Moment]:
        """Each position in turn. While they are followed, its calls are watched in full."""
        with self.lineup.pack.profiled(profiled):
            at = self.start()
        while True:
            self.last, at.setup = at, self.setup
            if at.before and len(at.results.hands) > len(at.before.results.hands):
                self.hand_ends.append(len(self.moves))
            self.states.append(at.state)
            self.events.append(at.events)
            yield at
            if at.scheduled is None or len(self.moves) == self.case.cut:
                return
            at.before = None
            self.moves.append(self._next_move(at, at.scheduled.action))
            with self.lineup.pack.profiled(profiled and len(self.moves) <= self.case.watched):
                at = at.after(*self.moves[-1])

    def _next_move(self, at: Moment, timeout: Action) -> tuple[int, Action]:
        if len(self.moves) < len(self.script):
            return scripted(at, *self.script[len(self.moves)])
        play = self.case.play
        if play is Play.TIMEOUTS or not self._choices_left or not at.deciders:
            return SYSTEM, timeout
        seat = self._random.choice(at.deciders)
        if play is Play.RANDOM:
            if self._random.random() < TIMEOUT_SHARE:
                return SYSTEM, timeout
            return seat, at.any_action(seat, self._random)
        if play is Play.WINS and not at.has_a_choice(seat):
            return seat, at.offers[seat][0]
        self._choices_left -= 1
        bot = self.case.bot or _winning_bot(self.case.lineup.at_defaults)
        choice = at.choice(bot, seat, self._random.getrandbits(32))
        if not at.is_offered(seat, choice.action):
            raise StrayChoice(f"an offered action of {bot}", describe(choice))
        return seat, choice.action


def scripted(at: Moment, actor: int, key: str) -> tuple[int, Action]:
    if (action := at.named(actor, key)) is None:
        offered = [action.key for action in at.offers.get(actor, ())]
        raise OffScript(f"actor {actor} is offered {key!r}", f"only {offered}")
    return actor, action


def replay(case: Case, number: int, script: Script) -> Playthrough:
    """A match again, from its moves."""
    match = Playthrough(replace(case, cut=len(script)), number)
    match.script = script
    return match


def matches(case: Case) -> Iterator[Playthrough]:
    """A case's matches, and then their encores. Each must be played before the next is taken."""
    played: list[Playthrough] = []
    for number in range(SEEDS_PER_CASE // 2):
        played.append(Playthrough(case, number))
        yield played[-1]
        steps = sum(len(match.moves) for match in played)
        if (steps >= case.steps and len(played) >= len(case.settings)) or not steps:
            break
    numbers = count(len(played))
    for match in played if case.encores else ():
        yield from _encores(match, numbers)


def _encores(match: Playthrough, numbers: Iterator[int]) -> Iterator[Playthrough]:
    """The last hand under other deals, for the faults that need a win there."""
    case = replace(match.case, cut=_HAND_STEPS, watched=_HAND_STEPS, choices=_HAND_STEPS)
    case, steps = replace(case, settings=[match.options]), 0
    while steps < match.case.encores:
        number, origin = next(numbers), None
        if len(match.hand_ends) > 1:
            before_last = Moment(match.lineup, match.states[match.hand_ends[-2]])
            origin = before_last.resampled(0, seed_from(case.lineup.seed + number)).state
        encore = Playthrough(case, number, origin)
        yield encore
        steps += len(encore.moves) or _HAND_STEPS


@cache
def _winning_bot(lineup: Lineup) -> str:
    """Packs list their strongest bot first, so the last that wins enough is likely the quickest."""
    first, *others = lineup.pack.descriptor.bots
    return next((bot for bot in reversed(others) if _wins_half(lineup, bot)), first)


def _wins_half(lineup: Lineup, bot: str) -> bool:
    trial = Case("trial", lineup, Play.WINS, cut=_HAND_STEPS, bot=bot)
    wins = 0
    for number in range(2 * _TRIAL_WINS):
        moments = Playthrough(trial, number).play(profiled=False)
        hands = next((at.results.hands for at in moments if at.results.hands), ())
        wins += any(hand.winners for hand in hands)
        if wins == _TRIAL_WINS or (number == 2 and not wins):
            break
    return wins == _TRIAL_WINS
