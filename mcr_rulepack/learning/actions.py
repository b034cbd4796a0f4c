"""The 235 actions of the IJCAI and Peking University starter kit.

A chow has three numbers, one for each place of the claimed tile. Every other move has one.
"""

from collections.abc import Sequence
from typing import Final

from mahjong_core.tiles import CHOW_STARTS, KINDS, Tile
from mcr_rulepack.errors import StateError
from mcr_rulepack.play.moves import DISCARDS, PASS, WIN, Act, Move

_SETS: Final = (Act.PUNG, Act.KONG, Act.CONCEALED_KONG, Act.ADDED_KONG)
_CHOW: Final = Act.CHOW

MOVES: Final[tuple[Move, ...]] = (
    PASS,
    WIN,
    *DISCARDS[:KINDS],
    *[Move(_CHOW, lowest) for lowest in CHOW_STARTS for _ in range(3)],
    *[Move(act, tile) for act in _SETS for tile in range(KINDS)],
)
"""The move of each action."""
ACTIONS: Final[int] = len(MOVES)
FIRST_DISCARD: Final = 2

_FIRST_NUMBER: Final[dict[Move, int]] = {move: MOVES.index(move) for move in MOVES}


def number_of(move: Move, in_play: Tile) -> int:
    """The action of a legal move. Only a chow looks at the tile in play."""
    first = _FIRST_NUMBER[move]
    return first + (in_play - move.tile) if move.act is _CHOW else first


def mask_of(moves: Sequence[Move], in_play: Tile) -> bytearray:
    """A 1 for the action of each move."""
    mask = bytearray(ACTIONS)
    for move in moves:
        mask[number_of(move, in_play)] = 1
    return mask


def refusal(who: str, action: object, mask: bytearray) -> StateError:
    """The error for an action that the mask does not allow."""
    if not isinstance(action, int) or not 0 <= action < ACTIONS:
        cause = f"an action is a whole number from 0 to {ACTIONS - 1}, not {action!r:.40}"
        return StateError("illegal_action", cause)
    legal = [f"{number} ({MOVES[number]})" for number in range(ACTIONS) if mask[number]]
    choices = f"the legal ones are {', '.join(legal)}" if legal else "it has nothing to decide"
    cause = f"{who} may not take action {action} ({MOVES[action]}): {choices}"
    return StateError("illegal_action", cause)
