"""What a record says of a game, whatever its format; and the limits on reading one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, TextIO

from msgspec import Raw

from mahjong_spi import RecordError
from mahjong_textio.files import TextFileError, numbered_lines
from mahjong_textio.json_files import JsonError, decode_json
from mahjong_textio.json_values import OversizeError, split_values, text_of
from riichi_rulepack.faces import Face, is_red
from riichi_rulepack.play import Ending, Event

MAX_GAME_LENGTH: Final = 2_000_000
"""In characters, of one game, or of one JSON value. Tenhou's longest have a twentieth of it."""
MAX_HANDS: Final = 200
MAX_EVENTS: Final = 1000
"""Of one hand, in which fewer than 250 can happen."""

_MAX_CAUSE: Final = 200


@dataclass(slots=True)
class HandLog:
    """``None`` stands for what the record does not say."""

    number: int
    honba: int
    deposits: int | None
    scores: tuple[int, ...] | None
    dealer: int
    hands: Sequence[Sequence[Face]]
    indicators: list[Face]
    ura_indicators: list[Face] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    """Draws and moves to the end. Deposits and indicators follow from these, and are left out."""
    ending: Ending | None = None
    payments: tuple[int, ...] | None = None
    """Riichi deposits included."""
    scores_after: tuple[int, ...] | None = None

    def add(self, event: Event) -> None:
        if len(self.events) == MAX_EVENTS:
            raise RecordError(f"a hand has more than {MAX_EVENTS:,} moves")
        self.events.append(event)

    def pay(self, changes: Sequence[int]) -> None:
        so_far = self.payments or (0, 0, 0, 0)
        self.payments = tuple(a + b for a, b in zip(so_far, changes, strict=True))

    def shows_a_red_five(self) -> bool:
        seen = [*self.indicators, *self.ura_indicators, *(event.face for event in self.events)]
        return any(is_red(face) for faces in (seen, *self.hands) for face in faces)


@dataclass(slots=True)
class GameLog:
    source: str
    players: Sequence[str] = ()
    name: str = ""
    rounds: int | None = None
    red_fives: bool | None = None
    open_tanyao: bool | None = None
    hands: list[HandLog] = field(default_factory=list)
    finished: bool = False
    """Whether the record says that the game ended with its last hand."""
    final_scores: tuple[int, ...] | None = None
    final_points: tuple[float, ...] | None = None
    remarks: list[str] = field(default_factory=list)

    def add(self, hand: HandLog) -> None:
        if len(self.hands) == MAX_HANDS:
            raise RecordError(f"a game has more than {MAX_HANDS} hands")
        self.hands.append(hand)


def whole(text: TextIO) -> str:
    game = text.read(MAX_GAME_LENGTH + 1)
    if len(game) > MAX_GAME_LENGTH:
        raise _too_long("the game")
    return game


def json_values(text: TextIO) -> Iterator[tuple[int, str]]:
    """Each value, or each item of an array, with the line on which it begins."""
    lines = numbered_lines(text, "the file", max_length=MAX_GAME_LENGTH, clip=True)
    try:
        for value in split_values(lines, MAX_GAME_LENGTH):
            yield from _items(value[0][0], text_of(value))
    except OversizeError as error:
        raise _too_long(f"the JSON from line {error.line}") from None
    except TextFileError as error:
        raise RecordError(str(error)) from error


def _items(line: int, text: str) -> Iterator[tuple[int, str]]:
    if not text.startswith("["):
        yield line, text
        return
    try:
        items = decode_json(text, list[Raw])
    except JsonError as error:
        raise refusal(f"the array from line {line}", error) from None
    for item in items:
        yield line, bytes(item).decode()


def three_players() -> RecordError:
    return RecordError("it is a three-player game (sanma), and this pack plays with four")


def refusal(where: str, error: Exception) -> RecordError:
    """A library's complaint may quote any amount of the file."""
    cause = str(error)
    return RecordError(f"{where}: {cause[:_MAX_CAUSE]}{'...' * (len(cause) > _MAX_CAUSE)}")


def _too_long(what: str) -> RecordError:
    return RecordError(f"{what} is longer than the limit of {MAX_GAME_LENGTH:,} characters")
