"""Fitted tables as JSON files."""

from os import PathLike, fspath
from pathlib import Path

from mahjong_textio.drafts import replacing
from mahjong_textio.files import TextFileError, display_name
from mahjong_textio.json_files import read_json, write_json
from mcr_rulepack.bots.tables import Tables, as_bad_table
from mcr_rulepack.errors import McrError


def load_tables(path: str | PathLike[str], *, encoding: str | None = None) -> Tables:
    """Read a file that `mcr fit` wrote. Raises ``McrError`` if it cannot be used."""
    name = fspath(path)
    with as_bad_table(TextFileError):
        stored = read_json(name, encoding=encoding)
    with as_bad_table(McrError, where=f"{display_name(name)}: "):
        return Tables.from_json(stored)


def save_tables(tables: Tables, path: str | PathLike[str]) -> None:
    """An older file is replaced only once the new one is whole."""
    with as_bad_table(TextFileError), replacing(Path(path)) as draft:
        write_json(draft, tables.to_json())
