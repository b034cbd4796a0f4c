"""`mcr check`: replay Botzone and IJCAI logs through the engine."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import click

from mahjong_textio.command import encoding_option
from mahjong_textio.files import TextFileError, display_name
from mahjong_textio.terminal import echo_json, echo_lines, printable
from mcr_rulepack.botzone import Foul, Log, LogError, Problem, check_log
from mcr_rulepack.botzone.files import scan_logs
from mcr_rulepack.cli.jobs import jobs_option
from mcr_rulepack.cli.options import json_option

_WORTH_SPREADING: Final = 256 << 10
"""Bytes of files. Less is checked before other processes have started."""


class _Result(NamedTuple):
    """What is shown of a hand: far less than its report, to send between processes."""

    file: str
    line: int | None
    match: str | None = None
    problems: tuple[Problem, ...] = ()
    scores: tuple[int, ...] = (0, 0, 0, 0)
    total: int | None = None
    last_seat: int = 0
    foul: Foul | None = None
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
    """Replay Botzone or IJCAI logs through the engine.

    Each FILE (- for stdin) has Botzone's JSON logs, one or one a line, or the IJCAI data set's
    text, and may be gzipped. Legality, requests, canHu, totals and payments are compared at every
    step. The exit status is 1 if any hand has a problem.

    \b
    Examples:
      mcr check match.json
      mcr check --quiet ladder.jsonl.gz data.txt
      mcr check --json match.json
    """
    hands = failed = 0
    progress = sys.stderr.isatty() and (quiet or not sys.stdout.isatty())
    for result in _results(files, encoding, jobs):
        hands += 1
        failed += not result.ok
        if not (quiet and result.ok):
            if progress:
                click.echo("\r\x1b[K", err=True, nl=False)
            if as_json:
                echo_json(_as_json(result))
            else:
                echo_lines(map(printable, _for_people(result)), err=bool(result.unreadable))
        if progress and hands % 100 == 0:
            click.echo(f"\r{hands:,} checked", err=True, nl=False)
    if progress:
        click.echo("\r\x1b[K", err=True, nl=False)
    if hands > 1 or (quiet and not failed):
        verdict = f"{failed:,} with problems" if failed else "all clean"
        click.echo(f"{hands:,} checked, {verdict}", err=as_json)
    if failed:
        raise click.exceptions.Exit(1)


def _results(files: Sequence[str], encoding: str | None, jobs: int | None) -> Iterator[_Result]:
    """Other processes need logs read ahead, which would hold back the answers to a slow pipe."""
    if jobs or _size_on_disk(files) >= _WORTH_SPREADING:
        from mcr_rulepack.arena.spread import cores, on_cores

        return on_cores(_check, _logs(files, encoding), jobs or cores())
    return map(_check, _logs(files, encoding))


def _size_on_disk(files: Sequence[str]) -> int:
    """0 unless all are ordinary files."""
    paths = list(map(Path, files))
    with suppress(OSError):
        if "-" not in files and all(path.is_file() for path in paths):
            return sum(path.stat().st_size for path in paths)
    return 0


def _logs(files: Iterable[str], encoding: str | None) -> Iterator[Log | _Result]:
    """One unreadable log or file does not hide the others."""
    for path in files:
        try:
            for log in scan_logs(path, encoding):
                if isinstance(log, LogError):
                    yield _Result(log.file, log.line, unreadable=str(log))
                else:
                    yield log
        except TextFileError as error:
            yield _Result(display_name(path), None, unreadable=str(error))


def _check(log: Log | _Result) -> _Result:
    if isinstance(log, _Result):
        return log
    report = check_log(log)
    figures = report.problems, report.scores, report.total, report.state.turn, report.foul
    return _Result(log.file, log.line, log.match, *figures)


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
        "foul": result.foul._asdict() if result.foul else None,
        "problems": problems,
    }


def _for_people(result: _Result) -> list[str]:
    if result.unreadable:
        return [f"Error: {result.unreadable}"]
    name = f"{result.file}:{result.line}" + (f" ({result.match})" if result.match else "")
    if not result.ok:
        return [f"{name}: FAILED", *(f"  {problem}" for problem in result.problems)]
    scores = " ".join(f"{score:+d}" for score in result.scores)
    if result.foul:
        ending = f"foul: {result.foul.reason}; {scores}"
    elif result.total is None:
        ending = "drawn"
    else:
        ending = f"player {result.last_seat} wins with {result.total} points; {scores}"
    return [f"{name}: ok, {ending}"]
