"""tziakcha's JSON: a session, or hands of one, each decoded or as the site's ``script``.

The shapes here leave out a player's account and address, so nothing later can show them.
"""

import binascii
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import add
from typing import Annotated, Final, TypeVar

from msgspec import Meta, Struct, field

from mahjong_textio.json_files import JsonError, ShapeError, convert, decode_json
from mahjong_textio.quoting import printable
from mcr_rulepack.botzone import LogError
from mcr_rulepack.errors import StateError
from mcr_rulepack.play import Game, Outcome, Rules, Schedule, Wall, deal
from mcr_rulepack.play.game import FULL_GAME
from mcr_rulepack.play.wall import FULL_SET
from mcr_rulepack.records.hands import NO_SEED, PlayedHand, player_names
from mcr_rulepack.records.tziakcha_actions import SiteAction, follow
from mcr_rulepack.scoring import BOTZONE, MINIMUM

MAX_SCRIPT: Final = 1 << 20
"""Of one hand, in bytes once inflated. A long one has under 10,000."""
MAX_ACTIONS: Final = 2000
MAX_HANDS: Final = 256

# The site counts fans as Botzone does: 6 for two concealed kongs, 5 for one of each kind.
_RULES: Final = Rules(BOTZONE).keeping_flowers()
_BASE_PAYMENT: Final = 8
_SEAT_CHANGES: Final = Schedule(change_seats=True)
_KEYS: Final = frozenset({"session", "records", "step", "script", "belongs", "w", "a", "p"})

_T = TypeVar("_T")
_Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class _Player(Struct):
    name: str = field(name="n", default="")
    score: _Points | None = field(name="s", default=None)


class _Settings(Struct):
    hands: _Points = field(name="n", default=FULL_GAME)
    minimum: _Points = field(name="l", default=MINIMUM)
    base_payment: _Points = field(name="b", default=_BASE_PAYMENT)
    blessings: bool | int = field(name="bl", default=False)
    shared_penalty: bool | int = field(name="z", default=True)


class _Step(Struct):
    """One hand. Its players and payments run East to North."""

    number: Annotated[int, Meta(ge=0, lt=MAX_HANDS)] = field(name="i")
    wall: Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{288}$")] = field(name="w")
    dice: Annotated[int, Meta(ge=0, le=0xFFFF)] = field(name="d")
    actions: Annotated[list[SiteAction], Meta(max_length=MAX_ACTIONS)] = field(name="a")
    payments: tuple[_Points, _Points, _Points, _Points] | None = field(name="s", default=None)
    ending: int = field(name="b", default=0)
    players: list[_Player] = field(name="p", default_factory=list)
    settings: _Settings = field(name="g", default_factory=_Settings)


class _Hand(Struct):
    id: str | None = None
    belongs: str | None = None
    step: dict[str, object] | None = None
    script: str | None = None


class _Heading(Struct):
    id: str | None = None
    players: list[_Player] = []


class _Session(_Heading):
    session: _Heading | None = None
    records: Annotated[list[object], Meta(max_length=MAX_HANDS)] = []


def is_tziakcha(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, dict) and not _KEYS.isdisjoint(first) and "log" not in first


def sessions_in(value: object, file: str, line: int) -> Iterator["Session | LogError"]:
    """The games of a JSON value. A damaged hand is told of, and the rest of its session stands."""
    if isinstance(value, list):
        hands = all(not isinstance(each, dict) or "records" not in each for each in value)
        for each in _by_session(value) if hands else value:
            yield from _session(each, file, line)
    else:
        whole = isinstance(value, dict) and "records" in value
        yield from _session(value if whole else {"records": [value]}, file, line)


def _by_session(hands: list[object]) -> Iterator[object]:
    groups = groupby(hands, lambda hand: isinstance(hand, dict) and hand.get("belongs"))
    return ({"records": list(group)} for _, group in groups)


def _session(value: object, file: str, line: int) -> Iterator["Session | LogError"]:
    try:
        session = _shaped(value, _Session)
    except LogError as error:
        yield LogError(error.cause, file, line)
        return
    records = session.records
    if all(isinstance(each, dict) and _KEYS.isdisjoint(each) for each in records):
        cause = "this tziakcha session holds none of its hands: save each with its `script`"
        yield LogError(cause, file, line)
        return
    heading = session.session or session
    name, hands = heading.id, []
    for place, record in enumerate(records, 1):
        try:
            hand, step = _read_hand(record)
            hands.append((step, _wall_of(step)))
            name = name or (hand.belongs if len(records) > 1 else hand.id)
        except LogError as error:
            where = f"hand {place} of the session: " if len(records) > 1 else ""
            yield LogError(where + error.cause, file, line)
    if hands:
        listed = tuple(player.name for player in heading.players)
        yield Session(file, line, name and printable(name), listed, tuple(hands))


def _read_hand(record: object) -> tuple[_Hand, _Step]:
    hand = _shaped(record, _Hand)
    if hand.step is None and hand.script is not None:
        return hand, _shaped(_unpacked(hand.script), _Step)
    return hand, _shaped(record if hand.step is None else hand.step, _Step)


