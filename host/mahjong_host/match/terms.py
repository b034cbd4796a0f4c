"""What is settled when a match is created, checked before anything is stored."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from mahjong_spi import Descriptor, MatchSetup, RequestError
from mahjong_spi.errors import brief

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


def new_terms(match: str, setup: MatchSetup, time_limit: float | None, now: int) -> Terms:
    if not (type(match) is str and 0 < len(match) <= MAX_MATCH_ID_LENGTH and match.isprintable()):
        raise RequestError(
            f"a match id is 1 to {MAX_MATCH_ID_LENGTH} printable characters, not {brief(match)}"
        )
    if time_limit is not None and not 0 < time_limit <= MAX_SECONDS:
        raise RequestError(f"a time limit is a positive number of seconds, not {brief(time_limit)}")
    ends = None if time_limit is None else now + milliseconds(time_limit)
    return Terms(match, setup, ends, secrets.token_bytes(32))


def checked_bots(
    bots: Sequence[str | None] | None, setup: MatchSetup, pack: Descriptor
) -> tuple[str | None, ...]:
    if bots is None:
        return (None,) * len(setup.players)
    if isinstance(bots, str) or len(bots) != len(setup.players):
        raise RequestError(
            f"bots needs one entry for each of {len(setup.players)} players, not {brief(bots)}"
        )
    for bot in bots:
        if bot is not None:
            pack.check_bot(bot)
    return tuple(bots)


def milliseconds(seconds: float) -> int:
    if not abs(seconds) <= MAX_SECONDS:  # which also catches NaN, and a clock in milliseconds
        raise RequestError(f"the clock must give seconds, not {brief(seconds)}")
    return round(seconds * 1000)
