"""`rulepack replay`."""

from pathlib import Path

import click

from mahjong_host.cli.storage import key_option, open_journal
from mahjong_host.cli.verdict import Verdict, audit_of
from mahjong_host.storage.journal import is_url
from mahjong_host.watch.page import replay_page
from mahjong_textio.terminal import echo_json, printable


@click.command()
@click.argument("file")
@click.option("--match", metavar="ID", help="Which match, if the file has several.")
@click.option("--pack", metavar="PACK==VERSION", help="[default: the version that played it]")
@click.option("--commitment", metavar="HEX", help="Check the one that the players were given.")
@click.option("--html", "page", type=Path, metavar="OUT", help="Also write it as a web page.")
@click.option("--seat", type=int, help="Put in the page only what this player saw.")
@key_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def replay(
    file: str,
    match: str | None,
    pack: str | None,
    commitment: str | None,
    page: Path | None,
    seat: int | None,
    keys: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Verify a stored match, by playing it again from its seed, and show it.

    FILE may be a postgresql:// URL. For another host's file, give its public key with --key.

    \b
    Examples:
      rulepack replay club.db --match friday
      rulepack replay club.db --match friday --html friday.html
      rulepack replay club.db --match friday --key host.pub.pem --json
    """
    if seat is not None and not page:
        raise click.UsageError("--seat goes with --html.")
    if page and page.exists() and not is_url(file) and page.samefile(Path(file).expanduser()):
        raise click.UsageError("--html would write over the stored matches.")
    audit = audit_of(open_journal(file, keys, create=False), match, commitment, pack)
    verdict = Verdict(audit)
    if page:
        page.write_text(replay_page(audit, seat), encoding="utf-8", newline="\n")
    if as_json:
        echo_json(verdict.json())
    else:
        verdict.show()
    if page:
        whose = "every hand" if verdict.finished else "what a spectator saw"
        if seat is not None:
            whose = f"what {audit.setup.players[seat]} saw"
        click.echo(printable(f"Wrote {page}, which holds {whose}."), err=True)
