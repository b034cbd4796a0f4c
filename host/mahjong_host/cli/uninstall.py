"""`rulepack uninstall`."""

import click

from mahjong_host import release
from mahjong_host.home import pins_file
from mahjong_host.packs import split_version
from mahjong_host.release.store import read_pins
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json


@click.command()
@click.argument("pack", metavar="PACK[==VERSION]")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def uninstall(pack: str, as_json: bool) -> None:
    """Remove one version of a pack from the host's store, or all of them.

    If the current version goes, the newest that is left takes its place. Stored matches stay, but
    one that no remaining version reproduces cannot be opened until its own is installed again.

    \b
    Examples:
      rulepack uninstall mcr==1.0.0
      rulepack uninstall mcr
    """
    name, version = split_version(pack)
    removed = release.uninstall(name, version)
    pins = read_pins()
    current = pins[name].version if name in pins else None
    if as_json:
        echo_json({"id": name, "removed": removed, "current": current})
        return
    click.echo(f"Removed {name} {', '.join(removed)}")
    if current:
        click.echo(f"New matches use {name} {current}")
    elif not pins:
        click.echo(printable(f"No pack is left. To load unsigned packs, delete {pins_file()}"))
