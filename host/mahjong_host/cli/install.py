"""`rulepack install`."""

from dataclasses import asdict
from pathlib import Path

import click

from mahjong_host.home import home
from mahjong_host.packs import split_version
from mahjong_host.release import Upgrade
from mahjong_host.release.operating import install_reporting
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json

root_option = click.option(
    "--root",
    required=True,
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="The publisher's root.json, obtained by a route that you trust.",
)


@click.command()
@click.argument("source")
@click.argument("pack", metavar="PACK[==VERSION]")
@root_option
@click.option("--replace", is_flag=True, help="Replace another publisher's pack of this name.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def install(source: str, pack: str, root: Path, replace: bool, as_json: bool) -> None:
    """Install a pack from a signed release, and pin its root.

    SOURCE is a folder or an HTTPS URL. The wheel goes into the host's own store (RULEPACK_HOME, or
    your data folder); pip does not run. From then on this host loads verified packs only. Run the
    same command again to update: it says whether live matches carry over, and earlier versions
    stay in the store for the matches that they played.

    \b
    Examples:
      rulepack install https://example.org/packs mcr --root root.json
      rulepack install site mcr==1.0.0 --root root.json
    """
    name, version = split_version(pack)
    installed = install_reporting(source, name, root, version, replace)
    if as_json:
        echo_json(asdict(installed) | {"home": str(home())})
        return
    click.echo(f"Installed {installed.release}")
    for other in installed.sharing:
        click.echo(f"Installed {other}, which shares its wheel")
    for upgrade in installed.upgrades:
        echo_upgrade(upgrade)
        if not upgrade.carries_over:
            click.echo(printable(f"  Finish them on {upgrade.pack}=={upgrade.previous}"))
    click.echo(printable(f"This host now loads only the verified packs in {home()}"))


def echo_upgrade(upgrade: Upgrade) -> None:
    click.secho(printable(str(upgrade)), fg=None if upgrade.carries_over else "yellow")
