"""Dealing anew what one seat cannot see.

The new faces must fit all that has happened. A player in riichi is dealt a ready hand on purpose.
Rarer needs, such as that a player who paid for noten is not ready, are met by replaying the hand
and trying again.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from mahjong_core.chance import Chance
from mahjong_core.shanten import riichi_shanten, riichi_useful
from riichi_rulepack.errors import RulesError
from riichi_rulepack.faces import KIND, ONE_OF, Face, counts_of
from riichi_rulepack.play.layout import face_up
from riichi_rulepack.play.replay import answered, played, replay
from riichi_rulepack.play.state import HandState
from riichi_rulepack.play.wall import SIZE, Piece

_ATTEMPTS: Final = 1000


def resample(hand: HandState, seat: int, chance: Chance) -> HandState:
    """Deal anew every face that a seat cannot see. No piece moves."""
    wall, known = hand.wall, {*face_up(hand), *hand.pieces[seat]}
    unknown = [piece for piece in range(SIZE) if piece not in known]
    # Sorted, so that the result owes nothing to where the tiles were.
    pool = sorted(wall.faces[piece] for piece in unknown)
    # Among like tiles the known ones stay first and in order, so melds take the same pieces.
    precedence = bytes([piece for piece in wall.precedence if piece in known])
    wall = replace(wall, precedence=precedence + bytes(chance.shuffled(unknown)))
    moves, answers = played(hand), answered(hand)
    own_answer = answers and [answer for answer in answers if answer.seat == seat]

    for _ in range(_ATTEMPTS):
        ready = [pieces for pieces in _ready_pieces(hand, chance) if pieces[0] not in known]
        try:
            dealt = _deal(unknown, ready, chance.shuffled(pool))
            faces = bytes([dealt.get(piece, face) for piece, face in enumerate(wall.faces)])
            setting = hand.setting._replace(wall=replace(wall, faces=faces))
            anew = replay(setting, hand.round.rules, moves, own_answer)
        except RulesError:
            continue
        if anew.outcome == hand.outcome:
            return anew
    # The unseen tiles allow next to nothing but the truth, so the viewer could work that out.
    return replay(hand.setting, hand.round.rules, moves, own_answer)


def _ready_pieces(hand: HandState, chance: Chance) -> Iterator[list[Piece]]:
    """For each player in riichi, the pieces that must be one tile from complete."""
    for player, pieces in zip(hand.round.players, hand.pieces, strict=True):
        if player.riichi:
            # The drawn tile is free; or any one tile, while the riichi discard is still to come.
            held = list(pieces) if player.deposited else chance.shuffled(pieces)
            yield held[:-1] if len(held) % 3 == 2 else held


def _deal(unknown: list[Piece], ready: list[list[Piece]], pool: list[Face]) -> dict[Piece, Face]:
    dealt: dict[Piece, Face] = {}
    for pieces in ready:
        dealt.update(zip(pieces, _take_ready_hand(pool, len(pieces)), strict=True))
    dealt.update(zip([piece for piece in unknown if piece not in dealt], pool, strict=True))
    return dealt


def _take_ready_hand(pool: list[Face], size: int) -> list[Face]:
    """Take tiles from a shuffled pool, and exchange them for useful ones until they are ready."""
    held = [pool.pop() for _ in range(size)]
    while True:
        shanten, useful = riichi_useful(counts_of(held))
        if shanten == 0:
            return held
        place = next((n for n, face in enumerate(pool) if (useful >> KIND[face]) & 1), None)
        if place is None:
            raise RulesError("the unseen tiles do not make this hand ready")
        counts = counts_of(held) + ONE_OF[pool[place]]
        spare = next(n for n, f in enumerate(held) if riichi_shanten(counts - ONE_OF[f]) < shanten)
        held[spare], pool[place] = pool[place], held[spare]
