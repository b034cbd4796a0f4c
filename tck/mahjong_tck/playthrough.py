"""Playing a case's matches. The moves depend on the seed alone, never on the clauses chosen."""

from collections.abc import Iterator
from random import Random
from typing import Final

from mahjong_spi import SYSTEM, Action, Event
from mahjong_tck.judge import Breach, describe
from mahjong_tck.moment import Moment
from mahjong_tck.plan import SEEDS_PER_CASE, Case, Play

TIMEOUT_SHARE: Final = 0.08


class OffScript(Breach):
    """A scenario names an action that is not offered."""


class StrayChoice(Breach):
    """A bot chose an action that is not offered."""


class Playthrough:
    def __init__(self, case: Case, number: int) -> None:
        self.case, self.lineup, self.seed = case, case.lineup, case.lineup.seed + number
        self.setup = case.lineup.setup(number, options=dict(case.options))
        self.script: tuple[tuple[int, str], ...] = ()
        if case.scenario:
            self.setup, self.script = case.scenario.setup, case.scenario.script
        self.moves: list[tuple[int, Action]] = []
        self.events: list[tuple[Event, ...]] = []
        """Those of the deal, then those of each move."""
        self.last: Moment
        self._random = Random(self.seed)

    def start(self) -> Moment:
        if self.case.scenario:
            return Moment(self.lineup, self.case.scenario.state)
        return self.lineup.create(self.setup)

    def play(self) -> Iterator[Moment]:
        """Each position in turn. The calls that make the match are watched in full."""
        with self.lineup.pack.profiled():
            moment = self.start()
        while True:
            self.last, moment.setup = moment, self.setup
            self.events.append(moment.events)
            yield moment
            if moment.scheduled is None or len(self.moves) == self.case.cut:
                return
            moment.before = None
            self.moves.append(self._next_move(moment, moment.scheduled.action))
            with self.lineup.pack.profiled():
                moment = moment.after(*self.moves[-1])

    def _next_move(self, at: Moment, timeout: Action) -> tuple[int, Action]:
        if len(self.moves) < len(self.script):
            actor, key = self.script[len(self.moves)]
            offered = {action.key: action for action in at.offers.get(actor, ())}
            if key not in offered:
                raise OffScript(f"actor {actor} is offered {key!r}", f"only {list(offered)}")
            return actor, offered[key]
        play = self.case.play
        if play is Play.TIMEOUTS or not at.deciders:
            return SYSTEM, timeout
        seat = self._random.choice(at.deciders)
        if play is Play.BOT:
            choice = at.choice(self.case.bot, seat, self._random.getrandbits(32))
            if choice.action not in at.offers[seat]:
                raise StrayChoice(f"an offered action of {self.case.bot}", describe(choice))
            return seat, choice.action
        if self._random.random() < TIMEOUT_SHARE:
            return SYSTEM, timeout
        return seat, self._random.choice(at.offers[seat])


def matches(case: Case) -> Iterator[Playthrough]:
    """A case's matches. Each must be played before the next is asked for."""
    steps = 0
    for number in range(SEEDS_PER_CASE):
        match = Playthrough(case, number)
        yield match
        steps += len(match.moves)
        if steps >= case.steps or not match.moves:
            return
