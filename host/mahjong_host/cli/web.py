"""`rulepack web`."""

import dataclasses
import ipaddress
import math
import socket
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Final

import click

from mahjong_host.cli.storage import db_option, key_option, open_journal
from mahjong_host.home import home
from mahjong_host.live import Limits, LiveTables
from mahjong_host.live.tables import DEFAULT_PACE, MAX_PACE
from mahjong_host.packs import load_pack
from mahjong_textio.extras import how_to_install
from mahjong_textio.quoting import printable, quote
from mahjong_textio.terminal import echo_json

_EXTRA: Final = ("starlette", "uvicorn", "websockets")
_LIMITS: Final = {field.name: type(field.default) for field in dataclasses.fields(Limits)}


def _read_limits(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Limits:
    values: dict[str, Any] = {}
    for text in texts:
        name, _, value = text.partition("=")
        if name not in _LIMITS:
            raise click.BadParameter(f"{quote(name)} is none of: {', '.join(_LIMITS)}")
        kind = click.IntRange(1) if _LIMITS[name] is int else click.FloatRange(0.001, 1e6)
        values[name] = kind(value, option, context)
        if math.isnan(values[name]):
            raise click.BadParameter(f"{quote(value)} is not a number")
    return Limits(**values)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="A name by which players reach it, besides localhost and its addresses.",
)
@db_option
@key_option
@click.option(
    "--pack",
    "packs",
    multiple=True,
    metavar="PACK[==VERSION]",
    help="Offer only the packs so named.  [default: the current version of each]",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, MAX_PACE),
    default=DEFAULT_PACE,
    show_default=True,
    metavar="SECONDS",
    help="How long bots take over a decision.",
)
@click.option(
    "--workers",
    type=click.IntRange(0, 60),
    metavar="N",
    help="Processes in which bots think.  [default: one fewer than the cores, 1 to 4]",
)
@click.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_limits,
    help=f"Change one of: {', '.join(_LIMITS)}.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the link as JSON.")
def web(
    host: str,
    port: int,
    names: tuple[str, ...],
    db: Path | None,
    keys: tuple[Path, ...],
    packs: tuple[str, ...],
    pace: float,
    workers: int | None,
    limits: Limits,
    as_json: bool,
) -> None:
    """Play in a browser, against bots or with friends.

    It prints the lobby's link, and serves until Ctrl-C. Matches outlive a restart: without --db
    they are kept in your data folder. docs/deploying.md has the steps for a public server.

    \b
    Examples:
      rulepack web
      rulepack web --host 0.0.0.0 --db club.db
      rulepack web --allow-host mahjong.example.org --db postgresql://db.example.org/mahjong
    """
    if missing := [name for name in _EXTRA if not find_spec(name)]:
        raise click.ClickException(how_to_install(missing[0], "web"))
    from mahjong_host.web.serving import listen, serve

    for name in packs:  # now, while a refusal can still be one line
        load_pack(name)
    try:
        listener = click.get_current_context().with_resource(listen(host, port))
    except (OSError, UnicodeError) as error:
        cause = f"cannot listen on {host} port {port}: {error}; see --host and --port"
        raise click.ClickException(printable(cause)) from error
    if db is None:
        home().mkdir(parents=True, exist_ok=True)
    journal = open_journal(db or home() / "web.db", keys)
    tables = LiveTables(journal, packs or None, pace=pace, workers=workers, limits=limits)
    serve(tables, listener, (host, *names), lambda: _announce(listener, as_json))


def _announce(listener: socket.socket, as_json: bool) -> None:
    bound, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(bound)
    name = "localhost" if address.is_unspecified else f"[{bound}]" if ":" in bound else bound
    url = f"http://{name}:{port}/"
    if as_json:
        echo_json({"url": url})
        return
    click.echo(url)
    if address.is_loopback:
        reach = "Only this computer can reach it; for friends on your network add --host 0.0.0.0."
    elif address.is_unspecified:
        reach = "To send friends links, open it by this computer's address in place of localhost."
    else:
        reach = "Whoever can reach that address can make tables."
    click.echo(f"Open that link to play, and press Ctrl-C here to stop. {reach}", err=True)
