"""The options that name a journal and its keys, as `play`, `replay` and `serve` share them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

import click

from mahjong_host.cli.keygen import ask_passphrase
from mahjong_host.keyring import load_keyring
from mahjong_host.storage.journal import Journal

db_option: Final = click.option(
    "--db", type=Path, metavar="FILE", help="Store matches in this SQLite file, made if missing."
)
key_option: Final = click.option(
    "--key",
    "keys",
    type=Path,
    multiple=True,
    metavar="KEY.pem",
    help="The key that signs, then any others to trust.  [default: your own, made once]",
)


def open_journal(path: Path, keys: Sequence[Path], *, create: bool = True) -> Journal:
    """A journal that closes when the command ends."""
    journal = Journal(path, load_keyring(*keys, passphrase=ask_passphrase), create=create)
    return click.get_current_context().with_resource(journal)
