"""Where the keys that sign a host's snapshots and journals come from."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Final

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from mahjong_host.home import create_private, home
from mahjong_spi import Keyring, RequestError

MAX_KEY_BYTES: Final = 16 * 1024


def load_keyring(*paths: str | os.PathLike[str]) -> Keyring:
    """The keys in these PEM files; with none, the user's own, which is made on first use."""
    return Keyring(*(_read(Path(path)) for path in paths or [_own_key()]))


def _own_key() -> Path:
    path = home() / "host.pem"
    if not path.exists():
        pem = Ed25519PrivateKey.generate().private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        with suppress(FileExistsError):  # another process was first, and its key is the one
            create_private(path, pem)
    return path


def _read(path: Path) -> Ed25519PrivateKey | Ed25519PublicKey:
    with path.open("rb") as file:
        pem = file.read(MAX_KEY_BYTES)
    try:
        key = (
            serialization.load_pem_public_key(pem)
            if b"PUBLIC KEY" in pem
            else serialization.load_pem_private_key(pem, None)
        )
    except (ValueError, TypeError, UnsupportedAlgorithm) as error:
        raise RequestError(f"{path} is not a PEM key without a passphrase") from error
    if not isinstance(key, Ed25519PrivateKey | Ed25519PublicKey):
        raise RequestError(f"{path} is not an Ed25519 key")
    return key
