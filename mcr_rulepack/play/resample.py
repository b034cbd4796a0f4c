"""Dealing anew what one seat cannot see."""

from collections.abc import Iterable

from mahjong_core.chance import Chance
from mahjong_core.tiles import FLOWERS, KINDS
from mcr_rulepack.play.replay import played, replay
from mcr_rulepack.play.sight import face_up, own_pieces
from mcr_rulepack.play.state import CLAIMS, HandState
from mcr_rulepack.play.wall import Piece, Wall, inverse


def resample(state: HandState, seat: int, chance: Chance) -> HandState:
    """Deal anew every face that a seat cannot see. No piece moves."""
    known = {*face_up(state), *own_pieces(state, seat)}
    faces = bytearray(state.wall.faces)
    # Among like tiles the known ones stay first and in order, so melds take the same pieces.
    precedence = {piece: state.wall.identities[piece] for piece in known}
    # Sorted, so that the result owes nothing to where the tiles were.
    pool = sorted(faces[piece] for piece in range(len(faces)) if piece not in known)

    def assign(pieces: Iterable[Piece], tiles: Iterable[int]) -> None:
        for piece, tile in zip(pieces, tiles, strict=False):
            faces[piece] = tile
            pool.remove(tile)
            known.add(piece)

    kongs = [m.pieces for h in state.holdings for m in h.laid if m.pieces[0] not in known]
    whole = chance.shuffled(tile for tile in range(KINDS) if pool.count(tile) == 4)
    for pieces, tile in zip(kongs, whole, strict=False):
        precedence.update({piece: place for place, piece in enumerate(pieces)})
        assign(pieces, [tile] * 4)
    held = [piece for holding in state.holdings for piece in holding.pieces if piece not in known]
    holdable = KINDS + FLOWERS if state.rules.keep_flowers else KINDS
    assign(held, chance.shuffled(tile for tile in pool if tile < holdable))
    assign([piece for pile in state.piles for piece in pile], chance.shuffled(pool))

    by_identity = sorted(range(len(faces)), key=lambda p: (faces[p], precedence.get(p, len(faces))))
    wall = Wall(inverse(by_identity), state.wall.order, state.wall.dice)
    answers = [answer for answer in state.answers if answer[0] == seat]
    window = answers if state.phase is CLAIMS else None
    return replay(wall, state.rules, state.prevalent, played(state), window)
