"""Views to ask bots about."""

from functools import cache

from mcr_rulepack import Hand
from mcr_rulepack.bots import BOTS, Estimator, view_of
from mcr_rulepack.fitting import self_play
from mcr_rulepack.notation import parse_tiles


def view(hand, on=None, seen="", **options):
    offered = parse_tiles(on)[0] if on else None
    on_view = parse_tiles(seen) if seen else ()
    return view_of(Hand.parse(hand), seen=on_view, offered=offered, **options)


def estimates(seat_view, seed=0, **options):
    """By label, best first."""
    return {each.label: each.estimate for each in Estimator(**options).candidates(seat_view, seed)}


@cache
def yardstick_hands(count):
    return [self_play([BOTS["efficient"]] * 4, wall) for wall in range(count)]
