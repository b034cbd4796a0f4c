"""`rulepack replay`."""

from pathlib import Path

import click

from mahjong_host.cli.storage import key_option, open_journal
from mahjong_host.cli.verdict import Verdict, audit_of
from mahjong_textio.terminal import echo_json


@click.command()
@click.argument("file", type=Path)
@click.option("--match", metavar="ID", help="Which match, if the file has several.")
@click.option("--commitment", metavar="HEX", help="Check the one that the players were given.")
@key_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def replay(
    file: Path, match: str | None, commitment: str | None, keys: tuple[Path, ...], as_json: bool
) -> None:
    """Verify a stored match, by playing it again from its seed, and show it.

    For another host's file, give that host's public key with --key.

    \b
    Examples:
      rulepack replay club.db --match friday
      rulepack replay club.db --match friday --key host.pub.pem --json
    """
    audit = audit_of(open_journal(file, keys, create=False), match, commitment)
    verdict = Verdict(audit, audit)
    if as_json:
        echo_json(verdict.json())
    else:
        verdict.show()
