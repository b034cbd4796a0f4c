"""Run benchmarks and print a Markdown table."""

import pkgutil
import platform
from importlib import import_module

import click

import benchmarks

TOPICS = [
    module.name
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if module.name not in ("__main__", "harness", "winning_hands")
]


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
@click.option("--quick", is_flag=True, help="Small samples: shows only that the benchmarks run.")
def main(topics: tuple[str, ...], quick: bool) -> None:
    """Measure the named topics, or all but the long ones."""
    click.echo(f"Python {platform.python_version()} on {platform.machine()}\n")
    click.echo("| Work | Ours | Peer | Ratio, median (range) |\n|---|---|---|---|")
    for topic in topics or TOPICS:
        module = import_module(f"benchmarks.{topic}")
        if topics or not getattr(module, "LONG", False):
            for row in module.run(quick):
                click.echo(f"| {' | '.join(row)} |")


main()
