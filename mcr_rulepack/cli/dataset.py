"""`mcr dataset`: the decisions of records as arrays to train on."""

import sys
from pathlib import Path
from time import monotonic
from typing import Final

import click

from mahjong_textio.command import encoding_option, one_line_errors
from mahjong_textio.files import TextFileError
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json, echo_lines
from mcr_rulepack.cli.jobs import jobs_option
from mcr_rulepack.cli.language import say
from mcr_rulepack.cli.options import json_option

_SECONDS_BETWEEN_LINES: Final = 10
_SECONDS_ON_TERMINAL: Final = 0.25
_CLEAR_LINE: Final = "\r\x1b[K"


class _Progress:
    """One line that is rewritten on a terminal; elsewhere, a line now and then."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._pause = _SECONDS_ON_TERMINAL if self._terminal else _SECONDS_BETWEEN_LINES
        self._due = monotonic() + self._pause

    def __call__(self, hands: int, samples: int) -> None:
        if monotonic() >= self._due:
            self._due = monotonic() + self._pause
            self.clear()
            click.echo(
                say(f"{hands:,} hands, {samples:,} samples"), nl=not self._terminal, err=True
            )

    def clear(self) -> None:
        if self._terminal:
            click.echo(_CLEAR_LINE, nl=False, err=True)


@click.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
@click.option(
    "-o",
    "--out",
    required=True,
    metavar="FILE.npz",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this file or, if one shard is too small, FILE-00000.npz and on.",
)
@click.option(
    "--planes",
    type=click.Choice(["basic", "full"], case_sensitive=False),
    default="full",
    show_default=True,
    help="The starter kit's six planes, or all that the seat knows.",
)
@click.option(
    "--player",
    "players",
    metavar="NAME",
    multiple=True,
    help="Take only this player's decisions. May be repeated.",
)
@click.option(
    "--shard-size",
    type=click.IntRange(1),
    default=50_000,
    show_default=True,
    metavar="N",
    help="The most samples in one file, and so in memory.",
)
@encoding_option
@jobs_option
@click.option("-q", "--quiet", is_flag=True, help="Show no progress.")
@json_option
def dataset(
    logs: tuple[str, ...],
    out: Path,
    planes: str,
    players: tuple[str, ...],
    shard_size: int,
    encoding: str | None,
    jobs: int | None,
    quiet: bool,
    as_json: bool,
) -> None:
    """Turn records into arrays to train on.

    Each LOG (- for stdin) is a file that `mcr check` reads. Each decision gives a sample: obs, mask
    and act, with its hand, seat and final score. A hand that fails the check is skipped. Needs the
    extra `learn`.

    \b
    Examples:
      mcr dataset hands.jsonl.gz --out data.npz
      mcr dataset data.txt --out kit.npz --planes basic
      mcr dataset ladder.jsonl.gz --out best.npz --player Alice
    """
    with one_line_errors(ModuleNotFoundError):  # which names the extra
        from mcr_rulepack.learning import write_dataset
    for log in logs:  # a mistyped name is refused now, not after an hour's work
        if log != "-":
            Path(log).stat()
    progress, unread = _Progress(), []

    def skip(error: Exception) -> None:
        progress.clear()
        click.echo(printable(say(f"Skipped {error}")), err=True)
        if isinstance(error, TextFileError):
            unread.append(error)

    try:
        written = write_dataset(
            logs,
            out,
            planes,
            players=players,
            shard_size=shard_size,
            encoding=encoding,
            jobs=jobs,
            on_error=skip,
            progress=None if quiet else progress,
        )
    finally:
        progress.clear()
    files = list(map(str, written.files))
    if as_json:
        counts = {"hands": written.hands, "samples": written.samples, "skipped": written.skipped}
        echo_json({"files": files, "planes": planes, **counts})
    else:
        where = files[0] if len(files) == 1 else f"{files[0]} ... {files[-1]}"
        lines = [f"Wrote {where}: {written.samples:,} samples of {written.hands:,} hands."]
        lines += [f"Skipped: {written.skipped:,}."] * bool(written.skipped)
        echo_lines(printable(say(line)) for line in lines)
    if unread:
        raise click.exceptions.Exit(1)
