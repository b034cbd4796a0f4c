"""`rulepack export`."""

from pathlib import Path

import click

from mahjong_host.cli.auditing import audit_of
from mahjong_host.cli.storage import key_option, open_journal
from mahjong_spi import RequestError
from mahjong_textio.quoting import quote


@click.command()
@click.argument("file")
@click.option("--match", metavar="ID", help="Which match, if the file has several.")
@click.option("--as", "form", metavar="FORM", help="Such as mjson.  [default: the pack's first]")
@key_option
def export(file: str, match: str | None, form: str | None, keys: tuple[Path, ...]) -> None:
    """Print a finished match in a form that other tools read.

    \b
    Examples:
      rulepack export club.db --match friday --as mjson > friday.mjson
    """
    audit = audit_of(open_journal(file, keys, create=False), match, None)
    pack, states = audit.pack, [step.state for step in audit]
    forms = pack.descriptor.exports
    if not forms:
        raise RequestError(f"pack {pack.descriptor.id} has no form to export")
    if form not in (None, *forms):
        known = ", ".join(forms)
        raise RequestError(f"pack {pack.descriptor.id} exports {known}, not {quote(form)}")
    if not pack.results(states[-1]).finished:
        raise RequestError(
            f"match {quote(audit.match)} is not over, and this would show every hand"
        )
    # A seat handed to a bot is a step too, but no move.
    moved = [state for n, state in enumerate(states) if not n or state is not states[n - 1]]
    for line in pack.export(form or forms[0], moved):
        click.echo(line.rstrip("\n").encode())  # UTF-8, whatever the terminal's encoding
