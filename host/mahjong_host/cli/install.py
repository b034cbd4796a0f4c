"""`rulepack install`."""

from pathlib import Path

import click

from mahjong_host import release
from mahjong_host.home import home
from mahjong_textio.terminal import echo_json, printable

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
    same command again to update.

    \b
    Examples:
      rulepack install https://example.org/packs mcr --root root.json
      rulepack install site mcr==1.0.0 --root root.json
    """
    name, _, version = (part.strip() for part in pack.partition("=="))
    installed = release.install(source, name, root=root, version=version or None, replace=replace)
    if as_json:
        echo_json({"release": installed, "home": str(home())})
    else:
        click.echo(f"Installed {installed}")
        click.echo(printable(f"This host now loads only the verified packs in {home()}"))
