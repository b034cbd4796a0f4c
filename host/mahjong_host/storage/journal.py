"""The journal that a host opens: stored matches, in a SQLite file or a PostgreSQL database."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Self

from mahjong_host.errors import JournalError, JournalFault, check_type
from mahjong_host.keyring import load_keyring, own_key_file
from mahjong_host.match.history import Edition, from_snapshot
from mahjong_host.storage.backend import Attendant, Backend, Listed
from mahjong_host.storage.chain import Chain, entry_of
from mahjong_host.storage.sqlite import Sqlite
from mahjong_spi import Keyring, RequestError, Snapshot, SnapshotError
from mahjong_textio.extras import how_to_install
from mahjong_textio.quoting import quote

MAX_PAGE: Final = 10_000
MAX_MEMO_BYTES: Final = 64 * 1024
MAX_MEMO_NAME: Final = 64

_SIGNER_PURPOSE: Final = b"rulepack.signer.1"
# A Path keeps only one of a URL's two slashes. One letter before the colon is a Windows drive.
_URL: Final = re.compile(r"\s*[a-z][a-z0-9+]+://|postgres[a-z0-9+]*:/", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class StoredMatch:
    """A line of the journal's list. Nothing has checked the match's moves."""

    number: int
    """Its place in the list, from which ``Journal.page`` can go on."""
    match: str
    finished: bool
    sequence: int
    pack: str | None = None
    """With the next two, unknown if the journal's keys do not vouch for the match's first row."""
    version: str | None = None
    """The one that began the match."""
    players: tuple[str, ...] = ()


class Journal:
    """Stored matches, which many tables, threads and processes may share.

    ``path`` is a SQLite file or a ``postgresql://`` URL. Without ``keys`` it uses the user's own
    key, asking ``passphrase`` if that is encrypted. ``timeout`` is how many seconds any call may
    wait. With ``create=False``, it must be a journal already, and nothing is written to it unasked.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        keys: Keyring | None = None,
        *,
        create: bool = True,
        timeout: float = 5.0,
        passphrase: Callable[[Path], str] | None = None,
    ) -> None:
        if keys is not None:
            check_type(keys, Keyring)
        self._backend = _open(os.fspath(path), create, max(timeout, 0))
        self.name = self._backend.name
        """For messages: the file, or the URL without its password."""
        self.path = Path(self.name)
        """The file, if it is one."""
        try:
            self.keys = keys or self._own_keys(create, passphrase)
            if create:
                self._backend.upgrade()
                self._join_signers()
        except BaseException:
            self.close()
            raise

    # Its matches

    def matches(self) -> list[str]:
        """The ids of all its matches, oldest first."""
        return self._backend.names()

    def page(
        self, *, finished: bool | None = None, after: int = 0, limit: int = 100
    ) -> list[StoredMatch]:
        """Its finished matches, its live ones or all, oldest first, without opening any.

        For the next page, pass the last one's ``number`` as ``after``.
        """
        if not (0 <= after < 1 << 63 and 0 < limit <= MAX_PAGE):
            raise RequestError(f"a page has 1 to {MAX_PAGE:,} matches, after a number from 0")
        return [self._described(each) for each in self._backend.page(finished, after, limit)]

    def __contains__(self, match: str) -> bool:
        return chain_of(self, match).exists()

    def is_finished(self, match: str) -> bool:
        """Whether a match is listed as finished."""
        return chain_of(self, match).head().finished

    def pack_of(self, match: str) -> str:
        """The name of the pack that a stored match needs."""
        return chain_of(self, match).last_snapshot().pack

    def edition_of(self, match: str) -> Edition:
        """The version and release of the pack that played a match last."""
        chain = chain_of(self, match)
        _, checkpoint = from_snapshot(chain.last_snapshot())
        rows = chain.rows(checkpoint.sequence, chain.row(checkpoint.sequence).hash)
        later = [entry.edition for entry in map(entry_of, rows) if entry.edition]
        return Edition(*later[-1]) if later else checkpoint.edition

    def copy(self, match: str, to: "Journal") -> bool:
        """Verify a match and copy it, with its signatures and memos, to another journal.

        An earlier copy there is brought up to date. Gives ``False`` if it needed nothing.
        """
        head, rows = chain_of(self, match).verified()
        theirs = chain_of(to, match)
        theirs.check_signature(head)  # or else it could never be opened there
        before = theirs.head().hash if theirs.exists() else b""
        hashes = [b"", *(row.hash for row in rows)]
        missing = rows[hashes.index(before) :] if before in hashes else None
        if missing is None or (missing and not to._backend.append(match, before, missing, head)):
            cause = f"{to.name} has a match {quote(match)} with moves that {self.name} lacks"
            raise JournalError(JournalFault.MATCH_EXISTS, cause)
        for name, data in self.memos(match).items():
            to._backend.set_memo(match, name, data)
        return bool(missing)

    def delete(self, match: str, *, force: bool = False) -> None:
        """Remove a finished match and its memos for good; with ``force``, even a live one."""
        if not (self.is_finished(match) or force):
            cause = f"match {quote(match)} in {self.name} is not finished"
            raise JournalError(JournalFault.MATCH_RUNNING, cause)
        self._backend.delete(match)

    # For mahjong_host.live, and not public

    def memos(self, match: str) -> dict[str, bytes]:
        """What the host keeps beside a match, by name. Memos are neither hashed nor signed."""
        return self._backend.memos(match) if match.isprintable() else {}

    def set_memo(self, match: str, name: str, data: bytes | None) -> None:
        """Keep a few bytes beside a match, in place of any of that name; or with ``None``, none."""
        if not (0 < len(name) <= MAX_MEMO_NAME and name.isprintable()):
            raise RequestError(f"a memo's name is 1 to {MAX_MEMO_NAME} printable characters")
        if data is not None and (type(data) is not bytes or len(data) > MAX_MEMO_BYTES):
            raise RequestError(f"a memo is at most {MAX_MEMO_BYTES:,} bytes")
        chain_of(self, match).head()  # to say so, if there is no such match
        self._backend.set_memo(match, name, data)

    def attendant(self) -> Attendant:
        """This server's part in running the journal's live tables. Close it before the journal."""
        return self._backend.attendant()

    def close(self) -> None:
        self._backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Journal {self.name}>"

    def _own_keys(self, create: bool, passphrase: Callable[[Path], str] | None) -> Keyring:
        """A key is made only for a journal that nothing has been signed into yet."""
        signed = not create or self._backend.page(None, 0, 1) or self._backend.signers()
        if signed and not (file := own_key_file()).exists():
            raise JournalError(
                JournalFault.WRONG_KEY,
                f"{file} is missing, so {self.name} has an unknown key: "
                "put that file back, or name the key that signed the journal",
            )
        return load_keyring(passphrase=passphrase)

    def _join_signers(self) -> None:
        """Every server must be able to read what the others write, so tell it now if it cannot."""
        while True:
            signers = self._backend.signers()
            for signature in signers:
                try:
                    self.keys.verify(_SIGNER_PURPOSE, signature, "its list of servers")
                except SnapshotError as error:
                    cause = f"{self.name} is used by servers that hold another key: {error}"
                    raise JournalError(JournalFault.WRONG_KEY, cause) from None
            try:
                ours = self.keys.sign(_SIGNER_PURPOSE)
            except RequestError:  # public keys, which can only read
                return
            if ours in signers or self._backend.add_signer(len(signers), ours):
                return

    def _described(self, listed: Listed) -> StoredMatch:
        number, match, sequence, finished, origin = listed
        line = number, str(match), bool(finished), sequence
        try:
            first = Snapshot.verify(origin or b"", self.keys, match=match, pack=None)
        except SnapshotError:
            return StoredMatch(*line)
        return StoredMatch(*line, first.pack, first.version, first.players)


def chain_of(journal: Journal, match: str) -> Chain:
    check_type(journal, Journal)
    return Chain(journal._backend, journal.keys, match)


def is_url(place: str) -> bool:
    return _URL.match(place) is not None


def _open(place: str, create: bool, timeout: float) -> Backend:
    if not is_url(place):
        return Sqlite(Path(place).expanduser(), create, timeout)
    try:
        from mahjong_host.storage.postgres import Postgres
    except ImportError as error:
        cause = how_to_install("PostgreSQL's driver", "postgres")
        raise JournalError(JournalFault.UNAVAILABLE, cause) from error
    return Postgres(place.strip(), create, timeout)
