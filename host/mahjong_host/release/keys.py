"""Ed25519 keys in standard PEM files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from mahjong_host.release.errors import ReleaseError, about
from mahjong_host.release.files import StrPath, read_file, write_atomically
from mahjong_textio.files import split_lines

MAX_KEY_BYTES: Final = 16 * 1024


@dataclass(frozen=True, slots=True)
class Key:
    """A key that a root can name. It can sign if its private half is at hand."""

    id: str
    """The public key, in hex."""
    private: Ed25519PrivateKey | None = field(default=None, repr=False, compare=False)
    source: str = field(default="", compare=False)
    """Where it was read from, for messages."""

    def __str__(self) -> str:
        return self.source or f"key {self.id[:16]}"


def generate_key(path: StrPath, passphrase: str | None = None) -> Key:
    """Write a new private key that only its owner can read. No file is ever overwritten."""
    with about(path):
        private = Ed25519PrivateKey.generate()
        pem = private.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption()
            if passphrase is None
            else serialization.BestAvailableEncryption(_secret(passphrase)),
        )
        try:
            write_atomically(Path(path), pem, secret=True)
        except FileExistsError as error:
            raise ReleaseError("it exists already, and a key is never overwritten") from error
    return _key(private, path)


def read_key(path: StrPath, passphrase: str | Callable[[], str] | None = None) -> Key:
    """Read a private or a public key. A function is asked only if the key is encrypted."""
    with about(path):
        lines = split_lines([read_file(path, MAX_KEY_BYTES)], "it")
        pem = "\n".join(line for _, line in lines).encode()
        password = None
        if b"BEGIN ENCRYPTED PRIVATE KEY" in pem:
            if passphrase is None:
                raise ReleaseError("it is encrypted, and no passphrase was given")
            password = _secret(passphrase() if callable(passphrase) else passphrase)
        try:
            if b"PRIVATE KEY" in pem:
                return _key(serialization.load_pem_private_key(pem, password), path)
            return _key(serialization.load_pem_public_key(pem), path)
        except (ValueError, TypeError, UnsupportedAlgorithm) as error:
            cause = "the passphrase is wrong" if password else "it is not a key in PKCS #8 PEM"
            raise ReleaseError(cause) from error


def _secret(passphrase: str) -> bytes:
    if not passphrase:
        raise ReleaseError("a passphrase cannot be empty")
    return passphrase.encode(errors="surrogateescape")


def _key(key: object, path: StrPath) -> Key:
    if isinstance(key, Ed25519PrivateKey):
        return Key(key.public_key().public_bytes_raw().hex(), key, str(path))
    if isinstance(key, Ed25519PublicKey):
        return Key(key.public_bytes_raw().hex(), None, str(path))
    raise ReleaseError("it is not an Ed25519 key; `rulepack keygen` makes one")
