"""The `mjai-bot` command, and its two tools for making tables."""

import gzip
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import click

from mahjong_core.method import FittedTableError
from mahjong_textio.command import SETTINGS, encoding_option, one_line_errors, version_option
from mahjong_textio.drafts import replacing
from mahjong_textio.extras import how_to_install
from mahjong_textio.files import TextFileError
from mahjong_textio.json_files import write_json
from mahjong_textio.terminal import echo_json
from mjai_bot.bot import DEFAULT_NAME, PLAYERS, Bot
from mjai_bot.errors import MjaiError
from mjai_bot.table_files import load_tables
from mjai_bot.transports import CHUNK, Address, serve_stdio, serve_tcp

T = TypeVar("T")

_REFUSALS = (MjaiError, FittedTableError, TextFileError)
_EXTRAS = {"sklearn": "fit", "riichienv": "peers"}

_tables_option = click.option(
    "--tables", metavar="FILE", help="Tables from `mjai-bot fit`, in place of the built-in ones."
)
_json_option = click.option("--json", "as_json", is_flag=True, help="Report as one line of JSON.")


class _WithTools(click.Command):
    """A command that plays, unless its first word names a tool."""

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        for tool in (fit, self_play):
            if args[:1] == [tool.name]:
                return tool.make_context(f"{info_name} {tool.name}", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)

    def invoke(self, ctx: click.Context) -> object:
        with one_line_errors(*_REFUSALS):
            return super().invoke(ctx) if ctx.command is self else ctx.command.invoke(ctx)


@click.command("mjai-bot", cls=_WithTools, context_settings=SETTINGS)
@click.argument("target", metavar="[URL | SEAT]", required=False)
@click.option("--name", default=DEFAULT_NAME, show_default=True, help="The name to join by.")
@click.option(
    "--id",
    "seat",
    type=click.IntRange(0, 3),
    default=0,
    show_default=True,
    metavar="SEAT",
    help="Our seat, when start_game has no id.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Seeds the trials.")
@click.option("--player", type=click.Choice(PLAYERS), default=PLAYERS[0], show_default=True)
@_tables_option
@encoding_option
@click.option("-q", "--quiet", is_flag=True, help="Keep the board and estimates off stderr.")
@version_option
def main(
    target: str | None,
    name: str,
    seat: int,
    seed: int,
    player: str,
    tables: str | None,
    encoding: str | None,
    quiet: bool,
) -> None:
    """Play Riichi mahjong over the Mjai protocol, by Manue's method.

    With a URL, join that server's room. Without one, read events from standard input and write a
    line for each decision. A line that holds an array of events always gets one reply.

    \b
    Examples:
      mjai-bot mjsonp://localhost:11600/default
      mjai-bot --id 2 < game.mjson.gz      what we would do in seat 2
      mjai-bot 1                           seat 1, as mjai.app starts a bot

    \b
    Tools, each with its own --help:
      mjai-bot self-play                   play games between bots and log them
      mjai-bot fit                         fit tables to logs
    """
    address = None
    if target in ("0", "1", "2", "3"):
        seat = int(target)
    elif target is not None:
        try:
            address = Address.parse(target)
        except ValueError as error:
            why = "a seat is 0 to 3" if target.isdigit() else error
            raise click.UsageError(f"{target!r} is neither a URL nor a seat: {why}") from error
    bot = Bot(
        seat,
        seed=seed,
        name=name,
        room=address.room if address else "default",
        player=player,
        tables=None if tables is None else load_tables(tables, encoding=encoding),
        on_trace=None if quiet else lambda text: click.echo(text, err=True),
    )
    if address:
        serve_tcp(bot, address)
    elif sys.stdin is None:
        raise MjaiError("standard input is closed")
    else:
        source: Any = sys.stdin.buffer
        serve_stdio(bot, iter(lambda: source.read1(CHUNK), b""), click.echo, encoding)


