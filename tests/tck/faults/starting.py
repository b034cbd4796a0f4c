"""Faults of the descriptor, of setting up, and of determinism."""

import threading
from contextlib import suppress
from dataclasses import replace
from itertools import count

from mahjong_spi import RequestError, Transition, seed_from
from tests.tck.faults.base import SOUND, Bamboo, describing, fault, last_hand, rules, with_events

SETUP = "standard/3/setup"


@fault("descriptor.static", "pack")
class NoStaticDescriptor(Bamboo):
    static = None


@fault("descriptor.name", "pack")
class AnotherName(Bamboo):
    descriptor = describing(id="bamboo2")


@fault("descriptor.contract-range", "pack")
class OldContract(Bamboo):
    descriptor = describing(contract=">=0.1,<1")


@fault("descriptor.contract-range", "pack")
class PromisesEveryFutureContract(Bamboo):
    descriptor = describing(contract=">=1.0")


@fault("descriptor.faces", "pack")
class GlyphsToType(Bamboo):
    descriptor = describing(faces=tuple(replace(f, short=f.glyph) for f in SOUND.descriptor.faces))


@fault("descriptor.loads", "pack")
class ExitsWhileLoading(Bamboo):
    def __init__(self):
        raise SystemExit("no licence key")


@fault("descriptor.loads", "pack")
class FailsToLoadWithControlCharacters(Bamboo):
    def __init__(self):
        raise ValueError("\x1b[2J<&>\0")


@fault("descriptor.twin", "pack")
class StaticVersionLeftBehind(Bamboo):
    static = SOUND.descriptor
    descriptor = describing(version="1.0.1")


@fault("setup.names", SETUP)
class TrimsNames(Bamboo):
    def create(self, setup):
        return super().create(replace(setup, players=tuple(n.strip() for n in setup.players)))


@fault("setup.options", SETUP)
class RefusesItsOwnMaximum(Bamboo):
    def create(self, setup):
        if setup.options.get("hands", 0) >= 16:
            raise RequestError("too many hands")
        return super().create(setup)


@fault("setup.defaults", SETUP)
class UndeclaredDefault(Bamboo):
    def create(self, setup):
        return super().create(replace(setup, options={"hands": 4, **setup.options}))


class Lenient(Bamboo):
    """Repairs a setup that it should refuse."""

    def create(self, setup):
        with suppress(RequestError):
            return super().create(setup)
        return super().create(replace(setup, **self.repair(setup)))


@fault("setup.bad-players", SETUP)
class DropsRepeatedNames(Lenient):
    def repair(self, setup):
        return {"players": tuple(dict.fromkeys(setup.players))}


@fault("setup.bad-options", SETUP)
class TakesTrueForOne(Lenient):
    def repair(self, setup):
        return {"options": {k: 1 if v is True else v for k, v in setup.options.items()}}


@fault("setup.bad-profile", SETUP)
class FallsBackToFirstProfile(Lenient):
    def repair(self, setup):
        return {"profile": None}


@fault("setup.bad-seed", SETUP)
class PadsShortSeeds(Lenient):
    def repair(self, setup):
        return {"seed": setup.seed.ljust(32)}


@fault("determinism.repeatable")
class CountsItsViews(Bamboo):
    views = count()

    def public_view(self, state):
        return super().public_view(state)._replace(facts={"view": next(self.views)})


@fault("determinism.any-thread")
class KeepsTablesInOneThread(Bamboo):
    def __init__(self):
        self.local = threading.local()
        self.local.title = "Bamboo"

    def public_view(self, state):
        return super().public_view(state)._replace(title=self.local.title)


@fault("determinism.replay")
class SaltsTheLastHandWithMatchesSoFar(Bamboo):
    matches = 0

    def create(self, setup):
        self.matches += 1
        return super().create(setup)

    def apply(self, state, actor, action):
        if state.phase == "ended" and len(state.outcomes) == state.length - 1:
            state = state._replace(seed=seed_from(self.matches))
        return super().apply(state, actor, action)


@fault("determinism.interleaved")
class RemembersTheLatestSeed(Bamboo):
    def create(self, setup):
        self.seed = setup.seed
        return super().create(setup)

    def apply(self, state, actor, action):
        if state.phase == "ended" and not self.violation(state, actor, action):
            state = state._replace(seed=self.seed)
        return super().apply(state, actor, action)


@fault("determinism.across-processes", effort="quick")
class ListsASetAtTheEnd(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if step.state.phase != "over":
            return step
        return with_events(step, lambda e: e._replace(data={"players": list(set(state.players))}))


@fault("determinism.seeds-differ", SETUP)
class UsesSixtyFourBitsOfSeed(Bamboo):
    def create(self, setup):
        return super().create(replace(setup, seed=setup.seed[:8] * 4))


@fault("determinism.hands-differ")
class LastHandRepeatsTheFirst(Bamboo):
    def apply(self, state, actor, action):
        step = super().apply(state, actor, action)
        if state.phase == "ended" and step.state.phase == "discard" and last_hand(step.state):
            again, events = rules.deal(state._replace(outcomes=()))
            return Transition(again._replace(outcomes=state.outcomes), events)
        return step
