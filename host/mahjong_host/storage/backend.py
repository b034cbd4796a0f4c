"""What a journal needs of a database. A back end keeps bytes, and knows nothing of their meaning.

Any thread may call one. Each call is atomic, ends within the journal's timeout, and fails with a
``JournalError``. What a call has written is durable once it returns.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple, Protocol

FORMAT: Final = 2


class Row(NamedTuple):
    """The first row of a match has no entry, and most rows have no snapshot."""

    sequence: int
    entry: bytes
    snapshot: bytes
    hash: bytes


class Head(NamedTuple):
    """The sequence and hash of a match's last row."""

    sequence: int
    hash: bytes
    signature: bytes
    finished: bool


class Listed(NamedTuple):
    number: int
    """Rises in the order in which matches were stored."""
    match: str
    sequence: int
    finished: bool
    origin: bytes | None
    """The snapshot of its first row."""


class Attendant(Protocol):
    """One server's part in a journal that several share: which tables it runs, and what is new.

    At most one attendant has a match at a time. One that dies, or does not call ``changes`` for
    three seconds, loses all of its matches.
    """

    def attend(self, match: str) -> bool:
        """Take a match, unless another attendant has it. Gives whether this one has it now."""

    def leave(self, match: str) -> None:
        """Give a match up."""

    def attended(self) -> frozenset[str]:
        """The matches that this one still has. It asks the database nothing."""

    def unattended(self, memo: str, limit: int = 100) -> list[str]:
        """Some live matches that have a memo of this name, and that no attendant has."""

    def changes(self, timeout: float = 1.0) -> set[str] | None:
        """Wait up to a second for the matches that other ``Journal`` objects have changed.

        Call it again and again, from one thread. ``None`` means that the connection was lost and
        is back: any match may have changed, and this attendant has none.
        """

    def close(self) -> None:
        """Give all matches up."""


class Backend(Protocol):
    name: str
    """For messages. It holds no password."""

    # A match's chain

    def read(self, match: str, after: int) -> tuple[Head | None, list[Row]]:
        """The head, if there is such a match, and the rows above a sequence, at one moment."""

    def row(self, match: str, sequence: int) -> Row | None: ...

    def snapshot_below(self, match: str, sequence: int) -> Row | None:
        """The last row below this sequence that has a snapshot."""

    def append(self, match: str, before: bytes, rows: Sequence[Row], head: Head) -> bool:
        """Add rows if the head's hash is still ``before``; with that empty, if the match is new."""

    # The matches

    def page(self, finished: bool | None, after: int, limit: int) -> list[Listed]: ...

    def names(self) -> list[str]:
        """The ids of all matches, oldest first."""

    def finish(self, match: str) -> None:
        """List a match as finished."""

    def delete(self, match: str) -> None: ...

    def memos(self, match: str) -> dict[str, bytes]: ...

    def set_memo(self, match: str, name: str, data: bytes | None) -> None: ...

    # The journal

    def upgrade(self) -> None:
        """Bring the tables to the present format."""

    def signers(self) -> list[bytes]:
        """A signature by each key that its servers have signed with, if it keeps them."""

    def add_signer(self, place: int, signature: bytes) -> bool:
        """Add to the ``signers``, unless another server has taken this place in the list."""

    def attendant(self) -> Attendant: ...

    def close(self) -> None: ...
