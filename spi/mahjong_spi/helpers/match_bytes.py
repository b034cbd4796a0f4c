"""A ``SimplePack``'s state as bytes: the setup, the past results, and this hand's wall and log.

Restoring plays the log again, so a restored hand has passed every rule and needs no validator.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Final, NamedTuple

from mahjong_spi.actions import SYSTEM
from mahjong_spi.codec import decode_record, encode
from mahjong_spi.descriptor import Descriptor
from mahjong_spi.errors import BytesError, RequestError
from mahjong_spi.helpers.match import Match
from mahjong_spi.results import HandResult, Line
from mahjong_spi.setup import MatchSetup

_FORMAT: Final = 1


class Stored(NamedTuple):
    format: int
    players: tuple[str, ...]
    seed: bytes
    profile: str
    options: Mapping[str, bool | int | str]
    past: tuple[tuple[str, str, tuple[int, ...], tuple[int, ...], tuple[tuple[str, str], ...]], ...]
    faces: tuple[str, ...]
    order: tuple[int, ...]
    log: tuple[tuple[int, str | bytes], ...]

    @property
    def setup(self) -> MatchSetup:
        return MatchSetup(self.players, self.seed, self.profile, self.options)

    @property
    def results(self) -> tuple[HandResult, ...]:
        return tuple(
            HandResult(title, summary, winners, payments, tuple(map(Line._make, lines)))
            for title, summary, winners, payments, lines in self.past
        )


def write(match: Match) -> bytes:
    setup = match.setup
    past = [(*result[:4], list(map(tuple, result.lines))) for result in match.hand.past]
    terms = setup.players, setup.seed, setup.profile, setup.options
    return encode((_FORMAT, *terms, past, *match.wall, list(_in_seat_order(match))))


def read(data: bytes, descriptor: Descriptor) -> Stored:
    """Check all but the log, which only playing it can."""
    stored = decode_record(data, Stored, descriptor.max_state_bytes)
    if stored.format != _FORMAT:
        raise BytesError(f"format {stored.format} is unknown to this version")
    try:
        if descriptor.resolve(stored.setup) != stored.setup:
            raise BytesError("an option is missing")
    except RequestError as error:
        raise BytesError(f"not a match of {descriptor.name}: {error}") from error
    tiles, ids = descriptor.profile(stored.profile).copies, range(len(stored.faces))
    if Counter(stored.faces) != tiles or sorted(stored.order) != list(ids):
        raise BytesError("the wall does not hold the profile's tiles")
    if len(stored.past) >= int(stored.options.get("hands", 1)):
        raise BytesError("more hands were played than the match has")
    seats = range(len(stored.players))
    for _, _, winners, payments, _ in stored.past:
        if len(payments) != len(seats) or sum(payments) != 0 or not set(winners) <= set(seats):
            raise BytesError("an earlier hand's result does not fit the players")
    return stored


def _in_seat_order(match: Match) -> Iterator[tuple[int, str | bytes]]:
    """The order in which one window's answers came makes no difference, so it is not kept."""
    runs = groupby(match.log, lambda e: (e.decision, e.actor != SYSTEM and type(e.key) is str))
    for (_, are_answers), run in runs:
        yield from (entry[1:] for entry in (sorted(run) if are_answers else run))
