"""The moments at which one seat had a choice, from a stored match or another site's record."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from mahjong_host.records.reading import played_out
from mahjong_spi import Action, PrivateView, PublicView, Record, RulePack


class Decision(NamedTuple):
    """All that the judge is told. It holds no state, so nothing hidden can sway a review."""

    hand: int
    step: int
    """How many public moves the hand had had."""
    public: PublicView
    private: PrivateView
    actions: tuple[Action, ...]
    played: Action


Move = tuple[int | None, Action | None, Any]
"""An actor, their action, and the state after it. A deal has neither actor nor action."""


def of_moves(pack: RulePack[Any], moves: Iterable[Move], seat: int) -> Iterator[Decision]:
    """A timeout is nobody's choice, and neither is the only move that there is."""
    before, hand, number, start = None, 0, None, 0
    for actor, action, state in moves:
        if action and actor == seat:
            actions = pack.legal_actions(before, seat)
            if len({each.label for each in actions}) > 1:
                views = pack.public_view(before), pack.private_view(before, seat)
                yield Decision(hand, action.decision - start, *views, actions, action)
        # Only a deal or the system begins a hand, which spares most moves a view.
        if actor is None or actor < 0:
            view = pack.public_view(state)
            if actor is None or view.hand != number:
                hand, number, start = hand + 1, view.hand, view.decision
        before = state


def moves_of(pack: RulePack[Any], record: Record[Any]) -> Iterator[Move]:
    for hand in record.hands:
        yield None, None, hand.state
        yield from ((move.actor, move.action, move.state) for move in played_out(pack, hand))