@click.command("fit", context_settings=SETTINGS)
@click.argument("logs", nargs=-1, required=True)
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@encoding_option
@_json_option
@version_option
def fit(logs: tuple[str, ...], out: Path, encoding: str | None, as_json: bool) -> None:
    """Fit the danger, readiness, round and rank tables to mjson logs that show every hand.

    A log may be gzipped and hold many games; - is standard input. The report shows how the trees
    do on every fifth game, which they do not learn from.

    \b
    Example:
      mjai-bot fit logs/*.mjson.gz --out tables.json
      mjai-bot --tables tables.json mjsonp://localhost:11600/default
    """
    _need("sklearn")
    from mjai_bot.logs import add_log
    from riichi_rulepack.fitting.samples import Samples
    from riichi_rulepack.fitting.tables import fit_tables

    if out.exists() and any(Path(log).exists() and out.samefile(log) for log in logs):
        raise MjaiError(f"{out} is one of the logs; give --out another name")
    with replacing(out) as draft:
        samples = Samples()
        with _progress(logs, "Reading") as each:
            for log in each:
                add_log(samples, log, encoding)
        tables, reports = fit_tables(samples)
        write_json(draft, tables.to_json())
    if as_json:
        echo_json({**samples.counts, **{name: each.to_json() for name, each in reports.items()}})
        return
    click.echo(", ".join(f"{name}: {count:,}" for name, count in samples.counts.items()))
    for name, report in reports.items():
        lines = report.lines() if report.samples else ["nothing; that takes five games"]
        click.echo(f"\n{name}, held out: " + "\n".join(lines))


@click.command("self-play", context_settings=SETTINGS)
@click.option("--games", type=click.IntRange(1), default=10, show_default=True)
@click.option(
    "--seed",
    type=click.IntRange(0, 10**12),
    default=0,
    show_default=True,
    help="The first game's seed; the others count on from it.",
)
@click.option(
    "--players",
    default="estimator",
    show_default=True,
    metavar="A,B,C,D",
    help=f"One for all seats, or four that move round a seat each game: {', '.join(PLAYERS)}.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the games as one mjson log, gzipped if the name ends in .gz.",
)
@click.option(
    "--check",
    is_flag=True,
    help="Play in RiichiEnv instead, and compare our legal actions with its own.",
)
@_tables_option
@encoding_option
@_json_option
@version_option
def self_play(
    games: int,
    seed: int,
    players: str,
    out: Path | None,
    check: bool,
    tables: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Play half games between bots, and report each player's mean rank with its standard error.

    \b
    Examples:
      mjai-bot self-play --games 100 --out games.mjson.gz
      mjai-bot self-play --players estimator,plain,plain,plain --check
    """
    names = [name.strip() for name in players.split(",")]
    if len(names) not in (1, 4) or not set(names) <= set(PLAYERS):
        raise click.BadParameter(
            f"give one or four of {', '.join(PLAYERS)}", None, None, "--players"
        )
    if check:
        _need("riichienv")
    from mjai_bot.selfplay import Results, play_games

    names *= 4 // len(names)
    loaded = None if tables is None else load_tables(tables, encoding=encoding)
    results = [Results() for _ in names]
    with (
        _log_writer(out) as write,
        _progress(range(seed, seed + games), "Playing") as seeds,
    ):
        for log in play_games(names, seeds, results, loaded, check=check):
            write("".join(json.dumps(event, separators=(",", ":")) + "\n" for event in log))
    rows = [{"player": name, **each.summary()} for name, each in zip(names, results, strict=True)]
    if as_json:
        echo_json({"games": games, "players": rows})
        return
    click.echo("player      mean rank     score   wins  deal-ins")
    for row in rows:
        click.echo(
            "{player:10}{rank:5.2f} ± {rank_error:.2f}{score:9.0f}"
            "{win_rate:7.1%}{deal_in_rate:10.1%}".format_map(row)
        )


def _progress(items: Sequence[T], label: str) -> AbstractContextManager[Iterable[T]]:
    return click.progressbar(items, label=label, file=sys.stderr, hidden=not sys.stderr.isatty())


def _need(module: str) -> None:
    if find_spec(module) is None:
        raise MjaiError(how_to_install(module, _EXTRAS[module]))


@contextmanager
def _log_writer(path: Path | None) -> Iterator[Callable[[str], object]]:
    if path is None:
        yield lambda _: None
        return
    opener: Any = gzip.open if path.suffix == ".gz" else open
    with replacing(path) as draft, opener(draft, "wt", encoding="utf-8") as file:
        yield file.write
