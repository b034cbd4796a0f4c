"""`mcr arena`: compare bots and Botzone programs on duplicate walls."""

import gzip
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Final, TextIO

import click

from mahjong_textio.columns import columns
from mahjong_textio.command import encoding_option
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack.arena import Program, Results, compare
from mcr_rulepack.arena.comparing import HANDS
from mcr_rulepack.arena.entrants import Player
from mcr_rulepack.arena.programs import MAX_TIME_LIMIT, TIME_LIMIT
from mcr_rulepack.bots import BOTS, Estimator
from mcr_rulepack.cli.bot_names import ImportedBot, find_bot, names_function
from mcr_rulepack.cli.jobs import jobs_option
from mcr_rulepack.cli.language import say, say_each
from mcr_rulepack.cli.options import json_option
from mcr_rulepack.errors import McrError
from mcr_rulepack.fitting import load_tables
from mcr_rulepack.notation import quote

_SECONDS_BETWEEN_LINES: Final = 10
_INTERRUPTED: Final = 130


@click.command(epilog=f"Built-in bots: {', '.join(BOTS)}.")
@click.argument("words", metavar="[PLAYER]...", nargs=-1)
@click.option(
    "-n",
    "--hands",
    type=click.IntRange(1),
    default=HANDS,
    show_default=True,
    metavar="N",
    help="How many to play, rounded up to whole walls.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Chooses the walls.")
@click.option("--all-seatings", is_flag=True, help="Play each wall in every order of the players.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, MAX_TIME_LIMIT, min_open=True),
    default=TIME_LIMIT,
    show_default=True,
    metavar="SECONDS",
    help="For each turn of a program; twice that for its first.",
)
@click.option(
    "--restart", is_flag=True, help="End a program's input, and start it afresh, at every turn."
)
@click.option(
    "--log",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the match logs, one a line, to a new file; gzipped if it ends in .gz.",
)
@encoding_option
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option("-q", "--quiet", is_flag=True, help="Show no progress.")
@json_option
def arena(
    words: tuple[str, ...],
    hands: int,
    seed: int,
    all_seatings: bool,
    time_limit: float,
    restart: bool,
    log: Path | None,
    encoding: str | None,
    jobs: int | None,
    scheduler: str | None,
    quiet: bool,
    as_json: bool,
) -> None:
    """Compare bots and Botzone programs on duplicate walls.

    A PLAYER is a built-in bot, your own as module:function, or the command of a program that
    speaks Botzone's JSON; write text:COMMAND for simple text, and estimator:FILE for tables from
    `mcr fit`. The last of up to four fills the seats left. With none, the default bot meets three
    `efficient`. Each wall is played with the seats rotated.

    \b
    Examples:
      mcr arena estimator efficient --hands 4000
      mcr arena my_bot:choose estimator efficient simple --all-seatings
      mcr arena estimator:mine.json estimator --seed 1
      mcr arena 'python my_bot.py' text:./other_bot estimator --log hands.jsonl.gz
      mcr arena estimator --scheduler tcp://127.0.0.1:8786 --json
    """
    if len(words) > 4:
        raise click.UsageError(f"A table has four players, not {len(words)}. Quote each command.")
    if jobs and scheduler is not None:
        raise click.UsageError("Give --jobs or --scheduler, not both.")
    players = [
        _player(word, time_limit, restart, encoding, here=scheduler is None)
        for word in words or (next(iter(BOTS)), "efficient")
    ]
    latest: list[Results] = []
    try:
        with _log_writer(log) as write, _progress(hands, quiet) as show:

            def progress(results: Results) -> None:
                latest[:] = [results]
                show(results)

            compare(
                players,
                hands,
                seed=seed,
                all_seatings=all_seatings,
                jobs=jobs,
                scheduler=scheduler,
                log=write,
                progress=progress,
            )
    except KeyboardInterrupt:
        click.echo(say("Interrupted."), err=True)
        raise click.exceptions.Exit(_INTERRUPTED) from None
    finally:
        for results in latest:  # what was played is worth showing, however the run ended
            if as_json:
                echo_json(results.to_json())
            else:
                echo_lines(_for_people(results))


