"""The client without its transport: Mjai messages in, replies out."""

from collections.abc import Callable, Sequence
from typing import Final

from mahjong_textio.quoting import quote
from mjai_bot import trace
from mjai_bot.errors import MjaiError
from mjai_bot.following import Follower
from mjai_bot.protocol import Hello, Json, ServerError, read, type_of
from riichi_rulepack import bots
from riichi_rulepack.bots import BOTS, Estimator, Tables
from riichi_rulepack.bots.basic import tsumogiri
from riichi_rulepack.faces import HIDDEN
from riichi_rulepack.mjai import EndGame, EndHand, Message, StartGame, write_event
from riichi_rulepack.play import Act, Event, Round, legal_moves

DEFAULT_NAME: Final = "Manue030"
PLAYERS: Final = (*BOTS, "tsumogiri")


def bot_named(player: str, tables: Tables | None) -> bots.Bot:
    if player not in PLAYERS:
        raise MjaiError(f"a player is one of {', '.join(PLAYERS)}, not {player!r}")
    return Estimator(tables) if player == "estimator" else BOTS.get(player, tsumogiri)


class Bot:
    """One seat at a Riichi table. ``seat`` holds for games whose start_game has no ``id``.

    ``on_trace`` is given the board and the estimates, as text, at each decision.
    """

    def __init__(
        self,
        seat: int = 0,
        *,
        seed: int = 0,
        name: str = DEFAULT_NAME,
        room: str = "default",
        player: str = "estimator",
        tables: Tables | None = None,
        on_trace: Callable[[str], object] | None = None,
    ) -> None:
        if seat not in range(4):
            raise MjaiError(f"a seat is 0, 1, 2 or 3, not {seat!r}")
        self._choose = bot_named(player, tables)
        self._default_seat = self._seat = seat
        self._seed, self._on_trace = seed, on_trace
        self._join = {"type": "join", "name": name, "room": room}
        self._game: Follower | None = None
        self._may_act = False

    def react(self, events: Json | Sequence[Json]) -> Json | None:
        """Follow one message or a list of them, and reply if the last leaves us a decision.

        Raises `MjaiError` for a message that is malformed or impossible, or is an error.
        """
        batch = isinstance(events, list | tuple)
        greeted = self._may_act = False
        for value in events if batch else [events]:
            message = read(value)
            greeted = isinstance(message, Hello)
            if not greeted:
                self._follow(message, batch=batch)
        if greeted:
            return dict(self._join)
        round_ = self._round_to_act_in()
        moves = legal_moves(round_, self._seat) if round_ else []
        return self._decide(round_, moves) if round_ and moves else None

    def legal_actions(self) -> list[Json]:
        """The replies that the rules allow to what `react` was last given."""
        round_ = self._round_to_act_in()
        return [write_event(move) for move in legal_moves(round_, self._seat)] if round_ else []

    def _round_to_act_in(self) -> Round | None:
        return self._game.round if self._game and self._may_act else None

    def _follow(self, message: Message, *, batch: bool) -> None:
        if isinstance(message, ServerError):
            raise MjaiError(f"the server reports an error: {quote(message.message)}")
        if isinstance(message, StartGame):
            self._seat = self._default_seat if message.id is None else message.id
            self._game = Follower()
        elif self._game:
            event, round_ = self._game.follow(message), self._game.round
            if round_ and HIDDEN in round_.players[self._seat].hand:
                whose = f"seat {self._seat}, which is ours"
                raise MjaiError(f"{type_of(message)} hides the tiles of {whose}")
            # A kan's indicator may follow, in one batch, the move that we are to answer.
            if event and event.act is not Act.DORA:
                self._may_act = event.act is not Act.DEPOSIT
        # mjai.app restarts its bots after a foul, and then tells them that the hand has ended.
        elif not (batch and isinstance(message, EndHand | EndGame)):
            raise MjaiError(f"{type_of(message)} before start_game")

    def _decide(self, round_: Round, moves: list[Event]) -> Json:
        view = round_.seen_by(self._seat)  # a log shows the other hands too
        advice = self._choose(view, moves, self._seed)
        log = trace.estimates(advice) if advice.candidates else ""
        if self._on_trace:
            self._on_trace(f"{trace.board(view)}\n{log}")
        return write_event(advice.move) | ({"log": log} if log else {})
