"""The rules: a hand, a game, and what a seat may do."""

from riichi_rulepack.moves import Act, Event, Meld
from riichi_rulepack.play.engine import deal, play, time_out
from riichi_rulepack.play.game import Game
from riichi_rulepack.play.legal import legal_moves
from riichi_rulepack.play.outcome import Ending, Outcome, Standing, Win
from riichi_rulepack.play.round import Deal, Player, Round, Rules, after, begin
from riichi_rulepack.play.state import HandState
from riichi_rulepack.play.wall import Wall

__all__ = [
    "Act",
    "Deal",
    "Ending",
    "Event",
    "Game",
    "HandState",
    "Meld",
    "Outcome",
    "Player",
    "Round",
    "Rules",
    "Standing",
    "Wall",
    "Win",
    "after",
    "begin",
    "deal",
    "legal_moves",
    "play",
    "time_out",
]
