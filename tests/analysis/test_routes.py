"""Routes to eight points, as people read them."""

import random
from collections import Counter

import pytest

from mahjong_core.counts import tiles_in
from mcr_rulepack.analysis import find_goals, routes, shanten, unseen_counts
from mcr_rulepack.errors import HandError, McrError
from mcr_rulepack.hand import Hand
from mcr_rulepack.notation import parse_tiles
from mcr_rulepack.scoring import BOTZONE, score, winning_tiles
from tests.analysis import hands


def first(text, **options):
    return routes(Hand.parse(text), **options).routes[0]


def test_a_ready_hand_under_the_minimum_is_further_than_its_shanten():
    hand = Hand.parse("123888m567p234sN")
    found = routes(hand)
    assert (shanten(hand), found.distance, found.exact) == (0, 3, True)


def test_a_legal_win_is_at_distance_zero():
    found = routes(Hand.parse("123456789m234p55s"))
    assert found.distance == 0
    assert [(route.needs, route.drops) for route in found.routes] == [((), ())]


def test_a_complete_hand_under_the_minimum_is_not_at_distance_zero():
    assert routes(Hand.parse("[123m]888m567p234s99p")).distance > 0


def test_a_held_tile_may_be_let_go_in_order_to_win_on_it():
    # Six points and the self-draw; only a closed wait on 6p adds the eighth.
    route = first("[567m][777m][1111s]56pWW|SE0000")
    six, seven = parse_tiles("67p")
    assert (route.needs, route.drops, route.last_tiles) == ((six, seven), (six,), (six,))
    assert route.win.total == 8


def test_the_fourth_copy_of_a_melded_pung_is_a_last_tile():
    assert "last_tile" in first("[888m]567999m88p234s|NW0000").win.fans


def test_four_exposed_melds_may_win_as_a_melded_hand():
    assert first("[456m][222p][234s][SSS]8p|NS0000").win.fans == {"melded_hand": 1, "seat_wind": 1}


def test_a_hand_that_needs_a_self_draw_says_so():
    route = first("234m567p23488sEE", seen=parse_tiles("88s"))
    assert (route.by_discard.total, route.by_self_draw.total) == (7, 9)
    assert route.win is route.by_self_draw
    assert not route.survives_claiming


def test_a_chicken_hand_wins_only_on_a_discard():
    route = first("[123m]345p45s678sCC")
    assert route.win.fans == {"chicken_hand": 1}
    assert not route.by_self_draw.legal_win


@pytest.mark.parametrize(
    ("text", "survives"),
    [
        ("12m456p789s22sEE3m", True),  # Mixed Straight
        ("12m234p345s78sCC3m", False),  # Mixed Shifted Chows, and two for staying concealed
        ("1155m2299p44s77sE", False),  # Seven Pairs
    ],
)
def test_a_route_survives_claiming_unless_it_rests_on_being_concealed(text, survives):
    route = first(text)
    assert route.by_discard.legal_win
    assert route.survives_claiming is survives


def test_no_route_counts_on_a_tile_that_is_gone():
    hand = Hand.parse("12456789m234p55s")
    (three,) = parse_tiles("3m")
    assert routes(hand).routes[0].needs == (three,)
    found = routes(hand, seen=[three] * 4)
    assert found.distance == 3
    assert all(three not in route.needs for route in found.routes)


def test_winds_count_and_flowers_do_not():
    hand = Hand.parse("[SSS][CCC]234m678m9p")
    assert routes(hand.with_context(seat=1, prevalent=1)).distance == 1
    assert routes(hand.with_context(flowers=8)).distance == routes(hand).distance == 2


def test_the_profile_decides_what_is_legal():
    hand = Hand.parse("[2222m,1][7777s]34578pWW")
    assert routes(hand).distance == 1
    assert routes(hand, BOTZONE).distance > 1


