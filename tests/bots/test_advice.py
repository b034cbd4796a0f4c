"""What must hold of the estimator's advice in any position."""

import random

import pytest

from mahjong_core.counts import unpack_counts
from mahjong_core.melds import Meld
from mcr_rulepack import Hand
from mcr_rulepack.analysis import routes, unseen_counts
from mcr_rulepack.bots import Estimator, view_of
from mcr_rulepack.play import HIDDEN, PASS, WIN, Act, Event
from mcr_rulepack.play.seat_view import MELD_KINDS
from tests.analysis import hands
from tests.bots.views import estimates, view

SOME_AND_MANY = pytest.mark.parametrize("count", [8, pytest.param(60, marks=pytest.mark.slow)])


def offers(count):
    """Hands that can chow or pung a discard, which is often the last live copy of its tile."""
    rng = random.Random(count)
    while count:
        hand = hands.near(rng, rng.randrange(4), rng.randrange(1, 4))
        if len(hand.concealed) % 3 != 1:
            continue
        unseen = list(unpack_counts(unseen_counts(hand)))
        offered = unseen.pop(rng.randrange(len(unseen)))
        dead = rng.random() < 0.5
        seen = [tile for tile in unseen if rng.random() < 0.15 or (dead and tile == offered)]
        turn = rng.randrange(4, 16)
        offer = view_of(hand, seen=seen, offered=offered, turn=turn)
        if any(move.act in (Act.CHOW, Act.PUNG) for move in offer.legal_moves()):
            count -= 1
            yield hand, offered, seen, offer


def after_claim(hand, offered, move):
    meld, tiles = Meld(MELD_KINDS[move.act], move.tile), [*hand.concealed, offered]
    for tile in meld.tiles:
        tiles.remove(tile)
    return Hand(tiles, (*hand.melds, meld), hand.context)


@SOME_AND_MANY
def test_a_claim_is_worth_what_the_position_after_it_is_worth(count):
    for hand, offered, seen, offer in offers(count):
        claims = Estimator().candidates(offer, 0)
        move = next(each.move for each in claims if each.move.act in (Act.CHOW, Act.PUNG))
        claimed = after_claim(hand, offered, move)
        then = offer._replace(
            concealed=claimed.concealed,
            melds=tuple(claimed.melds if seat == offer.seat else () for seat in range(4)),
            rivers=(tuple(seen), (), (), ()),
            history=(*offer.history, Event(move.act, offer.seat, move.tile)),
        )
        promised = {each.discard: each.estimate.points for each in claims if each.move == move}
        kept = {each.discard: each.estimate.points for each in Estimator().candidates(then, 0)}
        assert kept == pytest.approx(promised), (hand, offered)


@SOME_AND_MANY
def test_a_move_that_can_still_win_has_a_chance_and_names_its_goal(count):
    for hand, offered, seen, offer in offers(count):
        for move, discard, estimate, goal in Estimator().candidates(offer, 0):
            assert estimate.win > 0, (hand, offered, move)
            if goal is None and move != WIN:
                left = hand if move == PASS else after_claim(hand, offered, move)
                tiles, gone = list(left.concealed), [offered] * (move == PASS)
                if discard != HIDDEN:
                    gone.append(tiles.pop(tiles.index(discard)))
                found = routes(Hand(tiles, left.melds, hand.context), seen=seen + gone, limit=1)
                assert found.distance is None, (hand, offered, move)


def test_a_discard_that_gives_up_every_goal_is_worth_the_hand_that_it_leaves():
    broken = estimates(view("[123m]456m78m22p567sC", turn=5))["discard 5m"]
    left = estimates(view("[123m]46m78m22p567sC", on="N", source=1, seen="5m", turn=5))["pass"]
    assert broken.win == pytest.approx(left.win, abs=0.04)


def test_the_last_live_copy_is_as_good_to_claim_as_any():
    usual, last = (
        next(iter(estimates(view("345m133s299pNNFF", on="F", turn=7, seen=seen)).items()))
        for seen in ("", "F")
    )
    assert usual[0] == last[0] == "pung F, discard 2p"
    assert last[1].win == pytest.approx(usual[1].win, abs=0.04)


def test_the_fourth_copy_of_an_honor_is_all_but_safe():
    live, dead = (
        estimates(view("[123m]456p23467sEEN", turn=14, seen=seen))["discard N"].deal_in
        for seen in ("", "NNN")
    )
    assert 0 < dead < 0.01 < live


@pytest.mark.parametrize(
    ("hand", "on", "claim", "by_rollouts"),
    [
        ("[234m][678p][345s]99m55p", "5p", "pung 5p", 0.146),
        ("[234m][678p][345s]99m57p", "6p", "chow 567p", 0.240),
    ],
)
def test_a_fourth_claim_plays_for_a_melded_hand(hand, on, claim, by_rollouts):
    """The rollouts are a `Study` of 2,000 futures."""
    best = Estimator().candidates(view(hand, on=on, turn=10), 0)[0]
    assert best.label == f"{claim}, discard 9m"
    assert best.estimate.win == pytest.approx(by_rollouts, abs=0.05)
    assert best.goal is not None


def test_in_play_it_gives_up_seven_pairs_for_a_likelier_hand_that_is_no_nearer():
    offer = view("4589m1p7788sNNPP", on="P", turn=4)
    assert Estimator()(offer, 0).move.act is Act.PUNG


def test_the_suit_of_a_flush_is_the_dangerous_one():
    hand = view("123m456s5p789s22mEN", turn=10)
    flush = Hand.parse("[123p][777p][CCC]4599p").melds
    found = estimates(hand._replace(melds=((), (), (), flush)))
    assert found["discard 5p"].deal_in > 2 * found["discard 5s"].deal_in


def test_a_kong_may_win_on_its_replacement_tile():
    found = estimates(view("[123m][567p]8888s34s55p", turn=20))
    assert found["concealed kong 8s"].win > 5 * found["discard 8s"].win
