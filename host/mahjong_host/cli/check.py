"""`rulepack check`."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from mahjong_host.cli.games import refuse_journal
from mahjong_host.records.checking import check_record, signed
from mahjong_host.records.reading import read_records
from mahjong_spi import RecordError
from mahjong_textio.command import encoding_option, without_passwords
from mahjong_textio.files import display_name
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json, echo_lines


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--pack", help="Read with this pack.  [default: whichever knows the format]")
@click.option("-q", "--quiet", is_flag=True, help="Show only the hands that have problems.")
@encoding_option
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each hand.")
def check(
    files: tuple[str, ...], pack: str | None, quiet: bool, encoding: str | None, as_json: bool
) -> None:
    """Play other sites' records on our engines, and compare the payments.

    Each FILE (- for stdin) may be gzipped. The exit status is 1 if a file cannot be read or a
    hand has a problem.

    \b
    Examples:
      rulepack check game.mjlog
      rulepack check --quiet session.json ladder.jsonl.gz
      rulepack check --json game.mjlog
    """
    hands = failed = 0
    refused: list[RecordError] = []
    remarks: set[str] = set()
    for row in _rows(files, pack, encoding, refused):
        hands += 1
        failed += not row["ok"]
        for remark in row["remarks"]:
            if remark not in remarks:
                remarks.add(remark)
                click.echo(printable(f"{row['file']}: note: {remark}"), err=True)
        if quiet and row["ok"]:
            continue
        if as_json:
            echo_json(row)
        else:
            echo_lines(map(printable, _for_people(row)))
    if hands:
        verdict = f"{failed:,} with problems" if failed else "all clean"
        click.echo(f"{hands:,} hand{'s' * (hands > 1)} checked, {verdict}", err=as_json)
    if failed or refused:
        raise click.exceptions.Exit(1)


def _rows(
    files: Sequence[str], named: str | None, encoding: str | None, refused: list[RecordError]
) -> Iterator[dict[str, Any]]:
    for path in files:
        try:
            refuse_journal(path)
            for game, (pack, record) in enumerate(read_records(path, named, encoding=encoding), 1):
                for number, hand in enumerate(check_record(pack, record), 1):
                    yield {
                        "pack": pack.descriptor.id,
                        "ok": hand.ok,
                        "scores": hand.scores,
                        "problems": hand.problems,
                        "file": display_name(path),
                        "game": game,
                        "match": record.name,
                        "hand": number,
                        "title": hand.title,
                        "players": record.players,
                        "summary": hand.result and hand.result.summary,
                        "remarks": record.remarks,
                    }
        except RecordError as error:  # one bad file does not hide the others
            refused.append(error)
            click.echo(printable(without_passwords(f"Error: {error}")), err=True)


def _for_people(row: dict[str, Any]) -> list[str]:
    game = f", game {row['game']}" if row["game"] > 1 else ""
    name = f"{row['file']}{game}, {row['title']}"
    if row["ok"]:
        return [f"{name}: ok, {row['summary'].rstrip('.')}; {signed(row['scores'])}"]
    return [f"{name}: FAILED", *(f"  {problem}" for problem in row["problems"])]
