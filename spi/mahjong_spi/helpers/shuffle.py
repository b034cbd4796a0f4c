"""A shuffle that comes out the same on every Python, and that cannot be foretold."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def shuffled(items: Iterable[T], seed: bytes, purpose: str) -> list[T]:
    """Order items by a keyed hash of their places. One purpose tells nothing of another."""
    key = blake2b(seed, person=b"rulepack.shuffle").digest()
    pool = list(items)
    lots = [blake2b(f"{purpose}/{place}".encode(), key=key).digest() for place in range(len(pool))]
    return [pool[place] for place in sorted(range(len(pool)), key=lots.__getitem__)]
