"""Who may see which faces."""

from mcr_rulepack.play.moves import Act
from mcr_rulepack.play.state import ENDED, HandState


def face_up(state: HandState) -> bytes:
    """The pieces that everyone sees. At the end: concealed kongs, and the winner's hand alone."""
    ended = state.phase is ENDED
    pieces = b""
    for holding in state.holdings:
        pieces += holding.river + holding.flowers
        for meld, laid in zip(holding.melds, holding.laid, strict=True):
            if ended or meld.exposed:
                pieces += laid.pieces
    last = state.history[-1]
    if last.act is Act.ADDED_KONG:
        pieces += bytes((last.piece,))
    elif last.act is Act.WIN:
        pieces += state.holdings[last.seat].pieces
    return pieces


def own_pieces(state: HandState, seat: int) -> bytes:
    """The pieces that a seat sees because they are its own."""
    holding = state.holdings[seat]
    return holding.pieces + b"".join([laid.pieces for laid in holding.laid])
