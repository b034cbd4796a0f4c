"""A bot in a seat of Botzone's hand: requests in, replies out."""

from mcr_rulepack.bots import Bot
from mcr_rulepack.botzone.asking import ask_bot
from mcr_rulepack.botzone.replies import NAMES_DISCARD, format_reply
from mcr_rulepack.botzone.tracker import Tracker
from mcr_rulepack.play import PASS, Move, SeatView


class Responder:
    """Answers one seat's requests, hand after hand. Bad requests raise ``ProtocolError``."""

    def __init__(self, bot: Bot, seed: int = 0) -> None:
        self.reasons: tuple[str, ...] = ()
        """The bot's, for its last reply."""
        self._bot, self._seed = bot, seed
        self._tracker = Tracker()
        self._reply = ""

    def recall(self, request: str, reply: str = "") -> None:
        """Take in a request that has been answered already."""
        self._tracker.follow(request, self._reply)
        self._reply, self.reasons = reply, ()

    def reply(self, request: str) -> str:
        self.recall(request, "PASS")
        tracker = self._tracker
        if tracker.deciding:
            move = self._choose(tracker.view())
            if move.act in NAMES_DISCARD:
                self._reply = format_reply(move, self._choose(tracker.view(move)).tile)
            else:
                self._reply = format_reply(move)
        return self._reply

    def view(self) -> SeatView | None:
        """What the seat knows, if the last request brought it a tile to decide on."""
        return self._tracker.view() if self._tracker.deciding else None

    def _choose(self, view: SeatView) -> Move:
        legal = view.legal_moves()
        if legal == (PASS,):
            return PASS
        advice = ask_bot(self._bot, view, self._seed, legal, "the bot")
        self.reasons += advice.reasons
        return advice.move
