import pytest

from mjai_bot import Bot
from riichi_rulepack.bots.goals import Manner, WinValue
from riichi_rulepack.bots.stakes import Stakes
from riichi_rulepack.bots.tables import packaged_tables
from tests.mjai.table import (
    START,
    advice,
    call,
    dahai,
    deal,
    estimates,
    reply,
    riichi,
    round_after,
    tsumo,
    turns,
)

READY = "123m456p78999s23s"


def best(events, **settings):
    return next(iter(estimates(events, **settings)))


def stakes(seat=0, riichi=False, **fields):
    round_ = round_after([deal(READY, **fields)])
    return Stakes.of(round_, seat, packaged_tables(), riichi=riichi, kan=False)


def test_a_legal_win_is_always_taken():
    assert reply([deal("19m19p19sESWNPFC"), tsumo(0, "C")])["type"] == "hora"


def test_a_good_wait_declares_riichi_and_then_makes_the_discard_that_it_chose():
    events = [deal(READY), tsumo(0, "C")]
    assert best(events) == "reach C"
    assert reply([*events, {"type": "reach", "actor": 0}])["pai"] == "C"


def test_a_leader_in_the_last_hand_does_not_risk_riichi():
    last = {"bakaze": "S", "oya": 3, "scores": [30500, 30000, 20000, 19500]}
    assert best([deal(READY, **last), *turns(3, "S"), tsumo(0, "C")]) == "dahai C"


def test_a_call_that_gives_a_yaku_is_made_and_one_that_leaves_none_is_not():
    assert best([deal("123m45p789s22sCCS", oya=1), *turns(1, "C")]) == "pon S"
    table = estimates([deal("123m45p789s22sCSS", oya=1), *turns(1, "S")])
    assert next(iter(table)) == "none"
    assert table["pon C"].win < table["none"].win / 3


def test_a_distant_hand_folds_to_riichi_with_a_safe_tile():
    events = [deal("147m2258p369sESC", oya=3), tsumo(3), *riichi(3, "2p"), tsumo(0, "F")]
    table = estimates(events)
    assert next(iter(table)) == "dahai 2p"
    assert "The plan is to fold" in advice(events).reasons[1]
    assert table["dahai 2p"].deal_in < 0.002 < table["dahai 5p"].deal_in < table["dahai 4m"].deal_in


def test_a_furiten_wait_wins_less_often():
    def win(first):
        return estimates([deal(READY), *turns(0, first + "SSS"), tsumo(0, "C")])["reach C"].win

    assert win("1s") < 0.7 * win("1p")


def test_seven_pairs_is_planned_for():
    table = estimates([deal("1144m77p99s258sEE"), tsumo(0, "C")])
    assert table["dahai C"].win > 3 * table["dahai 1m"].win
    assert table["dahai C"].win > 0.2


def test_thirteen_orphans_is_planned_for():
    events = [deal("19m19p19sESNPP45m"), *turns(0, "2p2p2p3p"), tsumo(0, "F")]
    assert best(events) in ("dahai 4m", "dahai 5m")
    assert estimates(events)["dahai 4m"].win_points > 40_000


def test_a_hopeless_deal_is_aborted():
    assert best([deal("159m159p159sESN3m"), tsumo(0, "7s")]) == "ryukyoku"


def test_a_kan_is_made_when_it_costs_nothing_and_not_when_it_breaks_the_hand():
    locked = [deal("111m456p78999s23s"), tsumo(0, "4p"), *riichi(0, "4p"), *turns(1, "SSS")]
    assert best([*locked, tsumo(0, "1m")]) == "ankan"
    table = estimates([deal("111123m456p99s23s"), tsumo(0, "C")])
    assert next(iter(table)) == "reach C"
    assert table["ankan"].win < table["reach C"].win


def test_deposits_and_honba_go_to_the_winner():
    value = WinValue(3, 40, Manner.CLOSED, True)
    extra = stakes(honba=2, kyotaku=3).our_win(value).points - stakes().our_win(value).points
    assert extra == pytest.approx(3600)
    assert stakes(honba=2).deal_in(1, "closed").points == pytest.approx(
        stakes().deal_in(1, "closed").points - 600
    )


def test_our_deposit_comes_back_only_if_we_win():
    value = WinValue(3, 40, Manner.CLOSED, True)
    assert stakes(riichi=True).our_win(value) == pytest.approx(stakes().our_win(value))
    assert stakes(riichi=True).draw([1, 0, 0, 0]).points == 2000


def test_rank_moves_with_a_lead_that_is_in_no_table():
    ranks = [stakes(scores=[25000 + n, 25000, 25000, 25000]).abort().rank for n in (0, 33, 66)]
    assert ranks[0] > ranks[1] > ranks[2]