def test_a_hand_that_can_never_reach_eight_is_proved_so():
    found = routes(Hand.parse("[123m][567p][234s][888m]N"))
    assert (found.distance, found.at_least, found.exact, found.routes) == (None, None, True, ())


def test_each_route_leads_to_the_win_that_it_shows():
    rng = random.Random(7)
    for melds in [0, 0, 1, 2, 3] * 4:
        hand = hands.near(rng, melds, rng.randrange(1, 9))
        found = routes(hand)
        assert found.exact
        assert found.routes[0].distance == found.distance
        assert len({route.needs for route in found.routes}) == len(found.routes)
        for route in found.routes:
            tiles = Counter(hand.concealed) - Counter(route.drops) + Counter(route.needs)
            won = route.win.hand
            assert (Counter(won.concealed), won.melds) == (tiles, hand.melds)
            assert won.concealed[-1] in route.last_tiles
            assert score(won).legal_win


@pytest.mark.slow
def test_the_distance_of_dealt_hands_is_that_of_the_uncapped_search():
    rng = random.Random(8)
    for _ in range(100):
        hand = Hand(rng.sample(4 * list(range(34)), 13))
        found = routes(hand)
        assert found.exact
        assert found.distance == find_goals(hand.counts, slack=0, steps=10**9).distance


def test_routes_need_a_full_hand_and_a_positive_limit():
    with pytest.raises(HandError, match="13 or 14 tiles; this hand has 4"):
        routes(Hand.parse("1234m"))
    with pytest.raises(McrError, match="at least 1"):
        routes(Hand.parse("123456789m234p5s"), limit=0)


def test_a_last_tile_on_view_spoils_a_chicken_hand():
    hand = Hand.parse("[123m]456p23467sEE")
    assert routes(hand, seen=parse_tiles("88s")).distance == 1
    assert routes(hand, seen=parse_tiles("888s")).distance == 2


def test_a_last_tile_on_view_makes_up_the_minimum():
    route = first("[123m][456m]123p78p55s", seen=parse_tiles("999p"))
    assert (route.needs, route.by_discard.total) == (tuple(parse_tiles("9p")), 9)
    assert routes(Hand.parse("[123m][456m]12378p55s9p"), seen=parse_tiles("999p")).distance == 0


@pytest.mark.parametrize("count", [150, pytest.param(3000, marks=pytest.mark.slow)])
def test_a_hand_is_ready_exactly_when_the_scorer_told_what_is_on_view_finds_a_win(count):
    rng, found = random.Random(count), Counter()
    while found.total() < count:
        hand = hands.near(rng, rng.randrange(5), 0)
        if len(hand.concealed) % 3 != 1:
            continue
        shown = [tile for meld in hand.melds if meld.exposed for tile in meld.tiles]
        owned = [*hand.concealed, *(tile for meld in hand.melds for tile in meld.tiles)]
        waits = [t for t in tiles_in(winning_tiles(hand.counts)) if owned.count(t) < 4]
        seen = [t for t in waits for _ in range(rng.choice([0, 3, 3, 4]) - owned.count(t))]

        def ready(on_view, hand=hand, waits=waits, gone=owned + seen):
            return any(
                score(Hand((*hand.concealed, tile), hand.melds, context)).legal_win
                for tile in waits
                for drawn in (False, True)
                for last in [on_view.count(tile) == 3]
                for context in [hand.context._replace(self_draw=drawn, last_of_kind=last)]
                if gone.count(tile) < 4
            )

        nearest = find_goals(
            hand.counts,
            hand.melds,
            hand.context,
            available=unseen_counts(hand, seen),
            prove=1,
            steps=0,
        )
        assert (nearest.distance == 1) == ready(shown + seen), (hand, seen)
        if nearest.distance == 1:
            [route] = routes(hand, seen=seen, limit=1).routes
            assert (route.distance, route.win.legal_win) == (1, True), (hand, seen)
        found[ready(shown + seen), ready(shown)] += 1
    assert found[True, False] > 0  # some were ready only by Last Tile
