"""Running an audit to its end, and saying what it proved."""

from typing import Any

import click

from mahjong_host.cli.scoresheet import Scoresheet, results_json
from mahjong_host.match.history import Edition
from mahjong_host.match.referee import state_hash
from mahjong_host.storage.journal import Journal
from mahjong_host.tables.audit import Audit
from mahjong_spi import RequestError
from mahjong_spi.errors import brief
from mahjong_textio.terminal import printable


def audit_of(journal: Journal, match: str | None, commitment: str | None) -> Audit:
    """The named match, or the only one; refused unless it keeps the players' commitment."""
    if match is None or match not in journal:
        matches = journal.matches()
        if match is not None or len(matches) != 1:
            known = ", ".join(map(brief, matches[:10])) + ", ..." * (len(matches) > 10)
            wanted = "say which with --match" if match is None else f"none is {brief(match)}"
            raise RequestError(
                f"{journal.path} has the matches {known}; {wanted}"
                if matches
                else f"{journal.path} has no matches"
            )
        match = matches[0]
    audit = Audit(journal, match)
    if commitment is not None:
        if commitment.strip().lower() != audit.commitment:
            raise RequestError(
                f"match {brief(match)} was not played from the seed of commitment "
                f"{brief(commitment)}: its own is {audit.commitment}"
            )
        if not audit.from_seed:
            raise RequestError(
                f"match {brief(match)} begins at a restored snapshot, "
                "so its walls cannot be checked against the commitment"
            )
    return audit


class Verdict:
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
        start = "its seed" if audit.from_seed else "a restored snapshot, not its seed"
        click.echo()
        for line in (
            f"Verified match {audit.match}: all {self._moves} moves follow from {start}.",
            *(
                f"Played by  {release or f'{audit.pack.descriptor.id} {version}, unsigned'}"
                for version, release in self._editions
            ),
            f"Commitment {audit.commitment}",
            f"Seed       {self._seed or 'secret until the match is over'}",
        ):
            click.echo(printable(line))
