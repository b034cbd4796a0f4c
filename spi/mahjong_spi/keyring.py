"""A host's Ed25519 keys: one that signs, and others that it still trusts."""

import hashlib
from typing import Final

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from mahjong_spi.errors import RequestError, SnapshotError, SnapshotFault

KEY_ID_BYTES: Final = 8
SIGNATURE_BYTES: Final = KEY_ID_BYTES + 64


class Keyring:
    """The first private key signs and seals; every key verifies.

    To rotate, put a new key first and keep the old one behind it. A public key is enough to
    verify, but not to open what was sealed.
    """

    def __init__(self, *keys: Ed25519PrivateKey | Ed25519PublicKey) -> None:
        self._public: dict[bytes, Ed25519PublicKey] = {}
        self._private: dict[bytes, Ed25519PrivateKey] = {}
        for key in keys:
            if not isinstance(key, Ed25519PrivateKey | Ed25519PublicKey):
                raise RequestError(f"a keyring holds Ed25519 keys, not {type(key).__name__}")
            public = key.public_key() if isinstance(key, Ed25519PrivateKey) else key
            key_id = hashlib.sha256(public.public_bytes_raw()).digest()[:KEY_ID_BYTES]
            self._public[key_id] = public
            if isinstance(key, Ed25519PrivateKey):
                self._private[key_id] = key

    @classmethod
    def generate(cls) -> "Keyring":
        """A new key, which lasts only as long as this object."""
        return cls(Ed25519PrivateKey.generate())

    def __repr__(self) -> str:
        return f"<Keyring {self._listed}>"

    def sign(self, message: bytes) -> bytes:
        """The signing key's id, then its signature."""
        key_id = self._signer
        return key_id + self._private[key_id].sign(message)

    def verify(self, message: bytes, signature: bytes, what: str) -> None:
        """Check what ``sign`` gave. ``what`` names the message in the ``SnapshotError``."""
        key_id = signature[:KEY_ID_BYTES]
        if key_id not in self._public:
            raise SnapshotError(
                SnapshotFault.UNKNOWN_KEY,
                f"{what} is cut short, or signed by the unknown key {key_id.hex()}; "
                f"trusted: {self._listed}",
            )
        try:
            self._public[key_id].verify(signature[KEY_ID_BYTES:], message)
        except InvalidSignature:
            raise SnapshotError(
                SnapshotFault.BAD_SIGNATURE, f"{what} has changed since it was signed"
            ) from None

    def sealing_key(self, salt: bytes, key_id: bytes | None = None) -> bytes:
        """A key for one sealed message, from the signing key or the one named."""
        key_id = key_id or self._signer
        if key_id not in self._private:
            raise SnapshotError(
                SnapshotFault.SEALED,
                f"the snapshot is sealed, and only the public half of key {key_id.hex()} is here",
            )
        secret = self._private[key_id].private_bytes_raw()
        return hashlib.blake2b(salt, digest_size=32, key=secret, person=b"rulepack.seal").digest()

    @property
    def _signer(self) -> bytes:
        if not self._private:
            raise RequestError(f"signing needs a private key; these are public: {self._listed}")
        return next(iter(self._private))

    @property
    def _listed(self) -> str:
        return ", ".join(key_id.hex() for key_id in self._public) or "none"
