"""The futures, the quick player who meets them, and what they make of a move."""

from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from mahjong_core.counts import count_of
from mcr_rulepack.bots import Estimator
from mcr_rulepack.bots.estimator import weigh
from mcr_rulepack.bots.melding import Search
from mcr_rulepack.bots.supply import Discards, Supply
from mcr_rulepack.bots.tables import TURNS, packaged_tables
from mcr_rulepack.bots.weighing import Care
from mcr_rulepack.fitting.futures import OURS, futures
from mcr_rulepack.fitting.rollouts import Study
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.play import Act, Move
from tests.bots.views import view

EVEN = [1 / 34] * 34


def test_no_future_has_more_copies_than_are_unseen():
    unseen = [tile % 3 for tile in range(34)]
    chances = [copies / sum(unseen) for copies in unseen]
    supply = Supply(unseen, chances, Discards(chances, chances), Discards(chances, chances))
    for future in futures(supply, plays=80, count=20, seed=0):
        come = Counter(tile for play in future for tile in (play.tile, *play.shown))
        assert [come[tile] for tile in range(34)] == unseen


def test_a_tile_that_opponents_soon_let_go_is_still_drawn_at_its_own_rate():
    shed = [0.06] * 7 + [0.58 / 27] * 27
    supply = Supply([4] * 34, EVEN, Discards(shed, shed), Discards(shed, shed))
    late = [play for future in futures(supply, 36, 1500, seed=0) for play in future[24:]]
    drawn = fmean(play.tile < 7 for play in late if play.place == OURS)
    discarded = fmean(play.tile < 7 for play in late if play.place != OURS)
    assert (drawn, discarded) == pytest.approx((7 / 34, 0.42), abs=0.03)


def tile(text):
    [only] = parse_tiles(text)
    return only


def player_after(hand, discard):
    pursuit = pytest.importorskip("mcr_rulepack.fitting.pursuit", exc_type=ImportError)
    seen = view(hand)
    unseen = [count_of(seen.unseen(), each) for each in range(34)]
    chances = [copies / sum(unseen) for copies in unseen]
    supply = Supply(unseen, chances, Discards(chances, chances), Discards(chances, chances))
    left = Search(seen, 2000).after_move(Move(Act.DISCARD, tile(discard)), tile(discard))
    return pursuit.Pursuit(left, supply, seen.profile, [1] * 34), unseen


@pytest.mark.parametrize(("drawn", "discard"), [("2m", "E"), ("8m", "E"), ("N", "N")])
def test_the_quick_player_keeps_what_brings_a_goal_nearer(drawn, discard):
    player, unseen = player_after("1345679m234p55sEC", "C")
    unseen[tile("N")] = 1
    assert player.draw(player.start, tile(drawn), unseen)[1] == tile(discard)


def test_the_quick_player_chows_from_the_left_and_only_towards_a_goal():
    player, unseen = player_after("1345679m234p55sEC", "C")
    after, discard = player.claim(player.start, tile("2m"), True, unseen)
    assert ([meld.tiles for meld in after.melds], discard) == ([(0, 1, 2)], tile("E"))
    assert player.claim(player.start, tile("2m"), False, unseen) is None
    assert player.claim(player.start, tile("5s"), True, unseen) is None


def rolled_out(seen, label, bot):
    pytest.importorskip("numpy")
    move = next(each for each in weigh(bot, seen, 0, Care.PLAY) if each.candidate.label == label)
    return Study(bot, seen, 0).roll_out(move)


def test_a_ready_hand_that_nobody_can_beat_almost_always_wins():
    harmless = replace(packaged_tables(), ending=(0,) * TURNS)
    _, stake, points = rolled_out(
        view("123456789m23p55sE"), "discard E", Estimator(harmless, steps=200)
    )
    assert 0.9 < points / stake < 1.1


def test_a_move_that_breaks_a_ready_hand_turns_out_far_worse():
    seen, bot = view("123456789m23p55sE", turn=10), Estimator(steps=200)
    ready, broken = (rolled_out(seen, f"discard {each}", bot).points for each in ("E", "5m"))
    assert 0 < broken < 0.6 * ready
