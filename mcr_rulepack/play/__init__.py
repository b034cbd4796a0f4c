"""Playing MCR: the wall, one hand and the game, as pure functions of immutable states."""

from mcr_rulepack.play.engine import apply, deal, time_out
from mcr_rulepack.play.game import Game, Schedule, table_points
from mcr_rulepack.play.moves import HIDDEN, PASS, WIN, Act, Event, Move
from mcr_rulepack.play.seat_view import SeatView
from mcr_rulepack.play.state import HandState, Outcome, Phase, Rules, Step, Violation
from mcr_rulepack.play.turns import play_out
from mcr_rulepack.play.wall import Wall

__all__ = [
    "HIDDEN",
    "PASS",
    "WIN",
    "Act",
    "Event",
    "Game",
    "HandState",
    "Move",
    "Outcome",
    "Phase",
    "Rules",
    "Schedule",
    "SeatView",
    "Step",
    "Violation",
    "Wall",
    "apply",
    "deal",
    "play_out",
    "table_points",
    "time_out",
]
