"""Putting four players' turns in the order in which they were played.

Only calls are in doubt. A player whose next turn begins with a pon of 3m from across may have let
a first 3m go and called the second, if others' calls skipped their turns in between. So each
possibility is tried, until one uses up every turn.
"""

from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias

from riichi_rulepack.moves import DISCARD, DRAW, KANS, SEATS, Act, Event

Turn: TypeAlias = tuple[Event, ...]
"""A draw or a call, and what its player did next."""

_MOST_TRIES: Final = 10_000


def in_order_of_play(turns: Sequence[Sequence[Turn]], dealer: int) -> list[Event]:
    """If no order fits, the longest that does and then the rest, for the engine to find fault."""
    total = sum(map(len, turns))
    best: tuple[int, ...] = ()
    orders: list[tuple[int, ...]] = [(dealer,)] if turns[dealer] else []
    for _ in range(_MOST_TRIES):
        if not orders or len(best) == total:
            break
        order = orders.pop()
        best = max(best, order, key=len)
        orders += [(*order, seat) for seat in _next_seats(turns, order)]
    waiting = [iter(own) for own in turns]
    played = [next(waiting[seat]) for seat in best]
    return [event for turn in (*played, *(t for own in waiting for t in own)) for event in turn]


def _next_seats(turns: Sequence[Sequence[Turn]], order: tuple[int, ...]) -> Iterator[int]:
    """Who can have played after this order of seats, the likeliest last."""
    taken = [order.count(seat) for seat in SEATS]
    last = turns[order[-1]][taken[order[-1]] - 1][-1]
    takes = [turns[seat][taken[seat]][0] for seat in SEATS if taken[seat] < len(turns[seat])]
    for take in sorted(takes, key=lambda take: (take.act is not DRAW, take.act is not Act.CHI)):
        if take.act is DRAW:
            in_turn = last.seat if last.act in KANS else (last.seat + 1) % 4
            if take.seat == in_turn and (last.act is DISCARD or last.act in KANS):
                yield take.seat
        elif (last.act, last.seat, last.face) == (DISCARD, take.target, take.face):
            yield take.seat
