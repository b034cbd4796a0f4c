"""What is settled when a match is created, checked before anything is stored."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from mahjong_host.errors import TableError, TableFault
from mahjong_spi import Descriptor, MatchSetup, RequestError
from mahjong_textio.quoting import quote

MAX_MATCH_ID_LENGTH: Final = 128
MAX_SECONDS: Final = 10**11


@dataclass(frozen=True, slots=True)
class Terms:
    match: str
    setup: MatchSetup
    ends: int | None
    """When a timed match runs out, in milliseconds on the host's clock."""
    secret: bytes = field(repr=False)
    """The key of the tokens' MAC. It owes nothing to the seed, which may be guessed or shared."""

    def seated(self, player: int) -> int:
        """The player, if the match has one of this number."""
        if type(player) is not int or not 0 <= player < len(self.setup.players):
            raise TableError(
                TableFault.UNKNOWN_PLAYER,
                f"the players are 0 to {len(self.setup.players) - 1}, not {quote(player)}",
            )
        return player


def new_terms(match: str, setup: MatchSetup, time_limit: float | None, now: int) -> Terms:
    if not (type(match) is str and 0 < len(match) <= MAX_MATCH_ID_LENGTH and match.isprintable()):
        raise RequestError(
            f"a match id is 1 to {MAX_MATCH_ID_LENGTH} printable characters, not {quote(match)}"
        )
    if time_limit is not None and not 0 < time_limit <= MAX_SECONDS:
        raise RequestError(f"a time limit is a positive number of seconds, not {quote(time_limit)}")
    ends = None if time_limit is None else now + milliseconds(time_limit)
    return Terms(match, setup, ends, secrets.token_bytes(32))


def checked_bots(
    bots: Sequence[str | None] | None, setup: MatchSetup, pack: Descriptor
) -> tuple[str | None, ...]:
    if bots is None:
        return (None,) * len(setup.players)
    if isinstance(bots, str) or len(bots) != len(setup.players):
        raise RequestError(
            f"bots needs one entry for each of {len(setup.players)} players, not {quote(bots)}"
        )
    for bot in bots:
        if bot is not None:
            pack.check_bot(bot)
    return tuple(bots)


def milliseconds(seconds: float) -> int:
    if not abs(seconds) <= MAX_SECONDS:  # which also catches NaN, and a clock in milliseconds
        raise RequestError(f"the clock must give seconds, not {quote(seconds)}")
    return round(seconds * 1000)
