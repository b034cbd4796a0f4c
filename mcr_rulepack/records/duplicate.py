"""Botzone's duplicate hand as a record: its log, with the names and wall that come around it."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct

from mahjong_textio.json_files import JsonError, convert, decode_json
from mcr_rulepack.botzone import Log, check_log, log_from_json
from mcr_rulepack.botzone.log import TILES
from mcr_rulepack.errors import StateError
from mcr_rulepack.play import Game, Rules, Schedule, Wall, deal
from mcr_rulepack.records.hands import NO_SEED, PlayedHand, player_names
from mcr_rulepack.scoring import BOTZONE


class _Player(Struct):
    name: str = ""


class _Setup(Struct):
    walltiles: str = ""


@dataclass(frozen=True, slots=True)
class DuplicateHand:
    log: Log
    names: tuple[str, ...] = ()
    wall: Wall | None = None
    remarks: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, value: object, file: str, line: int) -> "DuplicateHand":
        """Raises ``LogError`` for a bad log. It can do without its names or its wall."""
        log = log_from_json(value)._replace(file=file, line=line)
        around = value if isinstance(value, dict) else {}
        names = _names(around.get("players"))
        try:
            return cls(log, names, _wall(around.get("initdata")))
        except (JsonError, KeyError, StateError):
            return cls(log, names, None, ("The wall in `initdata` is damaged, and is not used.",))

    @property
    def source(self) -> str:
        return "Botzone log" if self.log.outranked_discards else "IJCAI data set"

    def __len__(self) -> int:
        return 1

    def play(self) -> Iterator[PlayedHand]:
        log = self.log
        report = check_log(log, self.wall)
        schedule = Schedule(Rules(BOTZONE), hands=1, duplicate=True, first_wind=log.prevalent)
        dealt = deal(report.state.wall, schedule.rules, log.prevalent)
        last = log.steps[-1].content or ()
        yield PlayedHand(
            file=log.file,
            line=log.line,
            match=log.match,
            players=player_names(self.names),
            start=Game(schedule, NO_SEED, (), (0, 0, 0, 0), schedule.seating(0), dealt),
            decisions=report.decisions,
            end=report.state,
            scores=report.scores,
            recorded=paid if len(paid := tuple(n for n in last if type(n) is int)) == 4 else None,
            problems=report.problems,
            fouls=(report.foul,) if report.foul else (),
        )


def _names(players: object) -> tuple[str, ...]:
    """The site gives an object for each player, and our arena a name."""
    try:
        listed = convert(players, list[_Player | str])
    except JsonError:
        return ()
    return tuple(each if isinstance(each, str) else each.name for each in listed)


def _wall(initdata: object) -> Wall | None:
    if not initdata:
        return None
    read = decode_json(initdata, _Setup) if isinstance(initdata, str) else convert(initdata, _Setup)
    return Wall.of(TILES[code] for code in read.walltiles.split()) if read.walltiles else None
