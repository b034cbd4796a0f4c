"""The option of the commands that use every core."""

from typing import Final

import click

MAX_JOBS: Final = 1024

jobs_option: Final = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="How many processes to use.  [default: one for each core]",
)
