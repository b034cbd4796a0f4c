"""Why signed bytes are refused."""

from enum import StrEnum

from mahjong_spi.errors import BytesError


class SnapshotFault(StrEnum):
    """In the order in which they are checked."""

    OVERSIZE = "oversize"
    MALFORMED = "malformed"
    NEWER_FORMAT = "newer_format"
    UNKNOWN_KEY = "unknown_key"
    BAD_SIGNATURE = "bad_signature"
    SEALED = "sealed"
    """It is sealed, and the keyring has only the public key."""
    OTHER_MATCH = "other_match"
    OTHER_PACK = "other_pack"
    OLDER_SEQUENCE = "older_sequence"
    NEWER_SCHEMA = "newer_schema"


class SnapshotError(BytesError):
    """A snapshot was refused, and ``code`` says why."""

    def __init__(self, code: SnapshotFault, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])
