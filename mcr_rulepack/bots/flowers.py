"""What every bot that plans does with a flower, where the rules let it be kept."""

from mahjong_core.tiles import FIRST_FLOWER
from mcr_rulepack.bots.advice import Advice
from mcr_rulepack.play import PASS, SeatView


def mind_flowers(view: SeatView) -> Advice:
    """For a view that is ``minding_flowers``: set one aside, or at the wall's end discard it."""
    for move in view.legal_moves():
        if move.tile >= FIRST_FLOWER:
            return Advice(move, ("A hand cannot win while it holds a flower.",))
    return Advice(PASS, ("No flower can be set aside now.",))
