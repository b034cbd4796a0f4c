"""Finding goals the slow way: exchange tiles one by one and ask the scorer."""

from mahjong_core.counts import ONE, count_of, pack_counts, unpack_counts
from mcr_rulepack.analysis import find_goals, mcr_shanten, unseen_counts
from mcr_rulepack.scoring import BOTZONE, GREEN_BOOK, qualifying_points, winning_tiles

NO_CAP = 10**9


def points(hand, target, tile, profile, self_draw, last=False):
    context = hand.context._replace(self_draw=self_draw, last_of_kind=last)
    return qualifying_points(target - ONE[tile], hand.melds, tile, context, profile)


def wins(hand, target, tile, profile, last=False):
    return any(points(hand, target, tile, profile, drawn, last) >= 8 for drawn in (True, False))


def brute_force(hand, profile, available, distance):
    """(needs, surplus) for each way to win with exactly that many tiles, the last included."""
    if len(hand.concealed) % 3 == 1:
        states = {(0, 0)}
    else:
        states = {(0, ONE[tile]) for tile in hand.concealed}
    for left in reversed(range(1, distance)):
        drawn = {
            (needs + ONE[tile], surplus)
            for needs, surplus in states
            for tile in range(34)
            if count_of(available - needs, tile)
        }
        states = {
            (needs, surplus + ONE[tile])
            for needs, surplus in drawn
            if mcr_shanten(hand.counts + needs - surplus) < left
            for tile in unpack_counts(hand.counts - surplus)
            if not count_of(needs, tile)
        }
    return {
        (needs + ONE[tile], surplus)
        for needs, surplus in states
        for waiting in [hand.counts + needs - surplus]
        for mask in [winning_tiles(waiting)]
        for tile in range(34 if mask else 0)
        if mask >> tile & 1 and count_of(available - needs, tile)
        for on_view in [4 - count_of(available - needs + waiting, tile)]
        if wins(hand, waiting + ONE[tile], tile, profile, last=on_view == 3)
    }


def redraws(needs, surplus):
    return set(unpack_counts(needs)) & set(unpack_counts(surplus))


def check_against_brute_force(rng, hand, farthest, profiles=(GREEN_BOOK, BOTZONE)):
    profile = rng.choice(profiles)
    kept = rng.choice([1, 1, 0.6])
    available = pack_counts(t for t in unpack_counts(unseen_counts(hand)) if rng.random() < kept)
    arguments = (hand.counts, hand.melds, hand.context, profile, available)
    found = find_goals(*arguments, slack=1, steps=NO_CAP)
    assert found.exact
    for distance in range(1, min(farthest, found.distance or farthest) + 1):
        expected = brute_force(hand, profile, available, distance)
        ours = {(goal.needs, goal.surplus) for goal in found.goals if goal.distance == distance}
        assert bool(ours) == bool(expected), hand
        assert ours <= expected, hand
        # A form without sets gives only its nearest hands, and here that may be the hand itself.
        if hand.melds or mcr_shanten(hand.counts) >= 0:
            assert {goal for goal in expected if not redraws(*goal)} <= ours, hand
    starved = find_goals(*arguments, steps=0, prove=farthest)
    if (found.distance or 99) <= farthest:
        assert (starved.distance, starved.exact) == (found.distance, True), hand
    return found.distance
