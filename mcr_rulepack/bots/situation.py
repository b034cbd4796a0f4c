"""A view for a hand that comes without a game, so that a bot can be asked about it."""

from collections.abc import Iterable
from typing import Final

from mahjong_core.tiles import FIRST_FLOWER, Tile
from mcr_rulepack.analysis import unseen_counts
from mcr_rulepack.errors import HandError
from mcr_rulepack.hand import Hand, check_hand
from mcr_rulepack.play import HIDDEN, Act, Event, SeatView
from mcr_rulepack.scoring import GREEN_BOOK, Profile

LAST_TURN: Final = 21
_WALL: Final = 4 * LAST_TURN
"""The tiles left after the deal, flowers aside."""


def view_of(
    hand: Hand,
    profile: Profile = GREEN_BOOK,
    seen: Iterable[Tile] = (),
    *,
    turn: int | None = None,
    offered: Tile | None = None,
    source: int = 3,
) -> SeatView:
    """14 tiles after a draw, or 13 and a discard ``offered`` by the player ``source`` seats on.

    ``seen`` are the other tiles on view. Nothing is known of whose they are, and the opponents
    have no melds. ``turn`` counts from 1, and is by default what that many discards would make it.
    """
    check_hand(hand)
    tiles = len(hand.concealed) + 3 * len(hand.melds)
    if tiles != (14 if offered is None else 13):
        need = "advice needs 14 tiles, or 13 and a discard to answer"
        besides = "" if offered is None else " and a discard"
        raise HandError("tile_count", f"{need}; this hand has {tiles}{besides}")
    if offered is not None and offered >= FIRST_FLOWER:
        raise HandError("bad_tile", "a flower cannot be claimed")
    river = [tile for tile in seen if tile < FIRST_FLOWER]
    rounds = min(len(river) // 4 if turn is None else turn - 1, LAST_TURN - 1)
    seat = hand.context.seat
    history = [Event(Act.DISCARD, n % 4, HIDDEN) for n in range(4 * rounds)]
    if offered is None:
        history.append(Event(Act.DRAW, seat, hand.concealed[-1]))
    else:
        history.append(Event(Act.DISCARD, (seat + source) % 4, offered))
        river.append(offered)
    unseen_counts(hand, river)  # refuses a fifth copy
    return SeatView(
        profile,
        seat,
        hand.context.prevalent,
        hand.concealed,
        (_WALL - 4 * rounds - 1,),
        tuple(history),
        tuple([hand.melds if other == seat else () for other in range(4)]),
        (tuple(river), (), (), ()),
        tuple([hand.context.flowers * (other == seat) for other in range(4)]),
    )
