"""Where each piece lies, and which lie face up. It is all read off the hand's history."""

from typing import Final, NamedTuple

from mahjong_core.sharing import Recap
from mahjong_core.tuples import make
from riichi_rulepack.faces import KIND
from riichi_rulepack.moves import CALLS, DISCARD, DRAW, Act
from riichi_rulepack.play.state import Entry, HandState
from riichi_rulepack.play.wall import Piece


class LaidMeld(NamedTuple):
    pieces: bytes
    """Lowest tile first, and an added kan's fourth last."""
    called: Piece | None = None


class Layout(NamedTuple):
    rivers: tuple[bytes, ...] = (b"",) * 4
    """Without the discards that were called."""
    melds: tuple[tuple[LaidMeld, ...], ...] = ((),) * 4
    """In the order of each player's `Player.melds`."""
    riichis: tuple[tuple[int, int], ...] = ()
    """Each seat that has declared riichi, and the length of its river then."""
    as_drawn: bytes = b""
    drawn: bytes = b""
    """Every piece that has been drawn."""
    played: bytes = b""
    """Every piece that a move has shown."""

    @property
    def sideways(self) -> bytes:
        """Each riichi's discard or, if that was called, the next one that stayed."""
        return b"".join([self.rivers[seat][place : place + 1] for seat, place in self.riichis])


def _after(faces: bytes, before: Layout, entries: tuple[Entry, ...]) -> Layout:
    rivers, melds = list(before.rivers), list(before.melds)
    _, _, riichis, as_drawn, drawn, played = before
    for event, pieces in entries:
        act, seat = event.act, event.seat
        if act is DRAW:
            drawn += pieces
            continue
        played += pieces
        if act is DISCARD:
            rivers[seat] += pieces
            if event.as_drawn:
                as_drawn += pieces
        elif act is Act.RIICHI:
            riichis += ((seat, len(rivers[seat])),)
        elif act in CALLS:
            river = rivers[event.target]
            rivers[event.target], called = river[:-1], river[-1:]
            run = sorted(called + pieces, key=lambda piece: KIND[faces[piece]])
            melds[seat] += (LaidMeld(bytes(run), called[0]),)
            as_drawn = as_drawn.replace(called, b"")
        elif act is Act.CLOSED_KAN:
            melds[seat] += (LaidMeld(pieces),)
        elif act is Act.ADDED_KAN:
            melds[seat] = tuple(
                meld._replace(pieces=meld.pieces + pieces)
                if all(KIND[faces[piece]] == KIND[event.face] for piece in meld.pieces)
                else meld
                for meld in melds[seat]
            )
    return make(Layout, (tuple(rivers), tuple(melds), riichis, as_drawn, drawn, played))


_LAYOUTS: Final = Recap(Layout(), _after)


def layout(hand: HandState) -> Layout:
    return _LAYOUTS.of(hand.setting.wall.faces, hand.history)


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


def shown_in_hands(hand: HandState) -> bytes:
    """The pieces that may lie face up in a hand. Until the end, there are none."""
    return b"" if hand.outcome is None else layout(hand).played + shown_at_the_end(hand)


def face_up(hand: HandState) -> set[Piece]:
    return {*layout(hand).played, *hand.indicator_pieces(), *shown_at_the_end(hand)}
