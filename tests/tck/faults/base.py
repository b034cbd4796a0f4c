"""Faulty packs: each is an example pack with one mistake, filed under the clause that sees it."""

from dataclasses import dataclass, field, replace

from tests import example_pack
from tests.examples.packs import imported

bamboo = example_pack.module()
Bamboo, State, rules = bamboo.Bamboo, bamboo.State, bamboo.rules
SOUND = Bamboo()


class Sichuan(imported("sichuan").Sichuan):
    entry = "sichuan"


@dataclass(frozen=True)
class Fault:
    name: str
    clause: str
    pack: type
    case: str
    """One case that shows it, which spares the default tests the others."""
    settings: dict = field(default_factory=dict)
    """For `check`. A fault that has any needs a process of its own."""


FAULTS = {}


def fault(clause, case="standard/3/random", **settings):
    def register(pack):
        assert pack.__name__ not in FAULTS
        FAULTS[pack.__name__] = Fault(pack.__name__, clause, pack, case, settings)
        return pack

    return register


def variants(clause, base, case, **methods):
    """A faulty pack for each name: `base`, with that function as its method `flaw`."""
    for name, flaw in methods.items():
        fault(clause, case)(type(name, (base,), {"flaw": staticmethod(flaw)}))


def describing(**changes):
    return replace(SOUND.descriptor, **changes)


def last_hand(state):
    return len(state.outcomes) - (state.phase in ("ended", "over")) == state.length - 1


def with_events(transition, change):
    return transition._replace(events=tuple(change(event) for event in transition.events))


def with_zones(view, kind, change):
    return view._replace(zones=tuple(change(z) if z.kind == kind else z for z in view.zones))
