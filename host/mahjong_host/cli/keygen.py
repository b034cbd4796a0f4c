"""`rulepack keygen`."""

import os
from pathlib import Path

import click

from mahjong_host.cli.passphrase import PASSPHRASE_VARIABLE, ask_passphrase
from mahjong_host.release import generate_key
from mahjong_textio.quoting import printable
from mahjong_textio.terminal import echo_json


@click.command()
@click.argument("path", metavar="KEY.pem", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--passphrase",
    "encrypt",
    is_flag=True,
    help=f"Encrypt the key with a passphrase. Setting {PASSPHRASE_VARIABLE} does so too.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def keygen(path: Path, encrypt: bool, as_json: bool) -> None:
    """Make an Ed25519 key for signing releases.

    The file is standard PEM that only you can read. An existing file is never overwritten.

    \b
    Examples:
      rulepack keygen release.pem
      rulepack keygen root.pem --passphrase
    """
    encrypt = encrypt or bool(os.environ.get(PASSPHRASE_VARIABLE))
    key = generate_key(path, ask_passphrase(path, new=True) if encrypt else None)
    if as_json:
        echo_json({"path": str(path), "key": key.id, "encrypted": encrypt})
    else:
        state = "encrypted" if encrypt else "not encrypted"
        click.echo(printable(f"Wrote {path} ({state}). Its public key is {key.id}"))
