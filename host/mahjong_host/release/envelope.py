"""DSSE envelopes: a payload, its kind, and Ed25519 signatures over both."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from mahjong_host.release.errors import ReleaseError
from mahjong_host.release.fields import Fields, dump
from mahjong_host.release.keys import Key

MAX_SIGNATURES: Final = 64


@dataclass(frozen=True, slots=True)
class Envelope:
    payload_type: str
    payload: bytes
    signatures: tuple[tuple[str, bytes], ...] = ()
    """Each with a key id, which is only a hint: anyone can write it, so it is never relied on."""

    @classmethod
    def parse(cls, data: bytes) -> Self:
        return cls.from_fields(Fields.parse(data))

    @classmethod
    def from_fields(cls, fields: Fields) -> Self:
        if not fields.has("payloadType"):
            raise ReleaseError("it is not a signed document: it has no 'payloadType'")
        payload_type, signatures = fields.text("payloadType"), fields.objects("signatures")
        if len(signatures) > MAX_SIGNATURES:
            raise ReleaseError(f"it has over {MAX_SIGNATURES} signatures")
        return cls(
            payload_type,
            _decode(fields, "payload"),
            tuple(
                (one.text("keyid") if one.has("keyid") else "", _decode(one, "sig"))
                for one in signatures
            ),
        )

    def to_fields(self) -> dict[str, object]:
        return {
            "payloadType": self.payload_type,
            "payload": _encode(self.payload),
            "signatures": [{"keyid": hint, "sig": _encode(sig)} for hint, sig in self.signatures],
        }

    def to_bytes(self) -> bytes:
        return dump(self.to_fields())

    def signed(self, keys: Iterable[Key]) -> Self:
        """With a signature by each of the keys that is private, besides those that it has."""
        message = self._message()
        added = {key.id: key.private.sign(message) for key in keys if key.private}
        return replace(self, signatures=tuple((dict(self.signatures) | added).items()))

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


def _decode(fields: Fields, key: str) -> bytes:
    text = fields.text(key)
    try:
        # DSSE allows the URL-safe alphabet as well as the standard one.
        return base64.b64decode(text.replace("-", "+").replace("_", "/"), validate=True)
    except ValueError as error:
        raise ReleaseError(f"{key!r} is not base64") from error
