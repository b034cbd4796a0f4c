"""What is the same in every pack's adapter to the contract. No other module here knows it."""

from collections.abc import Callable, Mapping
from typing import Any, Final, NamedTuple, TypeVar

from mahjong_core.tuples import make
from mahjong_spi import (
    END_MATCH,
    Action,
    BytesError,
    Descriptor,
    Event,
    OptionValue,
    PrivateView,
    RequestError,
    Scheduled,
    decode,
)

_State = TypeVar("_State")

TIMEOUT: Final = "timeout"
NEXT_HAND: Final = "next_hand"
DECISIONS_A_HAND: Final = 1000
"""Far more than the events of one hand, so that decisions rise through the match."""
NO_DATA: Final = Event("", "").data


class Timeouts(NamedTuple):
    turn_ms: int
    claim_ms: int
    pause_ms: int


def timeouts_of(options: Mapping[str, OptionValue]) -> Timeouts:
    return Timeouts(*(int(options[name]) for name in Timeouts._fields))


def timeout_after(delay_ms: int, decision: int) -> Scheduled:
    return make(Scheduled, (make(Action, (decision, TIMEOUT, "Time out", ())), delay_ms))


def deal_after(delay_ms: int, decision: int) -> Scheduled:
    return Scheduled(Action(decision, NEXT_HAND, "Deal the next hand"), delay_ms)


def system_actions(due: Scheduled | None) -> tuple[Action, ...]:
    """The one that is scheduled. Between hands, a timed match may be ended instead."""
    if due is None:
        return ()
    if due.action.key == NEXT_HAND:
        return due.action, Action(due.action.decision, END_MATCH, "End the match")
    return (due.action,)


def seated(player: int) -> int:
    """The player, if they are one of the four."""
    if player not in (0, 1, 2, 3):
        raise RequestError(f"player {player!r} is not in this match")
    return player


def any_piece(private: PrivateView, face: str, seed: int) -> int:
    """A held piece with this face, for a bot to discard.

    Always the newest or the oldest would tell the others which pieces are not this tile.
    """
    alike = sorted([piece for piece, held in private.faces.items() if held == face])
    return alike[seed % len(alike)]


def restored(
    data: bytes,
    descriptor: Descriptor,
    *,
    pack: str,
    schema: int,
    read: Callable[[dict[str, Any], Descriptor], _State],
    write: Callable[[_State], bytes],
) -> _State:
    """The state that ``read`` plays again from stored bytes, if it writes those very bytes."""
    stored = decode(data, descriptor.max_state_bytes)
    if not isinstance(stored, dict) or stored.get("pack") != pack:
        raise BytesError(f"the bytes are not a state of the {pack} pack")
    if stored.get("schema") != schema:
        raise BytesError(f"the state's schema is not {schema}: a later version may have written it")
    try:
        state = read(stored, descriptor)
    except (ValueError, TypeError, LookupError) as error:
        raise BytesError(f"the state is damaged: {error}") from error
    if write(state) != data:
        raise BytesError("the state is damaged: it is not what its own moves lead to")
    return state
