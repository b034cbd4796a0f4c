"""Our own record of a game, in either profile: each hand's wall, and every choice made on it.

The learning environment writes these. docs/formats.md describes the format.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct, to_builtins

from mahjong_core.tiles import BY_CODE, CODES, Wind
from mahjong_textio.json_files import JsonError, convert
from mcr_rulepack.botzone import Decision, LogError, Problem
from mcr_rulepack.botzone.log import MAX_STEPS
from mcr_rulepack.errors import StateError
from mcr_rulepack.notation import quote
from mcr_rulepack.play import Game, HandState, Move, Rules, Schedule, Wall, apply, deal
from mcr_rulepack.play.game import FULL_GAME
from mcr_rulepack.records.hands import NO_SEED, PlayedHand, player_names
from mcr_rulepack.scoring import BOTZONE, PROFILES

FORMAT: Final = "mcr-game"
VERSION: Final = 1

Finished: TypeAlias = tuple[Game, Sequence[tuple[int, Move]]]
"""A game as one of its hands ended, and each seat's choices in that hand, in order."""


class _Hand(Struct):
    wall: str
    dice: list[Annotated[int, Meta(ge=1, le=6)]]
    choices: Annotated[list[tuple[int, str]], Meta(max_length=MAX_STEPS)]
    scores: tuple[int, int, int, int]


class _Game(Struct):
    profile: Literal["green-book", "botzone"]
    players: tuple[str, str, str, str]
    first_wind: Wind
    length: Annotated[int, Meta(ge=1, le=FULL_GAME)]
    change_seats: bool
    hands: Annotated[list[_Hand], Meta(min_length=1, max_length=FULL_GAME)]


def write_game(players: Sequence[str], finished: Sequence[Finished]) -> str:
    """A game's first hands as one line of JSON."""
    schedule = finished[0][0].schedule
    record = {
        "format": FORMAT,
        "version": VERSION,
        "profile": schedule.rules.profile.id,
        "players": players,
        "first_wind": int(schedule.first_wind),
        "length": schedule.hands,
        "change_seats": schedule.change_seats,
        "hands": [to_builtins(_written(game, choices)) for game, choices in finished],
    }
    return json.dumps(record, separators=(",", ":")) + "\n"


def _written(game: Game, choices: Sequence[tuple[int, Move]]) -> _Hand:
    wall = game.hand.wall
    tiles = " ".join(CODES[wall.faces[piece]] for piece in wall.order)
    a, b, c, d = _payments(game)
    return _Hand(
        tiles, list(wall.dice), [(seat, str(move)) for seat, move in choices], (a, b, c, d)
    )


def _payments(game: Game) -> tuple[int, ...]:
    return tuple(now - before for now, before in zip(game.scores(), game.carried, strict=True))


def is_own(value: object) -> bool:
    """Whether decoded JSON is such a game, or an array that begins with one."""
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, dict) and first.get("format") == FORMAT


def own_games_in(value: object, file: str, line: int) -> Iterator["OwnGame | LogError"]:
    for each in value if isinstance(value, list) else [value]:
        try:
            yield OwnGame.from_json(each, file, line)
        except LogError as error:
            yield error


@dataclass(frozen=True, slots=True)
class OwnGame:
    record: _Game
    walls: tuple[Wall, ...]
    file: str
    line: int
    source: str = "mcr-rulepack game"
    remarks: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, value: object, file: str, line: int) -> "OwnGame":
        """Raises ``LogError`` for what is not such a record."""
        if isinstance(value, dict) and value.get("version") != VERSION:
            cause = f"the game's version is not {VERSION}: a later release may have written it"
            raise LogError(cause, file, line)
        try:
            record = convert(value, _Game)
            walls = tuple(
                Wall.of([BY_CODE[code] for code in hand.wall.split()], bytes(hand.dice))
                for hand in record.hands
            )
        except KeyError as error:
            raise LogError(f"{quote(error.args[0])} in a wall is no tile", file, line) from None
        except (JsonError, StateError) as error:
            raise LogError(str(error), file, line) from None
        if any(wall.duplicate != (record.profile == BOTZONE.id) for wall in walls):
            raise LogError(f"a wall is not of the kind that {record.profile} has", file, line)
        if len(walls) > record.length:
            raise LogError(f"a game of {record.length} hands has {len(walls)}", file, line)
        return cls(record, walls, file, line)

    def __len__(self) -> int:
        return len(self.walls)

    def play(self) -> Iterator[PlayedHand]:
        """Stops after a hand that does not reach its end, since the standings are then unknown."""
        record = self.record
        rules, duplicate = Rules(PROFILES[record.profile]), self.walls[0].duplicate
        schedule = Schedule(rules, record.length, record.change_seats, duplicate, record.first_wind)
        game: Game | None = None
        for number, (hand, wall) in enumerate(zip(record.hands, self.walls, strict=True)):
            past, carried = (game.outcomes, game.scores()) if game else ((), (0, 0, 0, 0))
            dealt = deal(wall, rules, schedule.prevalent(number))
            start = Game(schedule, NO_SEED, past, carried, schedule.seating(number), dealt)
            decisions, end, flaw = _replay(dealt, hand.choices)
            game = start.with_hand(end)
            scores = _payments(game)
            if not flaw and scores != hand.scores:
                cause = f"{list(hand.scores)} in the log, but {list(scores)} by the engine"
                flaw = "payments", f"the payments are {cause}"
            step = len(decisions)
            yield PlayedHand(
                file=self.file,
                line=self.line,
                match=None,
                players=player_names(record.players),
                start=start,
                decisions=tuple(decisions),
                end=end,
                scores=scores,
                recorded=hand.scores,
                problems=(Problem(step, f"choice {step}", *flaw),) if flaw else (),
            )
            if end.outcome is None:
                return


def _replay(
    state: HandState, choices: Sequence[tuple[int, str]]
) -> tuple[list[Decision], HandState, tuple[str, str] | None]:
    """The decisions, the state that they reach, and any problem's code and message."""
    decisions: list[Decision] = []
    for step, (seat, words) in enumerate(choices):
        move = next((each for each in state.legal_moves(seat) if str(each) == words), None)
        if move is None:
            code = "illegal_reply" if state.outcome is None else "after_the_end"
            return decisions, state, (code, f"seat {seat} may not {quote(words)}")
        decisions.append(Decision(step, state, seat, move))
        state = apply(state, seat, move).state
    unfinished = "unfinished", "the log stops before the hand ends"
    return decisions, state, None if state.outcome else unfinished
