"""What a release holds, as its commands report it."""

from dataclasses import dataclass
from datetime import datetime

from mahjong_host.release.documents import Index, Root, Upgrade


@dataclass(frozen=True, slots=True)
class Summary:
    root_version: int
    root_expires: datetime
    index_version: int
    index_expires: datetime
    packs: tuple[tuple[str, str], ...]
    """The id and version of each pack on offer."""
    revoked: tuple[tuple[str, str], ...]
    upgrades: tuple[Upgrade, ...] = ()
    """For each pack on offer that had a version before it."""


def summarize(root: Root, index: Index) -> Summary:
    return Summary(
        root.version,
        root.expires,
        index.version,
        index.expires,
        tuple((entry.id, entry.version) for entry in index.packs),
        tuple((gone.id, gone.version) for gone in index.revoked),
        tuple(entry.upgrade for entry in index.packs if entry.upgrade),
    )
