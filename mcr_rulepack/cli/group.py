"""The group of `mcr`'s commands. It gives each `--lang`, and translates their help and errors."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Final

import click

from mahjong_textio.columns import cells, columns
from mahjong_textio.command import LazyGroup
from mcr_rulepack.cli.language import choose_language, in_chinese, say

_LANG: Final = click.Option(
    ["--lang"],
    type=click.Choice(["en", "zh"], case_sensitive=False),
    default="en",
    show_default=True,
    expose_value=False,
    help="English or Chinese.",
)
_HELP_CELLS: Final = 76


def _wrapped(text: str, width: int) -> list[str]:
    """A line may end after any Chinese character, but not within a word or before punctuation."""
    lines = [""]
    for piece in re.findall(r"(?:[!-~]+|\S)[，。；：、）\]]*\s*", text):
        if lines[-1] and cells(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


class _ChineseHelp(click.HelpFormatter):
    """click breaks lines at spaces, which Chinese lacks, and takes each character for one cell."""

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        self.write(say(f"Usage: {prog} {args}") + "\n")

    def write_heading(self, heading: str) -> None:
        self.write(say(f"{heading}:") + "\n")

    def write_text(self, text: str) -> None:
        for number, paragraph in enumerate(text.split("\n\n")):
            if paragraph.startswith("\b"):  # click's mark for lines that stay as they are
                title, *examples = paragraph.splitlines()[1:]
                lines = [say(title), *examples]
            else:
                lines = _wrapped(say(" ".join(paragraph.split())), _HELP_CELLS)
            self.write("\n" * bool(number) + "".join(f"  {line}\n" for line in lines))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        table = [
            ("" if number else term, line)
            for term, meaning in rows
            for number, line in enumerate(_wrapped(say(meaning), _HELP_CELLS - col_max))
        ]
        self.write("".join(f"{line}\n" for line in columns(table, "<<", 2)))


class _Context(click.Context):
    def make_formatter(self) -> click.HelpFormatter:
        # So wide that click shortens no command's summary before it is translated.
        return _ChineseHelp(width=1000) if in_chinese() else super().make_formatter()


class BilingualGroup(LazyGroup):
    context_class = _Context

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [_LANG, *super().get_params(ctx)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        if command is not None and _LANG not in command.params:
            command.params.insert(-1, _LANG)  # before --version
            command.context_class = _Context
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        choose_language(ctx, _language_among(args))
        with _translated_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _translated_errors():
            return super().invoke(ctx)


def _language_among(args: list[str]) -> str | None:
    """Read ahead of the other arguments, as help or an error may end their parsing early."""
    reader = click.Command(None, params=[click.Option(["--lang"])], add_help_option=False)
    read = reader.make_context(None, [*args], ignore_unknown_options=True, resilient_parsing=True)
    return str(read.params["lang"]).lower()


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except click.ClickException as error:
        if not in_chinese():
            raise
        english = io.StringIO()
        error.show(english)
        click.echo("\n".join(map(say, english.getvalue().splitlines())), err=True)
        raise click.exceptions.Exit(error.exit_code) from error
