"""How the commands name a journal and its keys, and find the pack that a match needs."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

import click

from mahjong_host.cli.passphrase import ask_passphrase
from mahjong_host.keyring import load_keyring
from mahjong_host.packs import LoadedPack, load_pack, split_version
from mahjong_host.storage.journal import Journal
from mahjong_spi import Keyring, PackError, RequestError
from mahjong_textio.quoting import quote

db_option: Final = click.option(
    "--db",
    metavar="FILE",
    help="Store matches in this SQLite file, made if missing, or at a postgresql:// URL.",
)
key_option: Final = click.option(
    "--key",
    "keys",
    type=Path,
    multiple=True,
    metavar="KEY.pem",
    help="The key that signs, then any others to trust.  [default: your own, made once]",
)


def keyring_of(keys: Sequence[Path]) -> Keyring | None:
    """``None`` leaves it to the user's own key."""
    return load_keyring(*keys, passphrase=ask_passphrase) if keys else None


def open_journal(
    place: str | os.PathLike[str], keys: Sequence[Path], *, create: bool = True
) -> Journal:
    """A journal that closes when the command ends."""
    journal = Journal(place, keyring_of(keys), create=create, passphrase=ask_passphrase)
    return click.get_current_context().with_resource(journal)


def pack_for(journal: Journal, match: str, wanted: str | None = None) -> LoadedPack:
    """The version that ``wanted`` names; or else the one that played, or else the current one."""
    stored = journal.pack_of(match)
    name, version = split_version(wanted or stored)
    if name != stored:
        raise RequestError(f"match {quote(match)} is of pack {stored}, not {quote(name)}")
    if version:
        return load_pack(f"{name}=={version}")
    with suppress(PackError):
        return load_pack(f"{name}=={journal.edition_of(match).version}")
    return load_pack(name)
