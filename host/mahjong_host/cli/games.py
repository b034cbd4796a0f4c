"""What `replay` and `review` share: a FILE that is a journal or a record, and the page of it."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, Final

import click

from mahjong_host.records.reading import read_records
from mahjong_host.storage.journal import is_url
from mahjong_spi import Record, RecordError, RulePack
from mahjong_textio.drafts import replacing
from mahjong_textio.quoting import printable, quote

_SQLITE: Final = b"SQLite format 3\0"

match_option: Final = click.option(
    "--match",
    metavar="ID",
    help="Which match, if the file has several; in a record, also its number.",
)
page_option: Final = click.option(
    "--html", "page", type=Path, metavar="OUT", help="Also write it as a web page."
)


def is_record(file: str) -> bool:
    if file.lower().startswith(("http://", "https://")):
        raise RecordError(f"{file}: nothing is fetched from a site; save the game as a file")
    path = Path(file).expanduser()
    if is_url(file) or not path.is_file():
        return file == "-" or (not is_url(file) and path.is_fifo())
    with path.open("rb") as stream:
        return not _SQLITE.startswith(stream.read(len(_SQLITE)))


def refuse_journal(file: str) -> None:
    """A file that is missing or empty is left for the reader to name."""
    path = Path(file)
    if not is_record(file) and (is_url(file) or (path.is_file() and path.stat().st_size)):
        raise RecordError(f"{file} is a journal, which `rulepack replay` verifies")


def record_of(
    file: str, match: str | None, pack: str | None, encoding: str | None
) -> tuple[RulePack[Any], Record[Any]]:
    """The game with this id or number in a file; by default its first."""
    with closing(read_records(file, pack, encoding=encoding)) as games:
        for number, (reader, record) in enumerate(games, 1):
            if match in (None, record.name, str(number)):
                if match is None and _goes_on(games):
                    click.echo("This is the file's first game. --match picks another.", err=True)
                return reader, record
    raise RecordError(f"{file} has games 1 to {number}, and none is {quote(match)}")


def _goes_on(games: Iterator[object]) -> bool:
    """Damage further on in the file takes nothing from the game that has been read."""
    try:
        return next(games, None) is not None
    except RecordError as error:
        click.echo(printable(f"Skipped {error}"), err=True)
        return False


def check_page(page: Path | None, file: str) -> None:
    path = Path(file).expanduser()
    if page and page.exists() and not is_url(file) and path.exists() and page.samefile(path):
        raise click.UsageError("--html would write over the stored matches.")


def write_page(page: Path, html: str, holds: str) -> None:
    with replacing(page) as draft:
        draft.write_bytes(html.encode())
    click.echo(printable(f"Wrote {page}, which holds {holds}."), err=True)
