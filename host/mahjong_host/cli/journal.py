"""`rulepack journal`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Final

import click

from mahjong_host.cli.storage import key_option, open_journal
from mahjong_host.errors import JournalError, JournalFault
from mahjong_host.keyring import own_key_file
from mahjong_host.storage.journal import Journal, StoredMatch
from mahjong_host.tables.wire import to_json
from mahjong_spi import RequestError, SnapshotError
from mahjong_textio.columns import columns
from mahjong_textio.quoting import printable, quote
from mahjong_textio.terminal import echo_json, echo_lines

_PAGE: Final = 500
_OF_ONE_MATCH: Final = (
    JournalFault.UNKNOWN_MATCH,
    JournalFault.MATCH_EXISTS,
    JournalFault.MATCH_RUNNING,
    JournalFault.ALTERED,
)
"""After any other fault, there is no use in trying the next match."""

_state_option: Final = click.option(
    "--finished/--live", default=None, help="Only the matches that are over, or that are not."
)
_match_option: Final = click.option(
    "--match", "named", multiple=True, metavar="ID", help="This match. Repeat it for more."
)
_json_option: Final = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def journal() -> None:
    """List, copy and delete stored matches. A journal is a SQLite file or a postgresql:// URL.

    \b
    Examples:
      rulepack journal list club.db --live
      rulepack journal copy club.db postgresql://club@db.example/mahjong
      rulepack journal delete club.db --finished
    """


@journal.command("list")
@click.argument("file")
@_state_option
@click.option("--limit", type=click.IntRange(1, 1 << 60), help="At most this many.  [default: all]")
@click.option("--after", type=click.IntRange(0), default=0, metavar="N", help="From number N + 1.")
@key_option
@_json_option
def list_matches(
    file: str,
    finished: bool | None,
    limit: int | None,
    after: int,
    keys: tuple[Path, ...],
    as_json: bool,
) -> None:
    """List matches, oldest first, without opening them.

    \b
    Examples:
      rulepack journal list club.db
      rulepack journal list club.db --finished --limit 50 --after 200 --json
    """
    stored = _every(open_journal(file, keys, create=False), finished, after)
    page = list(islice(stored, limit))
    more = page[-1].number if next(stored, None) else None
    if as_json:
        echo_json({"matches": to_json(page), "next": more})
        return
    heading = "", "Match", "State", "Moves", "Begun with", "Players"
    echo_lines(columns([heading, *map(_line, page)], "><<><<") if page else ["No matches."])
    if more:
        click.echo(f"There are more: add --after {more}", err=True)


@journal.command()
@click.argument("source")
@click.argument("target")
@_match_option
@_state_option
@key_option
@_json_option
def copy(
    source: str,
    target: str,
    named: tuple[str, ...],
    finished: bool | None,
    keys: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Copy matches, by default all, into another journal, which is made if missing.

    Each is verified and keeps its signatures. Run it again to bring the copies up to date.

    \b
    Examples:
      rulepack journal copy club.db postgresql://club@db.example/mahjong
      rulepack journal copy club.db for-ann.db --match friday
    """
    ours = open_journal(source, keys, create=False)
    matches = _chosen(ours, named, finished)
    # Before the target is opened, since it would remember a wrong key and then refuse the right.
    if ours.page(limit=1) and not any(each.pack for each in _every(ours, None)):
        raise JournalError(
            JournalFault.WRONG_KEY,
            f"every match in {ours.name} has an unknown key: give --key the one that signed them. "
            f"A host that was given none used its own, which here is {own_key_file()}",
        )
    with Journal(target, ours.keys) as theirs:
        done, refused = _each(matches, lambda match: ours.copy(match, theirs))
        if any(not theirs.is_finished(match) for match in done):
            click.echo(
                "A copy of a live match shows every hand, and only one of the two may go on.",
                err=True,
            )
    _report("copied", f"to {theirs.name}", done, refused, as_json)


@journal.command()
@click.argument("file")
@_match_option
@click.option("--finished", is_flag=True, help="Every match that is over.")
@click.option("--force", is_flag=True, help="Delete a named match even if it is not over.")
@key_option
@_json_option
def delete(
    file: str,
    named: tuple[str, ...],
    finished: bool,
    force: bool,
    keys: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Delete finished matches, for good.

    \b
    Examples:
      rulepack journal delete club.db --match friday
      rulepack journal delete club.db --finished
    """
    if not (named or finished):
        raise click.UsageError("Say which, with --match or --finished.")
    ours = open_journal(file, keys, create=False)
    matches = _chosen(ours, named, finished or None)
    done, refused = _each(matches, lambda match: ours.delete(match, force=force))
    _report("deleted", f"from {ours.name}", done, refused, as_json)


def _every(stored: Journal, finished: bool | None, after: int = 0) -> Iterator[StoredMatch]:
    while page := stored.page(finished=finished, after=after, limit=_PAGE):
        yield from page
        after = page[-1].number


def _chosen(stored: Journal, named: tuple[str, ...], finished: bool | None) -> Iterable[str]:
    if not named:
        return (each.match for each in _every(stored, finished))
    if finished is not None:
        raise click.UsageError("--match goes without --finished and --live.")
    for match in named:
        if match not in stored:
            raise RequestError(f"{stored.name} has no match {quote(match)}")
    return dict.fromkeys(named)


def _each(matches: Iterable[str], work: Callable[[str], object]) -> tuple[list[str], list[str]]:
    """The matches that were done, and those that were refused. One refusal stops no other."""
    done, refused = [], []
    for match in matches:
        try:
            work(match)
        except (JournalError, SnapshotError) as error:
            if isinstance(error, JournalError) and error.code not in _OF_ONE_MATCH:
                raise
            click.echo(printable(f"Error: {error}"), err=True)
            refused.append(match)
        else:
            done.append(match)
    return done, refused


def _report(verb: str, where: str, done: list[str], refused: list[str], as_json: bool) -> None:
    if as_json:
        echo_json({verb: done, "refused": refused})
    else:
        click.echo(printable(f"{verb.title()} {len(done)} match{'es' * (len(done) != 1)} {where}."))
    if refused:
        click.get_current_context().exit(1)


def _line(stored: StoredMatch) -> list[str]:
    pack = f"{stored.pack} {stored.version}" if stored.pack else "(an unknown key, or damage)"
    state = "finished" if stored.finished else "live"
    cells = stored.number, stored.match, state, stored.sequence, pack, ", ".join(stored.players)
    return [printable(str(cell)) for cell in cells]