def _player(
    word: str, time_limit: float, restart: bool, encoding: str | None, *, here: bool
) -> Player:
    if word.lower() in BOTS:
        return word.lower()
    if word.startswith("estimator:"):
        return word, Estimator(load_tables(word.removeprefix("estimator:"), encoding=encoding))
    text = word.startswith("text:")
    if not text and names_function(word):
        find_bot(word)  # a wrong name is refused before any play
        return word, ImportedBot(word)
    program = Program(word.removeprefix("text:"), text=text, time_limit=time_limit, restart=restart)
    first = program.arguments[0]
    if here and not shutil.which(first):
        hint = f"the bots are {', '.join(BOTS)}, and your own is module:function"
        if Path(first).is_file():
            hint = "name its interpreter, or make it executable and give its path"
        cause = f"{quote(first)} is neither a built-in bot nor a command that can be run"
        raise McrError("unknown_bot", f"{cause}; {hint}")
    return word, program


@contextmanager
def _log_writer(path: Path | None) -> Iterator[Callable[[str], object] | None]:
    if path is None:
        yield None
        return
    file: TextIO
    if path.suffix == ".gz":
        file = gzip.open(path, "xt", compresslevel=6, encoding="utf-8")  # noqa: SIM115
    else:
        file = path.open("x", encoding="utf-8")
    written = 0

    def write(line: str) -> None:
        nonlocal written
        written += file.write(line)

    try:
        with file:
            yield write
    finally:
        if not written:
            path.unlink()  # or it would stand in the way of the next try


@contextmanager
def _progress(hands: int, quiet: bool) -> Iterator[Callable[[Results], None]]:
    """A bar on a terminal; elsewhere, a line now and then."""
    due = monotonic() + _SECONDS_BETWEEN_LINES

    def line(results: Results) -> None:
        nonlocal due
        if not quiet and monotonic() >= due:
            due = monotonic() + _SECONDS_BETWEEN_LINES
            click.echo(say(f"{results.hands:,} of {hands:,} hands; {_lead(results)}"), err=True)

    if quiet or not sys.stderr.isatty():
        yield line
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # its thread would not be safe to fork
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task(say("waiting for the first wall"), total=hands)
        yield lambda results: bar.update(
            task, completed=results.hands, description=_lead(results), refresh=True
        )


def _lead(results: Results) -> str:
    first = results.standings[0]
    return f"{printable(first.name)} {first.points:+.2f} {_margin(first.margin)}".strip()


def _margin(margin: float | None) -> str:
    return "" if margin is None else f"± {margin:.2f}"


def _for_people(results: Results) -> list[str]:
    rows: list[tuple[str, ...]] = [
        say_each(
            *("Player", "Seats", "Points", "95%", "Ranking", "Wins", "Deal-ins", "Draws"),
            *("Discards", "Fouls", "Mean ms", "p99 ms"),
        )
    ]
    notes = []
    entrants = zip(results.standings, results.ranking_points, results.timings, strict=True)
    for standing, ranking, timing in entrants:
        name, discards = printable(standing.name), standing.discards_to_win
        rates = standing.win_rate, standing.deal_in_rate, standing.draw_rate
        rows.append(
            (
                *(name, str(standing.seats), f"{standing.points:+.2f}", _margin(standing.margin)),
                f"{ranking:.2f}",
                *(f"{rate:.1%}" for rate in rates),
                "-" if discards is None else f"{discards:.1f}",
                *(str(standing.fouls), f"{timing.mean_ms:.2f}", f"{timing.p99_ms:.2f}"),
            )
        )
        if standing.first_foul:
            notes.append(say(f"First foul of {name}: {printable(standing.first_foul)}"))
    summary = f"Hands: {results.hands:,}. Walls: {results.walls:,}, of seed {results.seed}."
    if results.discards_to_win is not None:
        summary += f" Winners had made {results.discards_to_win:.1f} discards."
    return [*columns(rows, "<" + ">" * 11), "", say(summary), *notes]
