"""Driving the pack through the contract."""

from mahjong_spi import SYSTEM, Action, MatchSetup, load, seed_from

PACK = load("mcr")
NAMES = ("Ann", "Bo", "Cai", "Dee")
SCENARIOS = {scenario.name: scenario for scenario in PACK.scenarios()}


def create(seed=1, profile=None, **options):
    return PACK.create(MatchSetup(NAMES, seed_from(seed), profile, options))


def follow(state, script):
    for actor, key in script:
        transition = PACK.apply(state, actor, Action(state.decision, key))
        assert transition.violation is None
        state = transition.state
    return state


def after(name, steps=None):
    return follow(SCENARIOS[name].state, SCENARIOS[name].script[:steps])


def eager_steps(state, rng):
    """Random play that takes most calls, and so reaches kongs and claims often."""
    while (due := PACK.scheduled(state)) is not None:
        offers = [(p, a) for p in range(4) for a in PACK.legal_actions(state, p)]
        calls = [(p, a) for p, a in offers if not a.key.startswith(("discard", "pass"))]
        actor, action = rng.choice(calls or offers or [(SYSTEM, due.action)])
        transition = PACK.apply(state, actor, action)
        state = transition.state
        yield transition
