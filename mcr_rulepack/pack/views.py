"""The contract's views of a match, built up from what the viewer may know."""

from collections.abc import Iterator
from typing import Final

from mahjong_core.tiles import CODES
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
from mcr_rulepack.names import ENGLISH_WINDS
from mcr_rulepack.pack.match import Match
from mcr_rulepack.pack.results import hand_result, hand_title
from mcr_rulepack.play import HIDDEN, Act, Game, Phase
from mcr_rulepack.play.moves import DRAWS
from mcr_rulepack.play.sight import face_up, own_pieces
from mcr_rulepack.play.wall import BLOCK, FULL_SET, STACKS, Piece

ACT_NAMES: Final = tuple(act.name.lower() for act in Act)


def public_view(match: Match) -> PublicView:
    game, hand = match.game, match.game.hand
    number, seating, last = len(game.past), game.seating, hand.history[-1]
    chairs, scores = game.schedule.chairs(number), game.scores()
    return PublicView(
        decision=match.decision,
        hand=number + 1,
        players=tuple(
            PlayerView(name, scores[p], chairs.index(p), ENGLISH_WINDS[seating.index(p)])
            for p, name in enumerate(match.names)
        ),
        zones=(*_walls(game), *_holdings(game)),
        title=hand_title(game.schedule, number),
        phase=hand.phase.value,
        turn=None if hand.phase is Phase.ENDED else seating[hand.turn],
        drawn=last.piece if last.act in DRAWS else None,
        in_play=last.piece if hand.phase is Phase.CLAIMS else None,
        dice=throws(game),
        wall=geometry(game),
        history=tuple(
            [
                make(
                    Move,
                    (
                        ACT_NAMES[act],
                        seating[seat],
                        None if piece == HIDDEN else piece,
                        None if tile == HIDDEN else CODES[tile],
                    ),
                )
                for act, seat, tile, piece in hand.history
            ]
        ),
        result=None if hand.outcome is None else hand_result(match, number, hand.outcome),
        facts={
            "profile": hand.rules.profile.id,
            "prevalent": int(hand.prevalent),
            "seating": seating,
            "hands": game.schedule.hands,
        },
    )


def private_view(match: Match, player: int) -> PrivateView:
    hand = match.game.hand
    hidden = own_pieces(hand, match.game.seating.index(player)).translate(None, face_up(hand))
    return PrivateView(player, {piece: CODES[hand.wall.faces[piece]] for piece in hidden})


def throws(game: Game) -> tuple[tuple[int, ...], ...]:
    dice = game.hand.wall.dice
    return (tuple(dice[:2]), tuple(dice[2:])) if dice else ()


def geometry(game: Game) -> WallGeometry:
    wall = game.hand.wall
    if wall.duplicate:
        return WallGeometry(4, BLOCK // 2, 2)
    stack = _side(game, wall.second_thrower) * STACKS + wall.stacks_before_break
    return WallGeometry(4, STACKS, 2, 2 * stack % len(FULL_SET))


def _side(game: Game, seat: int) -> int:
    """Turns go counter-clockwise, and the wall is drawn clockwise."""
    return -(seat + len(game.past)) % 4


def _walls(game: Game) -> Iterator[Zone]:
    wall, piles = game.hand.wall, game.hand.piles
    if wall.duplicate:
        for seat, pile in enumerate(piles):
            first = BLOCK * (_side(game, seat) + 1) - len(pile)
            tiles = tuple(
                [make(TileView, (piece, None, slot)) for slot, piece in enumerate(pile, first)]
            )
            yield Zone(ZoneKind.WALL, game.seating[seat], tiles)
    else:
        start, place, size = geometry(game).break_slot, wall.order.index, len(wall.order)
        tiles = tuple(
            [make(TileView, (piece, None, (start + place(piece)) % size)) for piece in piles[0]]
        )
        yield Zone(ZoneKind.WALL, None, tiles)


def _holdings(game: Game) -> Iterator[Zone]:
    hand, seating = game.hand, game.seating
    shown: dict[Piece, str] = {piece: CODES[hand.wall.faces[piece]] for piece in face_up(hand)}

    def row(pieces: bytes) -> tuple[TileView, ...]:
        return tuple(
            [make(TileView, (piece, shown.get(piece), slot)) for slot, piece in enumerate(pieces)]
        )

    outcome = hand.outcome
    for seat, (player, holding) in enumerate(zip(seating, hand.holdings, strict=True)):
        concealed = Zone(ZoneKind.HAND, player, row(holding.pieces))
        if outcome is not None and outcome.winner == seat and outcome.discarder is not None:
            giver = seating[outcome.discarder]
            concealed = concealed._replace(claimed=holding.pieces[-1], claimed_from=giver)
        yield concealed
        for meld, (pieces, claimed, source) in zip(holding.melds, holding.laid, strict=True):
            taken = (None, None) if claimed == HIDDEN else (claimed, seating[source])
            label = meld.kind.name.lower().replace("_", " ")
            yield Zone(ZoneKind.MELD, player, row(pieces), label, *taken)
        yield Zone(ZoneKind.RIVER, player, row(holding.river))
        if not hand.wall.duplicate:
            yield Zone(ZoneKind.FLOWERS, player, row(holding.flowers))
