"""A recorded hand, whichever format it came from."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from mahjong_core.tiles import BY_CODE, KINDS, Tile, Wind
from mcr_rulepack.errors import McrError

SEATS: Final = range(4)
DEALT: Final = 13
MAX_STEPS: Final = 500
"""84 draws, their discards and 16 melds make fewer than half as many."""

TILES: Final[dict[str, Tile]] = {code: tile for code, tile in BY_CODE.items() if tile < KINDS}
"""The duplicate hand's tiles, by code: it has no flowers."""


class LogError(McrError):
    """Text that is not a match log. ``file`` and ``line`` say where."""

    def __init__(self, cause: str, file: str = "", line: int = 0) -> None:
        super().__init__("bad_log", f"{file}, line {line}: {cause}" if file else cause)
        self.args = (cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line


class Reply(NamedTuple):
    """A bot's answer to one request."""

    response: str
    verdict: str = "OK"
    """Anything else is a failed bot: ``TLE`` (too slow), ``RE`` (crashed), ``NJ`` (no JSON)..."""


PASS: Final = Reply("PASS")


class Step(NamedTuple):
    """One announcement of the judge, and what the four bots said to it."""

    where: str
    """Its place in the file: ``entry 14`` of a JSON array, from 0, or ``line 120``."""
    display: Mapping[str, object]
    """What happened, under Botzone's keys. A format gives only the keys that it records."""
    content: tuple[object, ...] | None = None
    """The four requests or, at the end, the four scores."""
    replies: tuple[Reply, ...] | None = None
    flaw: str | None = None
    """How the record of this step contradicts the steps before it, if it does."""


class Log(NamedTuple):
    """One hand as it was recorded, right or wrong. Step 0 names the seats and step 1 deals."""

    prevalent: Wind
    dealt: tuple[tuple[Tile, ...], ...]
    steps: tuple[Step, ...]
    file: str = ""
    line: int = 0
    match: str | None = None
    """The match's id, where the format has one."""
    outranked_discards: bool = True
    """Whether an outranked chow or pung still names the discard that would have followed."""
