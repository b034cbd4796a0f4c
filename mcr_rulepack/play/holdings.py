"""A seat's pieces: which of them a move takes, and what is left."""

from typing import Final

from mahjong_core.counts import pack_counts
from mahjong_core.tiles import FIRST_FLOWER, Tile
from mcr_rulepack.play.moves import DISCARD, Act, Move
from mcr_rulepack.play.state import HandState, Holding
from mcr_rulepack.play.wall import Piece, Wall
from mcr_rulepack.scoring import winning_tiles

ALONE: Final = tuple(bytes((piece,)) for piece in range(256))
_FROM_THE_HAND: Final = (Act.ADDED_KONG, Act.CONCEALED_KONG, Act.FLOWER)


def copies(state: HandState, seat: int, tile: Tile) -> list[Piece]:
    """A seat's concealed pieces with this face.

    Their order is that of their secret identities. By age or by number, the choice of one for a
    meld would tell that the pieces before it have other faces.
    """
    faces = state.wall.faces
    pieces = [piece for piece in state.holdings[seat].pieces if faces[piece] == tile]
    if len(pieces) > 1:
        pieces.sort(key=state.wall.identities.__getitem__)
    return pieces


def pieces_for(state: HandState, seat: int, move: Move) -> list[Piece]:
    """The pieces that a call lays down: the discard if it is claimed, and tiles from the hand."""
    if move.act in _FROM_THE_HAND:
        return copies(state, seat, move.tile)
    discard = state.history[-1]
    if move.act is Act.CHOW:
        return [
            discard.piece if tile == discard.tile else copies(state, seat, tile)[0]
            for tile in range(move.tile, move.tile + 3)
        ]
    return [discard.piece, *copies(state, seat, move.tile)[: 2 if move.act is Act.PUNG else 3]]


def give_up_tile(state: HandState) -> tuple[Holding, ...]:
    """The holdings without the tile in play, which lay in a river or its declarer's hand."""
    act, seat, _, piece = state.history[-1]
    holding = state.holdings[seat]
    if act is DISCARD:
        return with_seat(state.holdings, seat, holding._replace(river=holding.river[:-1]))
    return with_seat(state.holdings, seat, holding_without(holding, ALONE[piece], state.wall))


def holding_without(holding: Holding, pieces: bytes, wall: Wall) -> Holding:
    return recounted(holding, holding.pieces.translate(None, pieces), wall)


def recounted(holding: Holding, pieces: bytes, wall: Wall) -> Holding:
    """A holding with these concealed pieces. Of fourteen, the last is taken as just drawn."""
    faces = [wall.faces[piece] for piece in pieces]
    before_draw = faces[:-1] if len(faces) % 3 == 2 else faces
    may_wait = len(before_draw) % 3 == 1 and max(before_draw) < FIRST_FLOWER
    return holding._replace(
        pieces=pieces,
        counts=pack_counts([tile for tile in faces if tile < FIRST_FLOWER]),
        waits=winning_tiles(pack_counts(before_draw)) if may_wait else 0,
    )


def without(pieces: bytes, piece: Piece) -> bytes:
    return pieces.replace(ALONE[piece], b"")


def with_seat(holdings: tuple[Holding, ...], seat: int, holding: Holding) -> tuple[Holding, ...]:
    changed = list(holdings)
    changed[seat] = holding
    return tuple(changed)