def _shaped(value: object, shape: type[_T]) -> _T:
    try:
        return convert(value, shape)
    except ShapeError as error:
        raise LogError(f"not as tziakcha writes it ({error})") from None


def _unpacked(script: str) -> object:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(binascii.a2b_base64(script + "=="), MAX_SCRIPT + 1)
    except (ValueError, zlib.error):
        raise LogError("its `script` is not base64 of zlib data") from None
    if len(text) > MAX_SCRIPT:
        raise LogError(f"its `script` inflates to more than {MAX_SCRIPT:,} bytes")
    if not inflater.eof:
        raise LogError("its `script` is cut short")
    try:
        return decode_json(text.replace(b"\0", b""))
    except JsonError:  # whose message would quote the text, accounts and all
        raise LogError("its `script` does not hold JSON") from None


def _wall_of(step: _Step) -> Wall:
    """The site numbers the set's tiles as we do, and lists them from before the break."""
    dice = bytes([(step.dice >> shift) & 0xF for shift in (0, 4, 8, 12)])
    tiles = bytes.fromhex(step.wall)
    side = (1 - dice[0] - dice[1]) % 4
    start = (side * len(tiles) // 4 + 2 * sum(dice)) % len(tiles)
    try:
        return Wall(tiles[start:] + tiles[:start], bytes(range(len(FULL_SET))), dice)
    except StateError as error:
        raise LogError(f"its wall or dice are damaged: {error}") from None


@dataclass(frozen=True, slots=True)
class Session:
    file: str
    line: int
    name: str | None
    listed: tuple[str, ...]
    """The players in the session's own order, if the file has it."""
    hands: tuple[tuple[_Step, Wall], ...]

    @property
    def source(self) -> str:
        return "tziakcha"

    @property
    def remarks(self) -> tuple[str, ...]:
        found = (remark for step, _ in self.hands for remark in _house_rules(step.settings))
        return tuple(dict.fromkeys(found))

    def __len__(self) -> int:
        return len(self.hands)

    def play(self) -> Iterator[PlayedHand]:
        first = self.hands[0][0]
        names, starters = self.listed, _SEAT_CHANGES.starters
        if len(names) != 4:
            names, starters = _names(first), _starters(first, range(4))
        players = player_names(names)
        outcomes: dict[int, Outcome] = {}
        scores: tuple[int, ...] = (0, 0, 0, 0)
        for step, wall in self.hands:
            # Where names do not tell the players apart, they are taken to move as the book says.
            if len(set(names)) == 4 and sorted(names) == sorted(_names(step)):
                starters = _starters(step, [names.index(name) for name in _names(step)])
            number = step.number % FULL_GAME
            length = min(max(step.settings.hands, number + 1), FULL_GAME)
            schedule = Schedule(_RULES, length, change_seats=True, starters=starters)
            seating = schedule.seating(number)
            standings = [player.score for player in step.players if player.score is not None]
            scores = _by_player(standings, seating) if len(standings) == 4 else scores
            past = tuple(outcomes.get(earlier, Outcome()) for earlier in range(number))
            dealt = deal(wall, _RULES, schedule.prevalent(number))
            hand = self._played(
                step, Game(schedule, NO_SEED, past, scores, seating, dealt), players
            )
            yield hand
            outcomes[number] = hand.end.outcome or Outcome()
            scores = tuple(map(add, scores, hand.recorded or hand.scores))

    def _played(self, step: _Step, start: Game, players: tuple[str, ...]) -> PlayedHand:
        shared = bool(step.settings.shared_penalty)
        report = follow(start.hand, step.actions, step.ending, step.payments, shared)
        return PlayedHand(
            file=self.file,
            line=self.line,
            match=self.name,
            players=players,
            start=start,
            decisions=report.decisions,
            end=report.state,
            scores=_by_player(report.payments, start.seating),
            recorded=step.payments and _by_player(step.payments, start.seating),
            problems=report.problems,
            fouls=report.fouls,
        )


def _names(step: _Step) -> tuple[str, ...]:
    return tuple(player.name for player in step.players)


def _starters(step: _Step, seating: Sequence[int]) -> tuple[int, ...]:
    """Who sat where in the first hand, if the book's seat changes lead to this seating."""
    return _by_player(seating, _SEAT_CHANGES.seating(step.number % FULL_GAME))


def _by_player(by_seat: Sequence[int], seating: Sequence[int]) -> tuple[int, ...]:
    return tuple(by_seat[seating.index(player)] for player in range(4))


def _house_rules(settings: _Settings) -> Iterator[str]:
    if settings.minimum != MINIMUM:
        yield f"The table's minimum is {settings.minimum} points, and we play {MINIMUM}."
    if settings.base_payment != _BASE_PAYMENT:
        yield f"The table's base payment is {settings.base_payment}, and we play {_BASE_PAYMENT}."
    if settings.blessings:
        yield "The table scores blessings (of heaven, earth and man), and we do not."
    if settings.hands > FULL_GAME:
        yield f"The table plays {settings.hands} hands, and we count them in games of {FULL_GAME}."
