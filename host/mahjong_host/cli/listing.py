"""`rulepack list`."""

import click

from mahjong_host import packs
from mahjong_textio.columns import columns
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each pack.")
def list_packs(as_json: bool) -> None:
    """Show the installed packs, or why one cannot load. No pack's code runs.

    \b
    Examples:
      rulepack list
      rulepack list --json
    """
    listed = packs.list_packs()
    if not listed:
        click.echo("No packs are installed.", err=True)
    elif as_json:
        for pack in listed:
            echo_json(_facts(pack))
    else:
        _show(listed)


def _facts(pack: packs.ListedPack) -> dict[str, object]:
    descriptor = pack.plugin.descriptor
    return {
        "id": pack.plugin.name,
        "name": descriptor and descriptor.name,
        "version": descriptor and descriptor.version,
        "contract": descriptor and descriptor.contract,
        "profiles": [profile.id for profile in descriptor.profiles] if descriptor else [],
        "bots": descriptor.bots if descriptor else [],
        "distribution": pack.plugin.distribution or None,
        "trust": pack.trust,
        "release": pack.release,
        "kept": pack.kept,
        "unenforced": _unenforced(pack),
        "problem": pack.plugin.problem,
    }


def _unenforced(pack: packs.ListedPack) -> dict[str, tuple[str, ...]]:
    profiles = pack.plugin.descriptor.profiles if pack.plugin.descriptor else ()
    return {profile.id: profile.unenforced for profile in profiles if profile.unenforced}


def _cells(pack: packs.ListedPack) -> list[str]:
    if not (descriptor := pack.plugin.descriptor):
        return [pack.plugin.name, "-", "-", "-", pack.trust, ""]
    profiles = ", ".join(profile.id for profile in descriptor.profiles)
    about = [descriptor.version, descriptor.contract, profiles, pack.trust, descriptor.name]
    return [pack.plugin.name, *about]


def _show(listed: tuple[packs.ListedPack, ...]) -> None:
    heading = ["Pack", "Version", "Contract", "Profiles", "Trust", "Name"]
    rows = [heading, *([printable(cell) for cell in _cells(pack)] for pack in listed)]
    lines = columns(rows, "<" * len(heading))
    click.secho(lines[0], bold=True)
    for line, pack in zip(lines[1:], listed, strict=True):
        click.echo(line)
        if pack.kept:
            click.echo(printable(f"  also installed: {', '.join(pack.kept)}"))
        for profile, keywords in _unenforced(pack).items():
            click.echo(printable(f"  not enforced in {profile}'s options: {', '.join(keywords)}"))
        if pack.plugin.problem:
            click.secho(f"  cannot load: {printable(pack.plugin.problem)}", fg="red")
