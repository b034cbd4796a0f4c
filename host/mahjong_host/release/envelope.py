"""DSSE envelopes: a payload, its kind, and Ed25519 signatures over both."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Final, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from msgspec import Meta, Struct

from mahjong_host.release.errors import ReleaseError
from mahjong_host.release.fields import dump, parse
from mahjong_host.release.keys import Key

MAX_SIGNATURES: Final = 64


class _Signature(Struct):
    sig: str
    keyid: str | None = None


class StoredEnvelope(Struct, rename="camel"):
    """An envelope as JSON has it."""

    payload_type: str
    payload: str
    signatures: Annotated[list[_Signature], Meta(max_length=MAX_SIGNATURES)]


@dataclass(frozen=True, slots=True)
class Envelope:
    payload_type: str
    payload: bytes
    signatures: tuple[tuple[str, bytes], ...] = ()
    """Each with a key id, which is only a hint: anyone can write it, so it is never relied on."""

    @classmethod
    def parse(cls, data: bytes) -> Self:
        try:
            return cls.from_stored(parse(data, StoredEnvelope))
        except ReleaseError as error:
            raise ReleaseError(f"it is not a signed document: {error}") from error

    @classmethod
    def from_stored(cls, stored: StoredEnvelope) -> Self:
        signatures = tuple((one.keyid or "", _decode(one.sig, "sig")) for one in stored.signatures)
        return cls(stored.payload_type, _decode(stored.payload, "payload"), signatures)

    def to_fields(self) -> dict[str, object]:
        return {
            "payloadType": self.payload_type,
            "payload": _encode(self.payload),
            "signatures": [
                {"sig": _encode(sig)} | ({"keyid": hint} if hint else {})
                for hint, sig in self.signatures
            ],
        }

    def to_bytes(self) -> bytes:
        return dump(self.to_fields())

    def signed(self, keys: Iterable[Key]) -> Self:
        """With a signature by each of the keys that is private, besides those that it has."""
        message = self._message()
        added = {key.id: key.private.sign(message) for key in keys if key.private}
        # Told apart by their bytes, since any number of them may have one hint, or none.
        others = [pair for pair in self.signatures if pair[1] not in added.values()]
        return replace(self, signatures=(*others, *added.items()))

    def signers(self, key_ids: Iterable[str]) -> set[str]:
        """Those of the keys that have signed. Keys are counted, so none can count twice."""
        message = self._message()
        signatures = {signature for _, signature in self.signatures}
        return {key for key in key_ids if any(_valid(key, sig, message) for sig in signatures)}

    def _message(self) -> bytes:
        kind = self.payload_type.encode()
        return b"DSSEv1 %d %b %d %b" % (len(kind), kind, len(self.payload), self.payload)


def _valid(key_id: str, signature: bytes, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key_id)).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def _encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _decode(text: str, key: str) -> bytes:
    try:
        # DSSE allows the URL-safe alphabet as well as the standard one.
        return base64.b64decode(text.replace("-", "+").replace("_", "/"), validate=True)
    except ValueError as error:
        raise ReleaseError(f"{key!r} is not base64") from error
