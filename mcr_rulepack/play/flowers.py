"""Setting flowers aside: at the deal (3.5.7), and at a player's choice where they may be kept."""

from mahjong_core.tiles import Tile
from mcr_rulepack.play.calls import flowers_in_hand
from mcr_rulepack.play.holdings import ALONE, holding_without, recounted, with_seat
from mcr_rulepack.play.moves import HIDDEN, PASS, Act, Event, Move
from mcr_rulepack.play.state import NO_CALLS, TURN, HandState, Phase, following


def flower_moves(state: HandState, seat: int) -> tuple[Move, ...]:
    faces = state.wall.faces
    return flowers_in_hand([faces[piece] for piece in state.holdings[seat].pieces])


def offer_flowers(state: HandState, seat: int) -> HandState:
    """Every seat is asked, so that a pause does not tell who holds one."""
    calls = (*NO_CALLS[:seat], (*flower_moves(state, seat), PASS), *NO_CALLS[seat + 1 :])
    offer = Event(Act.FLOWER_OFFER, seat)
    return following(state, offer, Phase.FLOWERS, state.piles, state.holdings, calls)


def replace_dealt(state: HandState, seat: int, flower: Tile) -> HandState:
    state = set_aside(state, seat, flower)
    piece, pile = state.wall.replacement(state.piles[0])
    holding = state.holdings[seat]
    holding = recounted(holding, holding.pieces + ALONE[piece], state.wall)
    event = Event(Act.FLOWER_REPLACEMENT, seat, HIDDEN, piece)
    return following(
        state, event, TURN, (pile,), with_seat(state.holdings, seat, holding), NO_CALLS
    )


def set_aside(state: HandState, seat: int, flower: Tile) -> HandState:
    piece = state.wall.faces.index(flower)
    holding = holding_without(state.holdings[seat], ALONE[piece], state.wall)
    holding = holding._replace(flowers=holding.flowers + ALONE[piece])
    holdings = with_seat(state.holdings, seat, holding)
    return following(
        state, Event(Act.FLOWER, seat, flower, piece), TURN, state.piles, holdings, NO_CALLS
    )


def with_flower_moves(state: HandState) -> HandState:
    """The player in turn may set a flower aside while a tile is left to replace it."""
    seat, calls = state.turn, state.calls
    flowers = flower_moves(state, seat) if state.piles[0] else ()
    return state._replace(calls=(*calls[:seat], calls[seat] + flowers, *calls[seat + 1 :]))
