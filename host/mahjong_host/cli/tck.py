"""`rulepack tck`: check a pack against the contract."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import click

from mahjong_tck import CLAUSES, Target, check
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json


def _list_clauses(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        for clause in CLAUSES:
            click.echo(f"{clause.id}\n    {clause.text}")
        context.exit()


@click.command()
@click.argument("pack")
@click.option(
    "--clause",
    "clauses",
    metavar="ID",
    multiple=True,
    help="Check only this clause, or a group such as leaks. May be repeated.",
)
@click.option("--case", metavar="NAME", help="Run only this case, as a failure names it.")
@click.option("--quick", is_flag=True, help="Play and probe less, while you edit.")
@click.option("--deep", is_flag=True, help="Play and probe much more, before a release.")
@click.option("--seed", type=int, default=0, metavar="N", help="Play other matches.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=20,
    show_default=True,
    metavar="SECONDS",
    help="How long one call may take before it counts as hung.",
)
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="FILE",
    help="Also write the report as JUnit XML.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--list",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_list_clauses,
    help="List the clauses and exit.",
)
def tck(
    pack: str,
    clauses: tuple[str, ...],
    case: str | None,
    quick: bool,
    deep: bool,
    seed: int,
    timeout: float,
    junit: Path | None,
    as_json: bool,
) -> None:
    """Check a pack against every clause of the contract.

    The exit status is 1 if a clause fails or was never exercised. The pack's code is run, in
    other processes but in no sandbox.

    \b
    Examples:
      rulepack tck mcr
      rulepack tck mcr --deep --junit report.xml
      rulepack tck mcr --clause leaks --json
    """
    if quick and deep:
        raise click.UsageError("choose one of --quick and --deep")
    effort: Literal["quick", "standard", "deep"]
    effort = "quick" if quick else "deep" if deep else "standard"
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
    with _progress() as progress:
        report = check(
            Target("mahjong_host.packs:find_plugin", (pack,)),
            clauses=clauses,
            effort=effort,
            seed=seed,
            case=case,
            timeout=timeout,
            progress=progress,
        )
    if as_json:
        echo_json(report.to_json())
    else:
        click.echo(report.to_text())
    if junit:
        junit.write_text(report.to_junit(), encoding="ascii")
    sys.exit(0 if report.passed else 1)


@contextmanager
def _progress() -> Iterator[Callable[[int, int, str], None]]:
    """A bar on a terminal, and a line for each case in a log."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda done, total, case: click.echo(
            f"[{done + 1}/{total}] {printable(case)}", err=True
        )
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("loading", total=None)
        yield lambda done, total, case: bar.update(
            task, completed=done, total=total, description=printable(case)
        )
