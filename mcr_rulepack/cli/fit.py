"""`mcr fit`: derive the estimator's tables from self-play or from logs."""

import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import click

from mahjong_textio.command import encoding_option
from mahjong_textio.drafts import replacing
from mahjong_textio.extras import how_to_install
from mahjong_textio.json_files import write_json
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack import fitting
from mcr_rulepack.arena.spread import cores, on_cores
from mcr_rulepack.bots import BOTS, Bot, Estimator
from mcr_rulepack.botzone import LogError
from mcr_rulepack.cli.jobs import jobs_option
from mcr_rulepack.cli.language import say, say_each
from mcr_rulepack.cli.options import json_option
from mcr_rulepack.errors import McrError
from mcr_rulepack.fitting.practice import Practice
from mcr_rulepack.fitting.records import record_of_hand
from mcr_rulepack.fitting.tables import READER_HANDS, Fitter
from mcr_rulepack.records import read_hands

_SELF_PLAY_HANDS = 1000
_LOG_HANDS = 20_000


def _four_bots(context: click.Context, option: click.Parameter, text: str | None) -> list[str]:
    names = [] if text is None else [name.strip().lower() for name in text.split(",")]
    if len(names) not in (0, 1, 4) or not set(names) <= set(BOTS):
        raise click.BadParameter(f"give one or four of {', '.join(BOTS)}, with commas between.")
    return names * 4 if len(names) == 1 else names


@click.command()
@click.argument("logs", metavar="[LOG]...", nargs=-1)
@click.option(
    "-o",
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the tables to this file.",
)
@click.option(
    "--hands",
    type=click.IntRange(1),
    metavar="N",
    help=f"Hands to use.  [default: {_SELF_PLAY_HANDS} of self-play, {_LOG_HANDS} of logs]",
)
@click.option(
    "--bots", callback=_four_bots, metavar="A,B,C,D", help="Who plays.  [default: estimator]"
)
@click.option("--tables", metavar="FILE", help="The tables that `estimator` plays with.")
@click.option("--seed", type=int, metavar="N", help="Of the first wall.  [default: 0]")
@click.option(
    "--rounds",
    type=click.IntRange(1),
    metavar="N",
    help="Play that many hands this often, each time with the latest fit.  [default: 1]",
)
@click.option(
    "--only-correction",
    is_flag=True,
    help="Fit just the correction of the chance of winning, and keep the other tables.",
)
@encoding_option
@jobs_option
@json_option
def fit(
    logs: tuple[str, ...],
    out: Path,
    hands: int | None,
    bots: list[str],
    tables: str | None,
    seed: int | None,
    rounds: int | None,
    only_correction: bool,
    encoding: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Fit the estimator's tables, and report how well they hold.

    The hands come from each LOG (as `mcr check` takes; - for stdin) or, with none, from self-play.
    Every fifth hand is kept out of the fit, for the report. Needs the extra fit.

    \b
    Examples:
      mcr fit --out mine.json --hands 2000
      mcr fit --out better.json --only-correction --rounds 3
      mcr fit --out ladder.json ladder.jsonl.gz data.txt
      mcr fit --out second.json --tables mine.json --bots estimator,estimator,efficient,simple
    """
    if logs and (bots or tables is not None or seed is not None):
        raise click.UsageError("--bots, --tables and --seed are for self-play, not for logs.")
    if (rounds or only_correction) and (logs or (bots and "estimator" not in bots)):
        raise click.UsageError("--rounds and --only-correction need self-play by the estimator.")
    # Say so now, not after an hour of play.
    if find_spec("sklearn") is None:
        raise McrError("no_extra", how_to_install("scikit-learn", "fit"))
    if out.exists() and any(Path(log).exists() and out.samefile(log) for log in logs):
        raise McrError("bad_output", f"{out}: the tables would replace a log")

    playing = None if tables is None else fitting.load_tables(tables)
    fitter = Fitter(playing, only_correction=only_correction)
    with replacing(out) as draft:
        if logs:
            result = _fitted(fitter, islice(_logged(logs, encoding), hands or _LOG_HANDS), None)
        else:
            first, length = seed or 0, hands or _SELF_PLAY_HANDS
            for start in range(first, first + (rounds or 1) * length, length):
                by_name: dict[str, Bot] = {**BOTS, "estimator": Estimator(playing)}
                players = [by_name[name] for name in bots or ["estimator"] * 4]
                play = partial(fitting.practise, players)
                played = on_cores(play, range(start, start + length), min(jobs or cores(), length))
                result = _fitted(fitter, played, length)
                playing = result.tables
        write_json(draft, result.tables.to_json())
    _report(result, out, as_json)


def _fitted(
    fitter: Fitter, hands: Iterator[fitting.Record | Practice], length: int | None
) -> fitting.Fit:
    """Fit to these hands and to all that came before them."""
    quiet = not sys.stderr.isatty()
    with click.progressbar(
        hands, length, label=say("Hands"), show_pos=True, file=sys.stderr, hidden=quiet
    ) as shown:
        for hand in shown:
            fitter.add(hand)
    return fitter.fit()


def _logged(paths: tuple[str, ...], encoding: str | None) -> Iterator[fitting.Record]:
    def skip(error: LogError) -> None:
        click.echo(printable(say(f"Skipped {error}")), err=True)

    for path in paths:
        for hand in read_hands(path, skip, encoding=encoding):
            try:
                yield record_of_hand(hand)
            except LogError as error:
                skip(error)


def _report(result: fitting.Fit, out: Path, as_json: bool) -> None:
    if as_json:
        calibration = {name: each.to_json() for name, each in result.calibration.items()}
        counts = {"hands": result.hands, "held_out": result.held_out}
        echo_json({"file": str(out), **counts, "calibration": calibration})
        return
    lines = [printable(say(f"Wrote {out}, fitted to {result.hands:,} hands."))]
    if "in_wall" in result.calibration and result.hands + result.held_out < READER_HANDS:
        lines.append(say(f"The reader is unchanged: fitting it takes {READER_HANDS:,} hands."))
    lines.append(say(f"Calibration on {result.held_out:,} other hands:"))
    for name, each in result.calibration.items():
        summary, *bands = each.lines() if each.samples else ["too few hands"]
        lines += ["", f"{say(name)}: {say(summary)}", *say_each(*bands)]
    echo_lines(lines)
