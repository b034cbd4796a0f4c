"""Where each piece lies, and which lie face up. It is all read off the hand's history."""

from typing import NamedTuple

from riichi_rulepack.faces import KIND
from riichi_rulepack.moves import CALLS, DISCARD, DRAW, SEATS, Act
from riichi_rulepack.play.state import HandState
from riichi_rulepack.play.wall import LIVE, SIZE, Piece, Place


class LaidMeld(NamedTuple):
    pieces: bytes
    """Lowest tile first, and an added kan's fourth last."""
    called: Piece | None = None


class Layout(NamedTuple):
    rivers: list[list[Piece]]
    """Without the discards that were called."""
    melds: list[list[LaidMeld]]
    """In the order of each player's `Player.melds`."""
    sideways: list[Piece]
    """Each riichi's discard or, if that was called, the next one that stayed."""
    as_drawn: list[Piece]


def layout(hand: HandState) -> Layout:
    laid = Layout([[] for _ in SEATS], [[] for _ in SEATS], [], [])
    faces = hand.wall.faces
    riichi_at: dict[int, int] = {}
    for (act, seat, face, _, target, as_drawn), pieces in hand.history:
        if act is DISCARD:
            laid.rivers[seat] += pieces
            if as_drawn:
                laid.as_drawn.append(pieces[0])
        elif act is Act.RIICHI:
            riichi_at[seat] = len(laid.rivers[seat])
        elif act in CALLS:
            called = laid.rivers[target].pop()
            run = sorted([called, *pieces], key=lambda piece: KIND[faces[piece]])
            laid.melds[seat].append(LaidMeld(bytes(run), called))
            if called in laid.as_drawn:
                laid.as_drawn.remove(called)
        elif act is Act.CLOSED_KAN:
            laid.melds[seat].append(LaidMeld(pieces))
        elif act is Act.ADDED_KAN:
            laid.melds[seat] = [
                meld._replace(pieces=meld.pieces + pieces)
                if all(KIND[faces[piece]] == KIND[face] for piece in meld.pieces)
                else meld
                for meld in laid.melds[seat]
            ]
    for seat, place in riichi_at.items():
        laid.sideways.extend(laid.rivers[seat][place : place + 1])
    return laid


def shown_at_the_end(hand: HandState) -> bytes:
    """The hands of winners and of those who claim a draw, and the ura indicators."""
    outcome = hand.outcome
    if outcome is None:
        return b""
    hands = b"".join(hand.pieces[seat] for seat in (*outcome.winners, *outcome.ready))
    return hands + ura_shown(hand)


def ura_shown(hand: HandState) -> bytes:
    wins = hand.outcome.wins if hand.outcome else ()
    return hand.ura_pieces() if any(win.hand.ura_indicators for win in wins) else b""


def face_up(hand: HandState) -> set[Piece]:
    played = b"".join([pieces for event, pieces in hand.history if event.act is not DRAW])
    return {*played, *hand.indicator_pieces(), *shown_at_the_end(hand)}


def standing_places(hand: HandState) -> list[Place]:
    """Those of the wall that still hold a face-down tile: the live ones, then the dead."""
    drawn = b"".join([pieces for event, pieces in hand.history if event.act is DRAW])
    gone = {*drawn, *hand.indicator_pieces(), *ura_shown(hand)}
    order = hand.wall.order
    return [place for place in range(LIVE.start, SIZE) if order[place] not in gone]
