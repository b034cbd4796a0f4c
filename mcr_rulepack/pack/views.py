"""The contract's views of a match, built up from what the viewer may know."""

from functools import lru_cache
from typing import Final

from mahjong_core.sharing import HANDS_KEPT, Recap
from mahjong_core.tiles import CODES
from mahjong_core.tuples import make
from mahjong_spi import Move, PlayerView, PrivateView, PublicView
from mcr_rulepack.names import ENGLISH_WINDS
from mcr_rulepack.pack.match import Match
from mcr_rulepack.pack.results import hand_result, hand_title
from mcr_rulepack.pack.zones import zones_of
from mcr_rulepack.play import HIDDEN, Act, Event
from mcr_rulepack.play.moves import DRAWS
from mcr_rulepack.play.sight import secret_pieces
from mcr_rulepack.play.state import CLAIMS, ENDED

ACT_NAMES: Final = tuple(act.name.lower() for act in Act)


def public_view(match: Match) -> PublicView:
    names, _, game = match
    schedule, _, past, _, seating, hand, _ = game
    number, phase, outcome, history = len(past), hand.phase, hand.outcome, hand.history
    last_act, _, _, last_piece = history[-1]
    zones = zones_of(game)
    facts = {
        "profile": hand.rules.profile.id,
        "prevalent": int(hand.prevalent),
        "seating": seating,
        "hands": schedule.hands,
    }
    return make(
        PublicView,
        (
            match.decision,
            number + 1,
            _players(names, game.scores(), schedule.chairs(number), seating),
            zones.of(hand),
            hand_title(schedule, number),
            phase.value,
            None if phase is ENDED else seating[hand.turn],
            last_piece if last_act in DRAWS else None,  # drawn
            last_piece if phase is CLAIMS else None,  # in play
            zones.throws,
            zones.geometry,
            _MOVES.of((seating, hand.wall.order), history),
            None if outcome is None else hand_result(match, number, outcome),
            facts,
        ),
    )


def private_view(match: Match, player: int) -> PrivateView:
    hand = match.game.hand
    faces, pieces = hand.wall.faces, secret_pieces(hand, match.game.seating.index(player))
    return make(PrivateView, (player, {piece: CODES[faces[piece]] for piece in pieces}))


@lru_cache(maxsize=HANDS_KEPT)
def _players(
    names: tuple[str, ...],
    scores: tuple[int, ...],
    chairs: tuple[int, ...],
    seating: tuple[int, ...],
) -> tuple[PlayerView, ...]:
    return tuple(
        PlayerView(name, scores[p], chairs.index(p), ENGLISH_WINDS[seating.index(p)])
        for p, name in enumerate(names)
    )


def _with_moves(
    key: tuple[tuple[int, ...], bytes], moves: tuple[Move, ...], events: tuple[Event, ...]
) -> tuple[Move, ...]:
    """The key is the seating, and the wall's order to tell one hand from another."""
    seating, added = key[0], []
    for act, seat, tile, piece in events:
        shown, face = None if piece == HIDDEN else piece, None if tile == HIDDEN else CODES[tile]
        added.append(make(Move, (ACT_NAMES[act], seating[seat], shown, face)))
    return moves + tuple(added)


_NO_MOVES: Final[tuple[Move, ...]] = ()
_MOVES: Final = Recap(_NO_MOVES, _with_moves)
