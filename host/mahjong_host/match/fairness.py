"""What follows from a match's seed without giving it away."""

import hashlib


def commitment_to(seed: bytes | str, match: str) -> str:
    """What a table publishes at the start. Players compute it again once the seed is revealed.

    The seed may be in hex, as the commands and the bridge give it.
    """
    if isinstance(seed, str):
        seed = bytes.fromhex(seed)
    return hashlib.sha256(b"rulepack.commitment.1" + seed + match.encode()).hexdigest()


def bot_seed(seed: bytes, player: int, decision: int) -> int:
    """The same in every process, so that a resumed match goes on as it would have."""
    digest = hashlib.blake2b(
        f"{player}:{decision}".encode(), digest_size=8, key=seed, person=b"rulepack.bot"
    ).digest()
    return int.from_bytes(digest)
