"""Who may see which faces."""

from typing import Final

from mcr_rulepack.play.moves import HIDDEN, Act
from mcr_rulepack.play.state import ENDED, HandState

_ADDED_KONG: Final = Act.ADDED_KONG
_WIN: Final = Act.WIN


def face_up(state: HandState) -> bytes:
    """The pieces that everyone sees. At the end: concealed kongs, and the winner's hand alone."""
    ended = state.phase is ENDED
    pieces = b""
    for holding in state.holdings:
        pieces += holding.river + holding.flowers
        for meld, laid in zip(holding.melds, holding.laid, strict=True):
            if ended or meld.exposed:
                pieces += laid.pieces
    return pieces + shown_in_hand(state)


def shown_in_hand(state: HandState) -> bytes:
    """The pieces that lie face up in a hand: one that is being added to a pung, or a winner's."""
    last = state.history[-1]
    if last.act is _ADDED_KONG:
        return bytes((last.piece,))
    return state.holdings[last.seat].pieces if last.act is _WIN else b""


def secret_pieces(state: HandState, seat: int) -> bytes:
    """Those of a seat's `own_pieces` that are not `face_up`."""
    holding = state.holdings[seat]
    pieces = holding.pieces
    if state.phase is not ENDED:
        for laid in holding.laid:
            if laid.claimed == HIDDEN:  # a concealed kong
                pieces += laid.pieces
    shown = shown_in_hand(state)
    return pieces.translate(None, shown) if shown else pieces


def own_pieces(state: HandState, seat: int) -> bytes:
    """The pieces that a seat sees because they are its own."""
    holding = state.holdings[seat]
    return holding.pieces + b"".join([laid.pieces for laid in holding.laid])
