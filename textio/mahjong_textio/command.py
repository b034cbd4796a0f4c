"""What the commands share: subcommands that load on demand, and errors as one line."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from mahjong_textio.quoting import printable, quote

SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if not wanted:
        return
    from importlib.metadata import distribution  # slow to import, and rarely needed

    installed = distribution("mcr-rulepack")
    compiled = "Root-Is-Purelib: false" in (installed.read_text("WHEEL") or "")
    click.echo(f"mcr-rulepack {installed.version} ({'compiled' if compiled else 'pure Python'})")
    context.exit()


version_option: Callable[[Any], Any] = click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        b"\n".decode(name or "utf-8", "replace")
    except (LookupError, ValueError):
        raise click.BadParameter(f"{quote(name)} is not an encoding; try gbk or utf-8") from None
    return name or None


encoding_option: Callable[[Any], Any] = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The input's encoding, such as gbk or big5. By default it is detected.",
)


@contextmanager
def one_line_errors(*refusals: type[Exception]) -> Iterator[None]:
    """Turn refused input and failed file access into one line on stderr and exit status 1."""
    try:
        yield
    except BrokenPipeError:
        raise  # click leaves quietly when the reader has gone
    except refusals as error:
        raise click.ClickException(printable(str(error))) from error
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(printable(f"{where}{error.strerror or error}")) from error


class LazyGroup(click.Group):
    """A group that imports a subcommand, given as ``module:name``, only to run it."""

    def __init__(
        self,
        name: str,
        summary: str,
        subcommands: Mapping[str, str],
        refusals: tuple[type[Exception], ...],
    ) -> None:
        super().__init__(name, help=summary, context_settings=SETTINGS)
        self._subcommands = subcommands
        self._refusals = refusals
        version_option(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._subcommands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._subcommands:
            return None
        module, _, name = self._subcommands[cmd_name].partition(":")
        command: click.Command = getattr(import_module(module), name)
        _offer_version(command)
        return command

    def invoke(self, ctx: click.Context) -> object:
        if os.environ.get("NO_COLOR"):
            ctx.color = False
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a terminal may lack Chinese
        try:
            with one_line_errors(*self._refusals):
                return super().invoke(ctx)
        except click.ClickException as error:
            # In place, since its class decides the exit status and the hints that are shown.
            error.message = without_passwords(error.message)  # type: ignore[misc]
            raise


def without_passwords(message: str) -> str:
    """A database's URL that is given in the wrong place is quoted like any other argument."""
    message = re.sub(r"(postgres\S*?:/+[^:/@\s]*):\S*@", r"\1@", message)
    return re.sub(r"(?<=[?&]password=)[^&\s]+", "...", message)


def _offer_version(command: click.Command) -> None:
    if not any("--version" in parameter.opts for parameter in command.params):
        version_option(command)
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            _offer_version(subcommand)