def test_the_last_hand_goes_on_only_if_its_dealer_repeats():
    last = stakes(bakaze="S", oya=3, scores=[40000, 20000, 20000, 20000])
    assert last.draw([0, 0, 0, 0]).rank == 1 < last.draw([0, 0, 0, 1]).rank


def test_the_same_seed_gives_the_same_reply_in_every_game():
    events = [deal("134m2468p3379sEC"), tsumo(0, "7m")]
    bot = Bot(seed=7)
    assert bot.react([START, *events]) == bot.react([START, *events]) == reply(events, seed=7)
    assert reply(events, seed=7)["log"] != reply(events, seed=-7)["log"]


def test_the_four_endings_of_each_candidate_add_up_to_one():
    events = [deal("234m456p2389sCCS", oya=3), tsumo(3), *riichi(3, "2p"), *turns(0, "FC")]
    for estimate in estimates(events).values():
        chances = (estimate.win, estimate.deal_in, estimate.draw, estimate.other_win)
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)


def test_the_last_discard_keeps_a_hand_ready_for_the_draw():
    events = [deal(READY, oya=1), *turns(1, "C"), call("pon", 3, 1, "C", "CC"), dahai(3, "S")]
    table = estimates([*events, tsumo(0, "F")], tiles_left=0)
    assert next(iter(table)) == "dahai F"
    assert (table["dahai F"].win, table["dahai F"].other_win) == (0, 0)
    assert table["dahai F"].draw_points > 0 >= table["dahai 1m"].draw_points


def test_a_win_is_priced_beside_the_moves_that_decline_it():
    events = [deal(READY, oya=1), *turns(1, "4s")]
    table = estimates(events)
    assert list(table) == ["hora", "none"]
    assert table["hora"][:2] == (1, 1000)  # pinfu alone
    assert advice(events).reasons == ("The hand is a legal win.",)


def test_declining_a_ron_in_riichi_leaves_only_a_self_draw():
    locked = [deal(READY), tsumo(0, "C"), *riichi(0, "C")]
    declined = estimates([*locked, *turns(1, "4s")])["none"]
    waiting = estimates([*locked, *turns(1, "SSS"), tsumo(0, "C")])["dahai C"]
    assert 0 < declined.win < 0.8 * waiting.win


def test_without_open_tanyao_a_call_for_it_wins_nothing():
    events = [deal("234m456p2255s67sC", oya=1), *turns(1, "2s")]
    assert estimates(events)["pon C"].win > 0.5
    assert estimates(events, open_tanyao=False)["pon C"].win < 0.1


def test_east_4_is_the_last_hand_of_an_east_only_game():
    events = [
        deal(READY, oya=3, scores=[45000, 19000, 18000, 18000]),
        *turns(3, "S"),
        tsumo(0, "C"),
    ]
    assert estimates(events, rounds=4)["dahai C"].rank < 1.05 < estimates(events)["dahai C"].rank


# The four bugs of the original that mjai-manue-go mends.


def test_four_alike_do_not_make_a_hand_ready_for_a_fifth():
    log = reply([deal("1111m234p567p789s"), tsumo(0, "C")])["log"]
    rows = [[cell.strip() for cell in line.split("|")] for line in log.splitlines()[1:-2]]
    shanten = {row[1]: row[-2] for row in rows}
    assert (shanten["C"], shanten["1m"]) == ("1", "0")


def test_a_nearest_goal_may_need_a_pair_of_which_no_tile_is_held():
    # No fifth C or S exists, so only a pair of a new kind completes this hand in two tiles.
    events = [deal("CCCC234p567p789s"), tsumo(0, "W"), dahai(0, "W"), *turns(1, "SSS")]
    assert estimates([*events, tsumo(0, "S")])["dahai S"].win > 0.3


def test_a_discarded_red_five_is_not_counted_in_the_win():
    for hand in ("123m406p78999s23s", "123m406p7899s23sC"):
        table = estimates([deal(hand), tsumo(0, "5p")])
        assert table["dahai 5pr"].win == pytest.approx(table["dahai 5p"].win)
        assert table["dahai 5pr"].win_points < 0.8 * table["dahai 5p"].win_points


def test_an_opponents_self_draw_is_paid_to_that_opponent():
    tables = packaged_tables()
    mean = sum(tables.values.closed) / len(tables.values.closed)
    # Of the wins that are not on our discard, we pay a quarter of the self-drawn ones.
    drawn = tables.self_draw_share
    share = drawn / (drawn + (1 - drawn) * 2 / 3)
    assert stakes(seat=2).their_win(1, "closed").points == pytest.approx(-share * mean / 4)
