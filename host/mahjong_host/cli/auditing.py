"""Running an audit to its end, and saying what it proved."""

from collections.abc import Iterator
from typing import Any

import click

from mahjong_host.cli.scoresheet import Scoresheet, results_json
from mahjong_host.cli.storage import pack_for
from mahjong_host.match.history import Edition
from mahjong_host.match.referee import state_hash
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.audit import Audit
from mahjong_spi import RequestError
from mahjong_textio.quoting import printable, quote


def audit_of(
    journal: Journal, match: str | None, commitment: str | None, pack: str | None = None
) -> Audit:
    """The named match, or the only one; refused unless it keeps the players' commitment."""
    if match is None or match not in journal:
        matches = [stored.match for stored in journal.page(limit=11)]
        if match is not None or len(matches) != 1:
            known = ", ".join(map(quote, matches[:10])) + ", ..." * (len(matches) > 10)
            wanted = "say which with --match" if match is None else f"none is {quote(match)}"
            raise RequestError(
                f"{journal.name} has the matches {known}; {wanted}"
                if matches
                else f"{journal.name} has no matches"
            )
        match = matches[0]
    audit = Audit(journal, match, pack_for(journal, match, pack))
    if commitment is not None:
        if commitment.strip().lower() != audit.commitment:
            raise RequestError(
                f"match {quote(match)} was not played from the seed of commitment "
                f"{quote(commitment)}: its own is {audit.commitment}"
            )
        if not audit.from_seed:
            raise RequestError(
                f"match {quote(match)} begins at a restored snapshot, "
                "so its walls cannot be checked against the commitment"
            )
    return audit


class AuditReport:
    """What an audit's steps come to."""

    def __init__(self, audit: Audit) -> None:
        self._audit, self._moves = audit, 0
        editions: dict[Edition, None] = {}
        for step in audit:
            editions[step.edition] = None
            self._moves += step.action is not None
        self._editions = list(editions)
        self._state = step.state
        self._results = audit.pack.results(step.state)
        self.finished = self._results.finished
        self._seed = audit.setup.seed.hex() if self.finished else None

    def json(self) -> dict[str, Any]:
        audit = self._audit
        return {
            **results_json(
                audit.pack, audit.setup, self._results, state_hash(audit.pack, self._state)
            ),
            "match": audit.match,
            "played_by": [edition._asdict() for edition in self._editions],
            "replayed_by": audit.edition._asdict(),
            "confirmed": not audit.unconfirmed,
            "moves": self._moves,
            "from_seed": audit.from_seed,
            "commitment": audit.commitment,
            "seed": self._seed,
        }

    def show(self) -> None:
        audit = self._audit
        sheet = Scoresheet(audit.pack.descriptor, audit.setup)
        sheet.heading()
        sheet.hands(self._results)
        sheet.standings(self._results)
        click.echo()
        for line in (
            *self._findings(),
            *(f"Played by  {self._named(edition)}" for edition in self._editions),
            *[f"Checked by {self._named(audit.edition)}"] * (self._editions != [audit.edition]),
            f"Commitment {audit.commitment}",
            f"Seed       {self._seed or 'secret until the match is over'}",
        ):
            click.echo(printable(line))

    def _findings(self) -> Iterator[str]:
        audit = self._audit
        start = "its seed" if audit.from_seed else "a restored snapshot, not its seed"
        if unconfirmed := audit.unconfirmed:
            yield f"Verified the {self._moves} moves of match {audit.match}, from {start}."
            yield (
                f"Its results were recomputed and not confirmed: another version played "
                f"{unconfirmed} of the moves, and journal format 1 did not record what they led to."
            )
        else:
            yield f"Verified match {audit.match}: all {self._moves} moves follow from {start}."

    def _named(self, edition: Edition) -> str:
        return edition.release or f"{self._audit.pack.descriptor.id} {edition.version}, unsigned"
