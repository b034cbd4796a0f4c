"""One episode of the environment: a game that runs on until a learner has to decide.

All the work of a step is here, in plain Python, so that the compiled build can take it.
"""

from collections.abc import Mapping
from typing import Final

from mahjong_core.tiles import KINDS
from mcr_rulepack.bots import Bot
from mcr_rulepack.botzone.asking import ask_bot
from mcr_rulepack.learning.actions import ACTIONS, FIRST_DISCARD, MOVES, mask_of, refusal
from mcr_rulepack.learning.planes import Board, basic, held
from mcr_rulepack.play.engine import play_legal
from mcr_rulepack.play.game import Game
from mcr_rulepack.play.moves import Move
from mcr_rulepack.play.state import TURN, HandState
from mcr_rulepack.play.turns import next_to_move

OVER: Final = -1
_SEEDS_A_HAND: Final = 1000
"""More than a hand has events, each of which gives a bot another seed."""


def board_of(game: Game) -> Board:
    """An empty board for the game's present hand."""
    scores = [game.carried[player] for player in game.seating]
    return Board(scores, len(game.past), game.schedule.hands)


def planes_for(state: HandState, seat: int, board: Board | None) -> bytearray:
    """The `full` planes, or without a board the `basic` ones."""
    if board is None:
        return bytearray(basic(seat, state.prevalent, state.holdings[seat].counts))
    return board.of_state(state, seat)


def mask_for(state: HandState, seat: int) -> bytearray:
    """The mask of ``state.legal_moves(seat)``, without listing the discards one by one."""
    mask = mask_of(state.calls[seat], state.history[-1].tile)
    if state.phase is TURN and state.turn == seat:
        mask[FIRST_DISCARD : FIRST_DISCARD + KINDS] = held(state.holdings[seat].counts)
    return mask


class Episode:
    """Players are the game's, 0 to 3. Those in ``bots`` move by themselves."""

    def __init__(self, game: Game, bots: Mapping[int, Bot], seed: int) -> None:
        self.player = OVER
        """The learner who must decide."""
        self.ended: list[tuple[Game, list[tuple[int, Move]]]] = []
        """For the caller to empty: the game as each hand ended, with every seat's choices."""
        self._bots = dict(bots)
        self._seed = seed
        self._game = game
        self._hand = game.hand
        self._board = board_of(game)
        self._choices: list[tuple[int, Move]] = []
        self._seat = 0
        self._mask = bytearray(ACTIONS)

    def __getnewargs__(self) -> tuple[Game, Mapping[int, Bot], int]:
        return self._game, self._bots, self._seed  # without it, a compiled class cannot be copied

    @property
    def game(self) -> Game:
        return self._game.with_hand(self._hand)

    def play(self, action: int, name: str) -> None:
        if not (0 <= action < ACTIONS and self._mask[action]):
            raise refusal(name, action, self._mask)
        self._move(self._seat, MOVES[action])
        self.run_on()

    def run_on(self) -> None:
        """Let bots move, and deal new hands, until a learner must decide or the game is over."""
        while self._hand.outcome is None or self._deal_again():
            seat = next_to_move(self._hand)
            player = self._game.seating[seat]
            if player not in self._bots:
                self.player, self._seat, self._mask = player, seat, mask_for(self._hand, seat)
                return
            self._move(seat, self._ask(player, seat))
        self.player = OVER

    def planes(self, player: int, full: bool) -> bytearray:
        seat = self._game.seating.index(player)
        return planes_for(self._hand, seat, self._board if full else None)

    def mask(self, player: int) -> bytearray:
        """Empty for all but the player who must decide."""
        return bytearray(self._mask) if player == self.player else bytearray(ACTIONS)

    def _move(self, seat: int, move: Move) -> None:
        self._choices.append((seat, move))
        self._hand = play_legal(self._hand, seat, move)

    def _ask(self, player: int, seat: int) -> Move:
        seed = self._seed + _SEEDS_A_HAND * (4 * len(self._game.past) + seat)
        view, legal = self.game.view(player), self._hand.legal_moves(seat)
        return ask_bot(self._bots[player], view, seed, legal, f"the bot of player {player}").move

    def _deal_again(self) -> bool:
        game = self.game
        self.ended.append((game, self._choices))
        if game.over:
            return False
        self._game = game.next_hand()
        self._hand, self._board, self._choices = self._game.hand, board_of(self._game), []
        return True
