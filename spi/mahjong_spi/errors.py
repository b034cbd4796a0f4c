"""The contract's errors, each of which says whose fault it is."""

from enum import StrEnum


class RulePackError(Exception):
    """Base of every error that the contract, the kit and the host raise on purpose."""


class RequestError(RulePackError, ValueError):
    """The host asked for what the pack does not have: a profile, option, player, seed or bot."""


class BytesError(RulePackError, ValueError):
    """Bytes are damaged, oversized or foreign, or a value cannot be written as bytes."""


class RecordError(RulePackError, ValueError):
    """Another site's record is damaged, oversized, or of a game that the pack does not play."""


class PackError(RulePackError):
    """A pack is missing, cannot be loaded, or has broken the contract."""


class CodedError(RulePackError):
    """An error with a ``code`` for programs to act on."""

    def __init__(self, code: StrEnum, message: str) -> None:
        super().__init__(code, message)  # both, so that it can be pickled
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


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


class SnapshotError(CodedError, BytesError):
    """A snapshot was refused, and ``code`` says why."""

    code: SnapshotFault
