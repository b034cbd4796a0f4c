"""The contract's views of a match, built up from what the viewer may know."""

from functools import lru_cache
from typing import Final

from mahjong_core.sharing import HANDS_KEPT, Recap
from mahjong_core.tiles import ENGLISH_WINDS
from mahjong_core.tuples import make
from mahjong_spi import Move, PlayerView, PrivateView, PublicView
from riichi_rulepack.faces import NAMES
from riichi_rulepack.moves import DRAW, NOBODY
from riichi_rulepack.pack.match import Match
from riichi_rulepack.pack.results import hand_result
from riichi_rulepack.pack.words import KINDS_OF_EVENT
from riichi_rulepack.pack.zones import zones_of
from riichi_rulepack.play.layout import shown_in_hands
from riichi_rulepack.play.state import Entry


def public_view(match: Match) -> PublicView:
    game, hand = match.game, match.game.hand
    round_, standing, outcome = hand.round, hand.setting.standing, hand.outcome
    seat, claiming, zones = round_.last.seat, hand.claiming, zones_of(hand)
    return make(
        PublicView,
        (
            match.decision,
            len(game.past) + 1,
            _players(match.names, game.scores(), round_.dealer),
            zones.of(hand),
            str(standing),
            "ended" if outcome else "claims" if claiming else "turn",
            None if outcome else seat,
            None if round_.drawn is None else hand.pieces[seat][-1],  # drawn
            hand.history[-1][1][0] if claiming else None,  # in play
            (tuple(hand.wall.dice),),
            zones.geometry,
            _MOVES.of(hand.wall.faces, hand.history),
            None if outcome is None else hand_result(match.names, outcome),
            {"rules": round_.rules._asdict(), "standing": standing._asdict()},
        ),
    )


def private_view(match: Match, seat: int) -> PrivateView:
    hand = match.game.hand
    faces, pieces = hand.wall.faces, hand.pieces[seat].translate(None, shown_in_hands(hand))
    return make(PrivateView, (seat, {piece: NAMES[faces[piece]] for piece in pieces}))


@lru_cache(maxsize=HANDS_KEPT)
def _players(
    names: tuple[str, ...], scores: tuple[int, ...], dealer: int
) -> tuple[PlayerView, ...]:
    return tuple(
        PlayerView(name, scores[n], n, ENGLISH_WINDS[(n - dealer) % 4])
        for n, name in enumerate(names)
    )


def _with_moves(
    faces: bytes, moves: tuple[Move, ...], entries: tuple[Entry, ...]
) -> tuple[Move, ...]:
    """A meld is told by one of the pieces that it took from the hand."""
    added = []
    for event, pieces in entries:
        if event.seat != NOBODY:
            piece = pieces[0] if pieces else None
            face = None if piece is None or event.act is DRAW else NAMES[faces[piece]]
            added.append(make(Move, (KINDS_OF_EVENT[event.act], event.seat, piece, face)))
    return moves + tuple(added)


_NO_MOVES: Final[tuple[Move, ...]] = ()
_MOVES: Final = Recap(_NO_MOVES, _with_moves)
