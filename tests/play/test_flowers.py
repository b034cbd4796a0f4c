"""The option to keep, set aside or discard a flower."""

import pickle

import pytest

from mahjong_host import Table
from mahjong_spi import MatchSetup, seed_from
from mcr_rulepack.bots import BOTS
from mcr_rulepack.play import PASS, WIN, Act, Phase, Rules, Wall, apply, deal
from mcr_rulepack.play.stacking import stacked_wall
from tests.play.table import EAST, IDLE, SOUTH, discard, fans, idle_until, move, play, tiles

KEEPING = Rules().keeping_flowers()
OPENING = [(seat, PASS) for seat in range(4)]
ASIDE = move(Act.FLOWER, "H1")


def dealt(*hands, replacements=""):
    given = [tiles(hand) for hand in (*hands, *IDLE)[:4]]
    return deal(stacked_wall(given, replacements=tiles(replacements)), KEEPING)


def test_the_rules_are_still_a_pair_and_keep_the_option():
    assert tuple(KEEPING) == tuple(Rules())
    assert len({KEEPING, Rules(), pickle.loads(pickle.dumps(KEEPING))}) == 2
    assert KEEPING._replace(always_ask=True).keep_flowers


def test_every_seat_is_asked_in_order_whether_or_not_it_has_a_flower():
    state = dealt("H1 123456789m234pC", replacements="C")
    assert [state.legal_moves(seat) for seat in range(4)] == [(ASIDE, PASS), (), (), ()]
    state = play(state, (EAST, PASS))
    assert (state.phase, state.legal_moves(SOUTH)) == (Phase.FLOWERS, (PASS,))


def test_a_kept_flower_can_be_set_aside_later_and_then_scores():
    state = play(dealt("H1 123456789m234pC", replacements="C"), *OPENING)
    assert WIN not in state.legal_moves(EAST)
    assert fans(play(state, (EAST, ASIDE), (EAST, WIN)))["flower_tiles"] == 1


def test_a_hand_that_holds_flowers_cannot_win_but_can_claim():
    state = dealt("3m2266s147pESWNCFP", "H1 H2 H3 12456789m55s")
    state = play(state, *OPENING, (EAST, discard("3m")))
    assert WIN not in state.legal_moves(SOUTH)
    assert state.view(SOUTH).legal_moves() == state.legal_moves(SOUTH)
    assert ASIDE in play(state, (SOUTH, move(Act.CHOW, "1m"))).legal_moves(SOUTH)


def test_a_discarded_flower_lies_in_the_river_and_nobody_is_asked():
    state = play(dealt("H1 123456789m234pC"), *OPENING)
    state = state._replace(rules=KEEPING._replace(always_ask=True))
    state, events, _ = apply(state, EAST, discard("H1"))
    assert [event.act for event in events] == [Act.FLOWER_DISCARD, Act.DRAW]
    assert (len(state.holdings[EAST].river), state.view(SOUTH).flowers[EAST]) == (1, 0)


def test_timeouts_replace_flowers_as_the_default_rules_do():
    wall = Wall.shuffled(3)
    ends = [
        idle_until(deal(wall, rules), lambda s: len(s.piles[0]) < 9) for rules in (KEEPING, Rules())
    ]
    assert ends[0].holdings[EAST].flowers == ends[1].holdings[EAST].flowers != b""


@pytest.mark.parametrize("bot", ["estimator", "efficient", "simple"])
def test_a_bot_sets_a_flower_aside_and_discards_one_that_cannot_be_replaced(bot):
    state = dealt("H1 123456789m234pC")
    assert BOTS[bot](state.view(EAST), 0).move == ASIDE
    state = play(state, *OPENING)
    assert BOTS[bot](state.view(EAST), 0).move == ASIDE
    view = state.view(EAST)._replace(piles=(0,))
    assert BOTS[bot](view, 0).move == discard("H1")


def test_all_the_bots_finish_a_match_with_the_option_on():
    setup = MatchSetup(tuple("ABCD"), seed_from(2), options={"hands": 2, "keep_flowers": True})
    table = Table.create("mcr", setup, bots=["estimator", "efficient", "simple", "random"])
    while not table.finished:
        table.play_bots()
        table.expire()
    assert len(table.results().hands) == 2
