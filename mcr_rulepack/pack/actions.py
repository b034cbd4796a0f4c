"""The engine's moves as the contract's actions, and back."""

from typing import Final

from mahjong_core.adapter import deal_after, timeout_after
from mahjong_core.tiles import CODES, FIRST_FLOWER, FIRST_WIND, FLOWERS, KINDS
from mahjong_core.tuples import make
from mahjong_spi import Action, Scheduled
from mcr_rulepack.names import ENGLISH
from mcr_rulepack.pack.match import Match
from mcr_rulepack.play import HIDDEN, PASS, WIN, Act, HandState, Move, Phase
from mcr_rulepack.play.holdings import pieces_for
from mcr_rulepack.play.moves import DISCARDS
from mcr_rulepack.play.state import CLAIMS, ENDED, TURN
from mcr_rulepack.play.wall import FULL_SET, Piece

_PIECES: Final = range(len(FULL_SET))
_DISCARD_KEYS: Final = tuple(f"discard:{piece}" for piece in _PIECES)
_DISCARD_LABELS: Final = tuple(f"Discard {name}" for name in ENGLISH)
_ALONE: Final = tuple((piece,) for piece in _PIECES)
_DISCARDED: Final = {key: piece for piece, key in enumerate(_DISCARD_KEYS)}


def set_name(move: Move) -> str:
    """The tiles of a meld in words, such as ``3-4-5 Dots``."""
    if move.act is Act.CHOW:
        rank = move.tile % 9 + 1
        return f"{rank}-{rank + 1}-{ENGLISH[move.tile + 2]}"
    return ENGLISH[move.tile]


_CALLS: Final[dict[Move, tuple[str, str]]] = {
    PASS: ("pass", "Pass"),
    WIN: ("win", "Win"),
    **{
        Move(act, tile): (
            f"{act.name.lower()}:{CODES[tile]}",
            f"{verb} {set_name(Move(act, tile))}",
        )
        for act, verb in (
            (Act.CHOW, "Chow"),
            (Act.PUNG, "Pung"),
            (Act.KONG, "Kong"),
            (Act.CONCEALED_KONG, "Concealed kong of"),
            (Act.ADDED_KONG, "Add to the pung of"),
        )
        for tile in range(KINDS)
        if act is not Act.CHOW or (tile < FIRST_WIND and tile % 9 <= 6)
    },
    **{
        Move(Act.FLOWER, tile): (f"flower:{CODES[tile]}", f"Set {ENGLISH[tile]} aside")
        for tile in range(FIRST_FLOWER, FIRST_FLOWER + FLOWERS)
    },
}


def call_key(move: Move) -> str:
    return _CALLS[move][0]


def discard_key(piece: Piece) -> str:
    return _DISCARD_KEYS[piece]


def call_action(match: Match, seat: int, move: Move) -> Action:
    hand = match.game.hand
    key, label = _CALLS[move]
    if move == PASS and hand.phase is Phase.FLOWERS:
        label = "Keep the flowers" if len(hand.calls[seat]) > 1 else "No flowers to set aside"
    return make(Action, (match.decision, key, label, _touched(hand, seat, move)))


def player_actions(match: Match, seat: int) -> tuple[Action, ...]:
    """Calls, then a discard for each piece, so that a click on any tile is an action."""
    hand = match.game.hand
    calls = hand.calls[seat]
    in_turn = hand.turn == seat and hand.phase is TURN
    if not calls and not in_turn:
        return ()
    actions = [call_action(match, seat, move) for move in calls] if calls else []
    if in_turn:
        decision, faces = match.decision, hand.wall.faces
        for piece in hand.holdings[seat].pieces:
            fields = decision, _DISCARD_KEYS[piece], _DISCARD_LABELS[faces[piece]], _ALONE[piece]
            actions.append(make(Action, fields))
    return tuple(actions)


def move_for(hand: HandState, seat: int, key: str) -> tuple[Move, Piece] | None:
    """The legal move that a key stands for, with the piece if it is a discard."""
    piece = _DISCARDED.get(key)
    if piece is not None:
        if hand.phase is TURN and hand.turn == seat and piece in hand.holdings[seat].pieces:
            return DISCARDS[hand.wall.faces[piece]], piece
        return None
    for move in hand.calls[seat]:
        if _CALLS[move][0] == key:
            return move, HIDDEN
    return None


def scheduled(match: Match) -> Scheduled | None:
    phase, timeouts = match.game.hand.phase, match.timeouts
    if phase is ENDED:
        return None if match.game.over else deal_after(timeouts.pause_ms, match.decision)
    return timeout_after(timeouts.claim_ms if phase is CLAIMS else timeouts.turn_ms, match.decision)


def _touched(hand: HandState, seat: int, move: Move) -> tuple[Piece, ...]:
    # With no discard on offer, a host would show a dealt flower's action as the bare tile.
    if move == PASS or hand.phase is Phase.FLOWERS:
        return ()
    if move == WIN:
        return (hand.history[-1].piece,)
    return tuple(pieces_for(hand, seat, move))
