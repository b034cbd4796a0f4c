"""Moves as Botzone's replies spell them."""

from typing import Final, NamedTuple

from mahjong_core.counts import ONE, pack_counts, unpack_counts
from mahjong_core.melds import Meld
from mahjong_core.tiles import CODES, Tile
from mcr_rulepack.play import HIDDEN, Act, HandState, Move
from mcr_rulepack.play.seat_view import MELD_KINDS

KEEP_RUNNING: Final = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
NAMES_DISCARD: Final = (Act.CHOW, Act.PUNG)


class ReplyMove(NamedTuple):
    """What one reply decides. A chow or pung comes with the discard that follows it."""

    move: Move
    discard: Tile = HIDDEN


def format_reply(move: Move, discard: Tile = HIDDEN) -> str:
    """The reply that makes a move. A chow or pung needs its ``discard``."""
    match move.act:
        case Act.PASS:
            return "PASS"
        case Act.WIN:
            return "HU"
        case Act.KONG:
            return "GANG"
        case Act.DISCARD:
            return f"PLAY {CODES[move.tile]}"
        case Act.CONCEALED_KONG:
            return f"GANG {CODES[move.tile]}"
        case Act.ADDED_KONG:
            return f"BUGANG {CODES[move.tile]}"
        case Act.PUNG if discard != HIDDEN:
            return f"PENG {CODES[discard]}"
        case Act.CHOW if discard != HIDDEN:
            return f"CHI {CODES[move.tile + 1]} {CODES[discard]}"
    raise ValueError(f"no reply spells '{move}' alone")


def choices(state: HandState, seat: int) -> dict[str, ReplyMove]:
    """Every reply that the engine's legal moves allow a seat; none if it has nothing to decide."""
    found = {}
    for move in state.legal_moves(seat):
        if move.act in NAMES_DISCARD:
            held = state.holdings[seat].counts + ONE[state.history[-1].tile]
            kept = held - pack_counts(Meld(MELD_KINDS[move.act], move.tile).tiles)
            for tile in unpack_counts(kept):
                found[format_reply(move, tile)] = ReplyMove(move, tile)
        else:
            found[format_reply(move)] = ReplyMove(move)
    return found
