"""Signed snapshots: a pack's state bytes, bound to one moment of one match.

docs/formats.md specifies the bytes. Nothing past the header is parsed until the signature holds.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final, TypeAlias

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from mahjong_spi import codec
from mahjong_spi.descriptor import Descriptor
from mahjong_spi.errors import BytesError, SnapshotError, SnapshotFault
from mahjong_spi.keyring import KEY_ID_BYTES, SIGNATURE_BYTES, Keyring
from mahjong_textio.quoting import quote

Migration: TypeAlias = Callable[[int, bytes], bytes]
"""Takes a schema and a payload of that schema; gives the payload in the next schema."""

MAX_SNAPSHOT_BYTES: Final = codec.MAX_BYTES + 64 * 1024

_MAGIC: Final = b"MJSNAP"
_FORMAT: Final = 1
_HEADER_BYTES: Final = len(_MAGIC) + 2
_SALT_BYTES: Final = 24
_NONCE: Final = bytes(12)  # each salt gives a key of its own, which is used once
_FIELDS: Final = {
    "match": str,
    "players": tuple,
    "pack": str,
    "version": str,
    "schema": int,
    "sequence": int,
    "payload": bytes,
    "notes": dict,
}


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What a signature vouches for."""

    match: str
    players: tuple[str, ...]
    pack: str
    version: str
    """Of the pack that wrote the payload."""
    schema: int
    sequence: int
    """The host's count of changes to the match."""
    payload: bytes = field(repr=False)
    """From the pack's ``to_bytes``."""
    notes: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Plain data of the host's own."""

    def sign(self, keys: Keyring, *, seal: bool = False) -> bytes:
        """Write it. Unless it is sealed, whoever has the bytes can read the wall."""
        header = _MAGIC + bytes([_FORMAT, bool(seal)])
        body = codec.encode({name: getattr(self, name) for name in _FIELDS})
        if seal:
            salt = secrets.token_bytes(_SALT_BYTES)
            body = salt + ChaCha20Poly1305(keys.sealing_key(salt)).encrypt(_NONCE, body, header)
        _check_size(len(header) + len(body) + SIGNATURE_BYTES, MAX_SNAPSHOT_BYTES, "the snapshot")
        return header + body + keys.sign(header + body)

    @classmethod
    def verify(
        cls,
        data: bytes,
        keys: Keyring,
        *,
        match: str,
        pack: Descriptor | None,
        min_sequence: int = 0,
        migrate: Migration | None = None,
    ) -> "Snapshot":
        """Read a snapshot of this match and pack, or raise ``SnapshotError``.

        ``pack=None`` accepts any pack, for a host that has yet to learn which one to load.
        ``migrate`` is called once for each schema between the payload's and the pack's.
        """
        snapshot = _parse(_authentic_body(data, keys))
        if snapshot.match != match:
            raise SnapshotError(
                SnapshotFault.OTHER_MATCH,
                f"the snapshot is of match {quote(snapshot.match)}, not {quote(match)}",
            )
        if pack and snapshot.pack != pack.id:
            raise SnapshotError(
                SnapshotFault.OTHER_PACK, f"the snapshot is of pack {snapshot.pack}, not {pack.id}"
            )
        if snapshot.sequence < min_sequence:
            raise SnapshotError(
                SnapshotFault.OLDER_SEQUENCE,
                f"the snapshot is at sequence {snapshot.sequence}, "
                f"but the match has reached {min_sequence}",
            )
        return _fitted(snapshot, pack, migrate) if pack else snapshot


def _authentic_body(data: bytes, keys: Keyring) -> bytes:
    if not isinstance(data, bytes):
        raise _malformed(f"expected bytes, not {type(data).__name__}")
    _check_size(len(data), MAX_SNAPSHOT_BYTES, "the snapshot")
    if not data.startswith(_MAGIC) or len(data) < _HEADER_BYTES + SIGNATURE_BYTES:
        raise _malformed("its header is missing or cut short")
    signed, signature = data[:-SIGNATURE_BYTES], data[-SIGNATURE_BYTES:]
    header, body = signed[:_HEADER_BYTES], signed[_HEADER_BYTES:]
    version, sealed = header[len(_MAGIC) :]
    if version > _FORMAT:
        raise SnapshotError(
            SnapshotFault.NEWER_FORMAT,
            f"the snapshot has format {version}, and this host reads up to {_FORMAT}",
        )
    keys.verify(signed, signature, "the snapshot")
    if not sealed:
        return body
    cipher = ChaCha20Poly1305(keys.sealing_key(body[:_SALT_BYTES], signature[:KEY_ID_BYTES]))
    try:
        return cipher.decrypt(_NONCE, body[_SALT_BYTES:], header)
    except InvalidTag:
        raise _malformed("its seal does not open") from None


def _parse(body: bytes) -> Snapshot:
    try:
        fields = codec.decode(body, MAX_SNAPSHOT_BYTES)
    except BytesError as error:
        raise _malformed(str(error)) from error
    if (
        type(fields) is not dict
        or {name: type(value) for name, value in fields.items()} != _FIELDS
        or any(type(name) is not str for name in fields["players"])
        or fields["schema"] < 1
    ):
        raise _malformed("its fields are not a snapshot's")
    return Snapshot(**fields)


def _fitted(snapshot: Snapshot, pack: Descriptor, migrate: Migration | None) -> Snapshot:
    if snapshot.schema > pack.state_schema:
        raise SnapshotError(
            SnapshotFault.NEWER_SCHEMA,
            f"the snapshot has schema {snapshot.schema}, from {pack.id} {snapshot.version}; "
            f"{pack.id} {pack.version} reads up to schema {pack.state_schema}",
        )
    while migrate and snapshot.schema < pack.state_schema:
        payload = migrate(snapshot.schema, snapshot.payload)
        snapshot = replace(snapshot, schema=snapshot.schema + 1, payload=payload)
    _check_size(len(snapshot.payload), pack.max_state_bytes, "the snapshot's state")
    return snapshot


def _check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise SnapshotError(
            SnapshotFault.OVERSIZE, f"{what} is {size} bytes, over the limit of {limit}"
        )


def _malformed(cause: str) -> SnapshotError:
    return SnapshotError(SnapshotFault.MALFORMED, f"not a snapshot: {cause}")
