"""What the estimator tells a host about its choice."""

from collections import Counter

import pytest

from mahjong_spi import SYSTEM
from tests.pack.matches import PACK, SCENARIOS, create, follow

FIGURES = {figure.id: figure for figure in PACK.descriptor.figures}


def weighed(state, count):
    """The estimator's first choices that have estimates, with the actions and the private view."""
    found = []
    while len(found) < count:
        player = next((p for p in range(4) if PACK.legal_actions(state, p)), None)
        if player is None:
            state = PACK.apply(state, SYSTEM, PACK.scheduled(state).action).state
            continue
        actions, private = PACK.legal_actions(state, player), PACK.private_view(state, player)
        choice = PACK.choose("estimator", PACK.public_view(state), private, actions, len(found))
        if choice.estimates:
            found.append((choice, {action.key: action for action in actions}, private))
        state = PACK.apply(state, player, choice.action).state
    return found


@pytest.fixture(scope="module", params=[1, 16])
def choices(request):
    return weighed(create(hands=request.param).state, 30)


def test_the_declared_figures_give_the_order_in_a_game_and_in_a_single_hand(choices):
    def cost(estimate):
        return [
            round(estimate.figures[name] * (1 if figure.better == "lower" else -1), 6)
            for name, figure in FIGURES.items()
            if figure.decides and name in estimate.figures
        ]

    for choice, _, _ in choices:
        assert choice.estimates[0].key == choice.action.key
        assert set(choice.estimates[0].figures) <= set(FIGURES)
        assert sorted(choice.estimates, key=cost) == list(choice.estimates)


def test_an_estimate_names_its_action_tiles_and_goal(choices):
    kinds = Counter()
    for choice, actions, private in choices:
        for estimate in choice.estimates:
            action, kind = actions[estimate.key], estimate.key.partition(":")[0]
            kinds[kind] += bool(estimate.goal)
            assert estimate.label.startswith(action.label)
            assert bool(estimate.goal) == bool(estimate.needs)
            if kind == "discard":
                assert estimate.faces == (private.faces[action.tiles[0]],)
            elif kind in ("chow", "pung", "pass"):
                assert len(estimate.faces) == (0 if kind == "pass" else 3)
    assert all(kinds[kind] for kind in ("discard", "chow", "pass"))


def test_a_win_comes_first_with_the_cost_of_declining_it():
    scenario = next(each for each in SCENARIOS.values() if each.script[-1][1] == "win")
    state, player = follow(scenario.state, scenario.script[:-1]), scenario.script[-1][0]
    views = PACK.public_view(state), PACK.private_view(state, player)
    choice = PACK.choose("estimator", *views, PACK.legal_actions(state, player), 0)
    win, *others = choice.estimates
    assert (choice.action.key, win.key, win.figures["win"]) == ("win", "win", 1)
    assert win.figures["points"] > max(other.figures["points"] for other in others)
