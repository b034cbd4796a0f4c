"""What a match is created from."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from mahjong_spi.options import OptionValue

SEED_BYTES: Final = 32
MAX_NAME_LENGTH: Final = 64


def new_seed() -> bytes:
    """A seed for a live match, from the operating system's randomness."""
    return secrets.token_bytes(SEED_BYTES)


def seed_from(number: int) -> bytes:
    """A seed for tests and research. Anyone who guesses the number knows every wall."""
    digits = str(number).encode("ascii")
    return hashlib.blake2b(digits, digest_size=SEED_BYTES, person=b"rulepack.seed").digest()


@dataclass(frozen=True, slots=True)
class MatchSetup:
    players: tuple[str, ...]
    """Distinct names in starting order. Everywhere else a player is an index into these."""
    seed: bytes = field(default=b"", repr=False)
    """A pack needs 32 bytes. Left empty, each table that is created from this draws its own."""
    profile: str | None = None
    """``None`` means the pack's first."""
    options: Mapping[str, OptionValue] = field(default_factory=dict)
