"""The contract's views of a match, built up from what the viewer may know."""

from collections.abc import Iterable, Iterator
from typing import Final

from mahjong_core.tuples import make
from mahjong_spi import (
    Move,
    PlayerView,
    PrivateView,
    PublicView,
    TileView,
    WallGeometry,
    Zone,
    ZoneKind,
)
from riichi_rulepack.faces import NAMES
from riichi_rulepack.moves import DRAW, NOBODY, SEATS
from riichi_rulepack.pack.match import Match
from riichi_rulepack.pack.results import hand_result
from riichi_rulepack.pack.words import KINDS_OF_EVENT, WINDS
from riichi_rulepack.play import HandState
from riichi_rulepack.play.layout import face_up, layout, standing_places, ura_shown
from riichi_rulepack.play.wall import SIZE, Piece, Place

DORA_INDICATORS: Final = "dora indicators"
_STACKS: Final = SIZE // 8


def public_view(match: Match) -> PublicView:
    game, hand = match.game, match.game.hand
    round_, standing, scores = hand.round, hand.setting.standing, game.scores()
    seat = round_.last.seat
    return PublicView(
        decision=match.decision,
        hand=len(game.past) + 1,
        players=tuple(
            PlayerView(name, scores[n], n, WINDS[(n - round_.dealer) % 4])
            for n, name in enumerate(match.names)
        ),
        zones=(*_walls(hand), *_laid_out(hand)),
        title=str(standing),
        phase="ended" if hand.outcome else "claims" if hand.claiming else "turn",
        turn=None if hand.outcome else seat,
        drawn=None if round_.drawn is None else hand.pieces[seat][-1],
        in_play=hand.history[-1][1][0] if hand.claiming else None,
        dice=(tuple(hand.wall.dice),),
        wall=geometry(hand),
        history=tuple(_moves(hand)),
        result=None if hand.outcome is None else hand_result(match.names, hand.outcome),
        facts={"rules": round_.rules._asdict(), "standing": standing._asdict()},
    )


def private_view(match: Match, seat: int) -> PrivateView:
    hand = match.game.hand
    faces, shown = hand.wall.faces, face_up(hand)
    return PrivateView(seat, {p: NAMES[faces[p]] for p in hand.pieces[seat] if p not in shown})


def geometry(hand: HandState) -> WallGeometry:
    """The dice count players from the dealer, and then stacks from the end of that one's wall."""
    thrown = sum(hand.wall.dice)
    # Turns go counter-clockwise, and the wall is drawn clockwise.
    side = -(hand.round.dealer + thrown - 1) % 4
    return WallGeometry(4, _STACKS, 2, 2 * (side * _STACKS + thrown) % SIZE)


def _moves(hand: HandState) -> Iterator[Move]:
    """A meld is told by one of the pieces that it took from the hand."""
    faces = hand.wall.faces
    for event, pieces in hand.history:
        if event.seat != NOBODY:
            piece = pieces[0] if pieces else None
            face = None if piece is None or event.act is DRAW else NAMES[faces[piece]]
            yield make(Move, (KINDS_OF_EVENT[event.act], event.seat, piece, face))


def _walls(hand: HandState) -> Iterator[Zone]:
    order, start = hand.wall.order, geometry(hand).break_slot

    def stacked(places: list[Place]) -> tuple[TileView, ...]:
        return tuple([make(TileView, (order[at], None, (start + at) % SIZE)) for at in places])

    places, live = standing_places(hand), hand.round.tiles_left
    yield Zone(ZoneKind.WALL, None, stacked(places[:live]))
    yield Zone(ZoneKind.WALL, None, stacked(places[live:]), "dead wall")


def _laid_out(hand: HandState) -> Iterator[Zone]:
    shown = {piece: NAMES[hand.wall.faces[piece]] for piece in face_up(hand)}

    def row(pieces: Iterable[Piece]) -> tuple[TileView, ...]:
        return tuple([make(TileView, (p, shown.get(p), slot)) for slot, p in enumerate(pieces)])

    yield Zone(ZoneKind.ASIDE, None, row(hand.indicator_pieces()), DORA_INDICATORS)
    if ura := ura_shown(hand):
        yield Zone(ZoneKind.ASIDE, None, row(ura), "ura indicators")
    laid = layout(hand)
    for seat in SEATS:
        yield Zone(ZoneKind.HAND, seat, row(hand.pieces[seat]))
        melds = hand.round.players[seat].melds
        for meld, (pieces, called) in zip(melds, laid.melds[seat], strict=True):
            label = KINDS_OF_EVENT[meld.act].replace("_", " ")
            giver = None if called is None else meld.giver
            yield Zone(ZoneKind.MELD, seat, row(pieces), label, called, giver)
        yield Zone(ZoneKind.RIVER, seat, row(laid.rivers[seat]))
