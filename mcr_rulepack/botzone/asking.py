"""Finding a bot, which may be a user's own, and asking it for a move."""

from collections.abc import Sequence

from mcr_rulepack.bots import BOTS, Advice, Bot
from mcr_rulepack.errors import McrError
from mcr_rulepack.notation import quote
from mcr_rulepack.play import Move, SeatView


def named_bot(given: object) -> tuple[str, Bot]:
    """A built-in bot by its name, or any other with a name to show. Nothing is imported."""
    if callable(given):
        return getattr(given, "__name__", type(given).__name__.lower()), given
    if isinstance(given, str) and given in BOTS:
        return given, BOTS[given]
    raise McrError("unknown_bot", f"no bot is called {quote(given)}; try {', '.join(BOTS)}")


def ask_bot(bot: Bot, view: SeatView, seed: int, legal: Sequence[Move], name: str) -> Advice:
    """Advice of a ``legal`` move. ``seed`` is the hand's, and each decision gets its own."""
    advice = bot(view, seed + len(view.history))
    if not isinstance(advice, Advice):
        raise McrError("bad_advice", f"{name} must return an Advice, not {quote(advice)}")
    if advice.move not in legal:
        allowed = ", ".join(map(str, legal))
        raise McrError("bad_advice", f"{name} chose {advice.move!r}, but may only: {allowed}")
    return advice._replace(move=legal[legal.index(advice.move)])  # an Act, where an int was equal
