"""What the table shows beside the tiles: sticks, honba, marked tiles, riichi and furiten."""

from collections.abc import Iterable, Iterator

from mahjong_spi import Badge, Counter, Mark, Notes
from riichi_rulepack.faces import KIND
from riichi_rulepack.moves import Act
from riichi_rulepack.pack.actions import label_of
from riichi_rulepack.play import Game, HandState
from riichi_rulepack.play.layout import face_up, layout, ura_shown
from riichi_rulepack.play.round import DEPOSIT
from riichi_rulepack.play.wall import Piece


def notes(game: Game, viewer: int | None) -> Notes:
    hand, sticks = game.hand, game.sticks()
    marks: dict[Piece, tuple[Mark, ...]] = {}
    for mark, pieces in _marked(hand, viewer):
        for piece in pieces:
            marks[piece] = (*marks.get(piece, ()), mark)
    counters = (
        Counter("Honba", hand.round.honba),
        Counter("Riichi sticks", sticks, points=DEPOSIT * sticks),
    )
    return Notes(tuple(_badges(hand, viewer)), marks, counters)


def _badges(hand: HandState, viewer: int | None) -> Iterator[Badge]:
    for seat, player in enumerate(hand.round.players):
        if player.riichi:
            yield Badge(seat, "Riichi")
    if viewer is not None and not hand.outcome and hand.round.furiten(viewer):
        yield Badge(viewer, "Furiten", private=True)
    for answer in hand.answers:
        if answer.seat == viewer:
            yield Badge(answer.seat, f"Your answer: {label_of(answer)}", private=True)


def _marked(hand: HandState, viewer: int | None) -> Iterator[tuple[Mark, Iterable[Piece]]]:
    laid = layout(hand)
    yield Mark.SIDEWAYS, laid.sideways
    yield Mark.AS_DRAWN, laid.as_drawn

    seen = face_up(hand).union(b"" if viewer is None else hand.pieces[viewer])
    in_play = seen.difference(hand.indicator_pieces(), ura_shown(hand))
    dora, faces = hand.round.dora(), hand.wall.faces
    yield Mark.BONUS, [piece for piece in sorted(in_play) if KIND[faces[piece]] in dora]

    if hand.round.last.act is Act.WIN:
        yield Mark.WINNING, hand.history[-1][1]
    for answer in hand.answers:
        if answer.seat == viewer and answer.consumed:
            yield Mark.PICKED, hand.pieces_for(answer)
