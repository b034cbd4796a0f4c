"""The client without its transport: Mjai messages in, replies out."""

from collections.abc import Callable, Sequence
from typing import Final

from mjai_bot import trace
from mjai_bot.errors import MjaiError
from mjai_bot.estimator import analyse
from mjai_bot.faces import HIDDEN
from mjai_bot.legal import legal_actions
from mjai_bot.plain import plain, tsumogiri
from mjai_bot.protocol import Event, Message, as_message, quoted, read_seat, write_action
from mjai_bot.state import Game
from mjai_bot.tables import Tables, packaged_tables

DEFAULT_NAME: Final = "Manue030"
_SIMPLE_PLAYERS: Final = {"plain": plain, "tsumogiri": tsumogiri}
PLAYERS: Final = ("estimator", *_SIMPLE_PLAYERS)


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
        if player not in PLAYERS:
            raise MjaiError(f"a player is one of {', '.join(PLAYERS)}, not {player!r}")
        self._default_seat = self._seat = seat
        self._seed, self._player, self._tables, self._on_trace = seed, player, tables, on_trace
        self._join = {"type": "join", "name": name, "room": room}
        self._game: Game | None = None
        self._may_act = False

    def react(self, events: Message | Sequence[Message]) -> Message | None:
        """Follow one message or a list of them, and reply if the last leaves us a decision.

        Raises `MjaiError` for a message that is malformed or impossible, or is an error.
        """
        batch = isinstance(events, list | tuple)
        greeted = self._may_act = False
        for value in events if batch else [events]:
            message = as_message(value)
            greeted = message["type"] == "hello"
            self._follow(message, batch=batch)
        if greeted:
            return dict(self._join)
        actions = self._actions()
        return self._decide(actions) if actions else None

    def legal_actions(self) -> list[Message]:
        """The replies that the rules allow to what `react` was last given."""
        return [write_action(action) for action in self._actions()]

    def _actions(self) -> list[Event]:
        if not (self._may_act and self._game and self._game.round):
            return []
        return legal_actions(self._game.round, self._seat)

    def _follow(self, message: Message, *, batch: bool) -> None:
        kind = message["type"]
        if kind == "error":
            raise MjaiError(f"the server reports an error: {quoted(message.get('message'))}")
        if kind == "start_game":
            given = message.get("id") is not None
            self._seat = read_seat(message, "id") if given else self._default_seat
            self._game = Game()
        elif self._game and kind != "hello":
            event = self._game.apply(message)
            round_ = self._game.round
            if round_ and HIDDEN in round_.players[self._seat].hand:
                raise MjaiError(f"{kind} hides the tiles of seat {self._seat}, which is ours")
            # A kan's indicator may follow, in one batch, the move that we are to answer.
            if event.type != "dora":
                self._may_act = event.type != "reach_accepted"
        # mjai.app restarts its bots after a foul, and then tells them that the hand has ended.
        elif kind != "hello" and not (batch and kind in ("end_kyoku", "end_game")):
            raise MjaiError(f"{quoted(kind)} before start_game")

    def _decide(self, actions: list[Event]) -> Message:
        assert self._game
        assert self._game.round
        round_, log = self._game.round, ""
        if self._player in _SIMPLE_PLAYERS:
            reply = write_action(_SIMPLE_PLAYERS[self._player](round_, actions))
        elif actions[0].type == "hora":
            reply = write_action(actions[0])
        else:
            analysis = analyse(round_, actions, self._tables or packaged_tables(), self._seed)
            log = trace.estimates(analysis)
            reply = write_action(analysis.candidates[0].action) | {"log": log}
        if self._on_trace:
            self._on_trace(f"{trace.board(round_, self._seat)}\n{log}")
        return reply
