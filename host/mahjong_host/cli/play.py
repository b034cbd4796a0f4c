"""`rulepack play`."""

import re
import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path

import click

from mahjong_host.cli.scoresheet import Scoresheet, results_json
from mahjong_host.cli.seating import Wishes, sit_down
from mahjong_host.cli.sitting.session import Session
from mahjong_host.cli.storage import db_option, key_option, open_journal
from mahjong_host.packs import load_pack
from mahjong_host.storage.journal import is_url
from mahjong_host.tables.table import Table
from mahjong_textio.terminal import echo_json


def _names(_: click.Context, __: click.Parameter, text: str | None) -> tuple[str, ...]:
    return tuple(name.strip() for name in re.split("[,，]", text)) if text is not None else ()


@click.command()
@click.argument("pack")
@click.option("--seed", type=int, help="For a repeatable match. Anyone could guess it.")
@click.option("--bots", metavar="A,B,C,D", callback=_names, help="One name fills all seats.")
@click.option("--human", type=int, metavar="SEAT", help="Play this seat yourself: 0 deals first.")
@click.option("--glyphs", is_flag=True, help="With --human, show tiles as Unicode pictures.")
@click.option("--players", metavar="A,B,C,D", callback=_names, help="The players' names.")
@click.option("--profile", help="Which of the pack's rule sets.  [default: its first]")
@click.option("--option", "options", multiple=True, metavar="K=V", help="Set a match option.")
@click.option(
    "--minutes",
    type=click.FloatRange(0, min_open=True),
    help="End the match after this long, as soon as the rules allow.",
)
@db_option
@click.option("--match", metavar="ID", help="The match in --db to begin or resume.")
@key_option
@click.option("--json", "as_json", is_flag=True, help="Print only the result, as JSON.")
def play(
    pack: str,
    seed: int | None,
    bots: tuple[str, ...],
    human: int | None,
    glyphs: bool,
    players: tuple[str, ...],
    profile: str | None,
    options: tuple[str, ...],
    minutes: float | None,
    db: str | None,
    match: str | None,
    keys: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Play a match. With --db, the same command again resumes it, or prints its result.

    A stored match goes on with the version of the pack that played it, unless PACK names another,
    as in mcr==1.1.0.

    \b
    Examples:
      rulepack play mcr
      rulepack play mcr --human 0
      rulepack play mcr --seed 7 --bots simple --option hands=4 --json
      rulepack play mcr --db club.db --match friday
    """
    if (db is None) != (match is None):
        raise click.UsageError("--db and --match go together.")
    if db and not is_url(db) and not Path(db).expanduser().exists():
        load_pack(pack)  # so that a mistyped name leaves no empty journal behind
    wishes = Wishes(seed, profile, options, bots, players, minutes, human)
    table = sit_down(pack, wishes, open_journal(db, keys) if db else None, match)
    if as_json and human is None:
        _play_out(table, None)
    else:
        with redirect_stdout(sys.stderr) if as_json else nullcontext():
            _show(table, human, glyphs, stored=db is not None)
    if as_json:
        outcome = results_json(table.pack, table.setup, table.results(), table.state_hash)
        echo_json({**outcome, "match": table.match, "commitment": table.commitment})


def _show(table: Table, human: int | None, glyphs: bool, *, stored: bool) -> None:
    sheet = Scoresheet(table.pack.descriptor, table.setup)
    sheet.heading()
    click.echo(f"Seed commitment {table.commitment}")
    if human is None or table.finished:
        _play_out(table, sheet)
    else:
        Session(table, human, sheet, glyphs).play()
    sheet.standings(table.results(), table.bots)
    if not table.finished:
        later = "The same command resumes it." if stored else "With --db, a match is kept."
        click.echo(f"\nYou left the match. {later}")


def _play_out(table: Table, sheet: Scoresheet | None) -> None:
    while True:
        table.play_bots()
        if sheet:
            sheet.hands(table.results())
        if table.finished:
            return
        table.expire()  # the pause after a hand, which bots do not need
