"""`mcr check`: replay records of MCR games through the engine."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Final, NamedTuple

import click

from mahjong_textio.command import encoding_option
from mahjong_textio.files import TextFileError, display_name
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack.botzone import Foul, LogError, Problem
from mcr_rulepack.botzone.files import lines_of
from mcr_rulepack.cli.jobs import jobs_option
from mcr_rulepack.cli.language import say
from mcr_rulepack.cli.options import json_option
from mcr_rulepack.records.hands import PlayedHand, WrittenGame
from mcr_rulepack.records.reading import scan_games

_WORTH_SPREADING: Final = 256 << 10
"""Bytes of files. Less is checked before other processes have started."""
_MOST_NAMED: Final = 20
"""Unreadable logs in one file. A file of another kind has one on every line."""


class _Result(NamedTuple):
    """What is shown of a hand: far less than its report, to send between processes."""

    file: str
    line: int | None
    match: str | None = None
    problems: tuple[Problem, ...] = ()
    scores: tuple[int, ...] = (0, 0, 0, 0)
    total: int | None = None
    winner: int | None = None
    fouls: tuple[Foul, ...] = ()
    hand: int | None = None
    """Its number in a game of several, from 1."""
    players: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    unreadable: str = ""

    @property
    def ok(self) -> bool:
        return not self.problems and not self.unreadable


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("-q", "--quiet", is_flag=True, help="Show only the hands that have problems.")
@encoding_option
@jobs_option
@json_option
def check(
    files: tuple[str, ...], quiet: bool, encoding: str | None, jobs: int | None, as_json: bool
) -> None:
    """Replay Botzone, IJCAI or tziakcha records through the engine.

    Each FILE (- for stdin) has Botzone's JSON logs or downloads, one or one a line, the IJCAI data
    set's text, or tziakcha's games, and may be gzipped. Every move and figure that it records is
    compared with the engine's. The exit status is 1 if any hand has a problem.

    \b
    Examples:
      mcr check match.json
      mcr check --quiet ladder.jsonl.gz data.txt
      mcr check --json session.json
    """
    hands = failed = 0
    progress = sys.stderr.isatty() and (quiet or not sys.stdout.isatty())
    remarked: set[str] = set()
    unreadable: Counter[str] = Counter()
    for result in chain.from_iterable(_results(files, encoding, jobs)):
        for remark in result.remarks:
            if remark not in remarked:
                remarked.add(remark)
                click.echo(printable(say(f"{result.file}: note: {remark}")), err=True)
        hands += 1
        failed += not result.ok
        is_capped = bool(result.unreadable and result.line and not as_json)
        unreadable[result.file] += is_capped
        if not (quiet and result.ok) and not (is_capped and unreadable[result.file] > _MOST_NAMED):
            if progress:
                click.echo("\r\x1b[K", err=True, nl=False)
            if as_json:
                echo_json(_as_json(result))
            else:
                echo_lines(map(printable, _for_people(result)), err=bool(result.unreadable))
        if progress and hands % 100 == 0:
            click.echo("\r" + say(f"{hands:,} checked"), err=True, nl=False)
    if progress:
        click.echo("\r\x1b[K", err=True, nl=False)
    for file, count in unreadable.items():
        if (more := count - _MOST_NAMED) > 0:
            click.echo(printable(say(f"{file}: {more:,} more cannot be read")), err=True)
    if hands > 1 or (quiet and not failed):
        verdict = f"{failed:,} with problems" if failed else "all clean"
        click.echo(say(f"{hands:,} checked, {verdict}"), err=as_json)
    if failed:
        raise click.exceptions.Exit(1)


def _results(
    files: Sequence[str], encoding: str | None, jobs: int | None
) -> Iterator[list[_Result]]:
    """Other processes need logs read ahead, which would hold back the answers to a slow pipe."""
    if jobs or _size_on_disk(files) >= _WORTH_SPREADING:
        from mcr_rulepack.arena.spread import cores, on_cores

        return on_cores(_check, _games(files, encoding), jobs or cores())
    return map(_check, _games(files, encoding))


def _size_on_disk(files: Sequence[str]) -> int:
    """0 unless all are ordinary files."""
    paths = list(map(Path, files))
    with suppress(OSError):
        if "-" not in files and all(path.is_file() for path in paths):
            return sum(path.stat().st_size for path in paths)
    return 0


def _games(files: Iterable[str], encoding: str | None) -> Iterator[WrittenGame | _Result]:
    """One unreadable log or file does not hide the others."""
    for path in files:
        try:
            for game in scan_games(*lines_of(path, encoding)):
                if isinstance(game, LogError):
                    yield _Result(game.file, game.line, unreadable=str(game))
                else:
                    yield game
        except TextFileError as error:
            yield _Result(display_name(path), None, unreadable=str(error))


def _check(game: WrittenGame | _Result) -> list[_Result]:
    if isinstance(game, _Result):
        return [game]
    return [_result(hand, game.remarks) for hand in game.play()]


def _result(hand: PlayedHand, remarks: tuple[str, ...]) -> _Result:
    won = hand.end.outcome.evaluation if hand.end.outcome else None
    return _Result(
        hand.file,
        hand.line,
        hand.match,
        hand.problems,
        hand.scores,
        total=won.total if won else None,
        winner=hand.seating[won.hand.context.seat] if won else None,
        fouls=tuple(foul._replace(seat=hand.seating[foul.seat]) for foul in hand.fouls),
        hand=len(hand.start.past) + 1 if hand.start.schedule.hands > 1 else None,
        players=hand.players,
        remarks=remarks,
    )


def _as_json(result: _Result) -> dict[str, object]:
    problems = [each._asdict() for each in result.problems]
    if result.unreadable:
        nowhere = dict.fromkeys(Problem._fields)
        problems = [nowhere | {"code": "unreadable", "message": result.unreadable}]
    return {
        "file": result.file,
        "line": result.line,
        "match": result.match,
        "ok": result.ok,
        "scores": result.scores,
        "total": result.total,
        "foul": result.fouls[0]._asdict() if result.fouls else None,
        "problems": problems,
        "hand": result.hand,
        "players": result.players,
    }


def _for_people(result: _Result) -> list[str]:
    if result.unreadable:
        return [say(f"Error: {result.unreadable}")]
    name = f"{result.file}:{result.line}" + (f" ({result.match})" if result.match else "")
    name += say(f", hand {result.hand}") if result.hand else ""
    if not result.ok:
        return [say(f"{name}: FAILED"), *(f"  {say(str(problem))}" for problem in result.problems)]
    scores = " ".join(f"{score:+d}" for score in result.scores)
    endings = [f"foul: {foul.reason}" for foul in result.fouls]
    if result.total is not None:
        endings.append(f"player {result.winner} wins with {result.total} points")
    return [say(f"{name}: ok, " + ("; ".join([*endings, scores]) if endings else "drawn"))]
