"""The bots as a host meets them: through the contract's views."""

import pytest

from mahjong_spi import SYSTEM, MatchSetup, load, seed_from
from riichi_rulepack.bots import BOTS

PACK = load("riichi")


def decisions(bot, count, seed=3):
    """A bot's first choices in a match, each with its actions and the engine's state."""
    state = PACK.create(MatchSetup(("A", "B", "C", "D"), seed_from(seed))).state
    while count:
        player = next((p for p in range(4) if PACK.legal_actions(state, p)), None)
        if player is None:
            state = PACK.apply(state, SYSTEM, PACK.scheduled(state).action).state
            continue
        actions = PACK.legal_actions(state, player)
        views = PACK.public_view(state), PACK.private_view(state, player)
        choice = PACK.choose(bot, *views, actions, count)
        yield choice, {action.key: action for action in actions}, state.game.hand, player, count
        state, _, violation = PACK.apply(state, player, choice.action)
        assert violation is None
        count -= 1


@pytest.fixture(scope="module")
def estimated():
    return list(decisions("estimator", 90))


def test_the_descriptor_lists_the_bots_with_the_estimator_first():
    assert PACK.descriptor.bots == tuple(BOTS) == ("estimator", "plain", "random")


@pytest.mark.parametrize("bot", ["plain", "random"])
def test_the_simple_bots_play_legally_and_say_why(bot):
    assert all(choice.reasons for choice, *_ in decisions(bot, 150))


def test_the_views_tell_the_estimator_all_that_the_engine_would(estimated):
    for choice, _, hand, seat, seed in estimated[::3]:
        direct = BOTS["estimator"](hand.view(seat), hand.legal_moves(seat), seed)
        ranks = [candidate.estimate.rank for candidate in direct.candidates]
        assert [estimate.figures["rank"] for estimate in choice.estimates] == ranks


def test_the_declared_figures_give_the_order_of_all_but_a_win(estimated):
    figures = PACK.descriptor.figures
    signs = {each.id: 1 if each.better == "lower" else -1 for each in figures if each.decides}
    for choice, *_ in estimated:
        assert list(choice.estimates[0].figures) == [figure.id for figure in figures]
        costs = [
            [round(sign * estimate.figures[name], 6) for name, sign in signs.items()]
            for estimate in choice.estimates
            if estimate.key != "win"
        ]
        assert costs == sorted(costs)


def test_every_move_has_an_estimate_that_names_its_action_and_tiles(estimated):
    for choice, actions, *_ in estimated:
        assert choice.estimates[0].key == choice.action.key
        assert len({each.label for each in choice.estimates}) == len(choice.estimates)
        labels = {action.label for action in actions.values()}
        assert {actions[each.key].label for each in choice.estimates} == labels
        for each in choice.estimates:
            assert each.label.startswith(actions[each.key].label)
            assert bool(each.needs) == (each.goal == "Tenpai")
            assert bool(each.faces) == (each.key not in ("pass", "win"))
    goals = {each.goal for choice, *_ in estimated for each in choice.estimates}
    assert goals >= {"Tenpai", "1-shanten", "Fold"}
