"""`mcr check`: replay Botzone and IJCAI logs through the engine."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import click

from mahjong_textio.files import TextFileError, display_name
from mahjong_textio.terminal import echo_json, printable
from mcr_rulepack.botzone import LogError, Problem, Report, check_log
from mcr_rulepack.botzone._files import scan_logs
from mcr_rulepack.cli._options import json_option
from mcr_rulepack.cli._wording import echo_lines


class _Result(NamedTuple):
    file: str
    line: int | None
    match: str | None
    report: Report | None
    unreadable: str = ""

    @property
    def ok(self) -> bool:
        return self.report is not None and self.report.ok


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("-q", "--quiet", is_flag=True, help="Show only the hands that have problems.")
@json_option
def check(files: tuple[str, ...], quiet: bool, as_json: bool) -> None:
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
    for result in _results(files):
        hands += 1
        failed += not result.ok
        if not (quiet and result.ok):
            if progress:
                click.echo("\r\x1b[K", err=True, nl=False)
            if as_json:
                echo_json(_as_json(result))
            else:
                echo_lines(map(printable, _for_people(result)), err=not result.report)
        if progress and hands % 100 == 0:
            click.echo(f"\r{hands:,} checked", err=True, nl=False)
    if progress:
        click.echo("\r\x1b[K", err=True, nl=False)
    if hands > 1 or (quiet and not failed):
        verdict = f"{failed:,} with problems" if failed else "all clean"
        click.echo(f"{hands:,} checked, {verdict}", err=as_json)
    if failed:
        raise click.exceptions.Exit(1)


def _results(files: Iterable[str]) -> Iterator[_Result]:
    """One unreadable log or file does not hide the others."""
    for path in files:
        try:
            for log in scan_logs(path):
                if isinstance(log, LogError):
                    yield _Result(log.file, log.line, None, None, str(log))
                else:
                    yield _Result(log.file, log.line, log.match, check_log(log))
        except TextFileError as error:
            yield _Result(display_name(path), None, None, None, str(error))


def _as_json(result: _Result) -> dict[str, object]:
    report = result.report
    unreadable = dict.fromkeys(Problem._fields) | {
        "code": "unreadable",
        "message": result.unreadable,
    }
    return {
        "file": result.file,
        "line": result.line,
        "match": result.match,
        "ok": result.ok,
        "scores": report.scores if report else [0, 0, 0, 0],
        "total": report.total if report else None,
        "foul": report.foul._asdict() if report and report.foul else None,
        "problems": [each._asdict() for each in report.problems] if report else [unreadable],
    }


def _for_people(result: _Result) -> list[str]:
    report = result.report
    if report is None:
        return [f"Error: {result.unreadable}"]
    name = f"{result.file}:{result.line}" + (f" ({result.match})" if result.match else "")
    if not report.ok:
        return [f"{name}: FAILED", *(f"  {problem}" for problem in report.problems)]
    scores = " ".join(f"{score:+d}" for score in report.scores)
    if report.foul:
        ending = f"foul: {report.foul.reason}; {scores}"
    elif report.total is None:
        ending = "drawn"
    else:
        ending = f"player {report.state.turn} wins with {report.total} points; {scores}"
    return [f"{name}: ok, {ending}"]
