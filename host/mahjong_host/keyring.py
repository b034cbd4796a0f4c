"""Where the keys that sign a host's snapshots and journals come from."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from mahjong_host.home import home
from mahjong_spi import Keyring


def load_keyring(
    *paths: str | os.PathLike[str], passphrase: Callable[[Path], str] | None = None
) -> Keyring:
    """The keys in these PEM files; with none, the user's own, which is made on first use.

    ``passphrase`` is asked for each file that is encrypted.
    """
    from mahjong_host.release.keys import read_key  # a table in memory is spared the import

    files = [Path(path).expanduser() for path in paths] or [_own_key()]
    keys = [read_key(file, partial(passphrase, file) if passphrase else None) for file in files]
    return Keyring(
        *(key.private or Ed25519PublicKey.from_public_bytes(bytes.fromhex(key.id)) for key in keys)
    )


def own_key_file() -> Path:
    """Where the user's own key is, or will be."""
    return home() / "host.pem"


def _own_key() -> Path:
    from mahjong_host.release import ReleaseError, generate_key

    path = own_key_file()
    if not path.exists():
        try:
            generate_key(path)
        except ReleaseError:
            if not path.exists():  # or else another process was first, and its key is the one
                raise
    return path
