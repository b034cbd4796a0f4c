"""Fitted tables as JSON files."""

from os import PathLike, fspath
from pathlib import Path

from mahjong_textio.drafts import replacing
from mahjong_textio.files import TextFileError, display_name
from mahjong_textio.json_files import read_json, write_json
from mcr_rulepack.bots import Tables
from mcr_rulepack.bots.method import TableError


def load_tables(path: str | PathLike[str]) -> Tables:
    """Read a file that `mcr fit` wrote. Raises ``McrError`` if it cannot be used."""
    try:
        return Tables.from_json(read_json(fspath(path)))
    except TextFileError as error:
        raise TableError(str(error)) from None
    except TableError as error:
        raise TableError(f"{display_name(fspath(path))}: {error}") from None


def save_tables(tables: Tables, path: str | PathLike[str]) -> None:
    """An older file is replaced only once the new one is whole."""
    try:
        with replacing(Path(path)) as draft:
            write_json(draft, tables.to_json())
    except TextFileError as error:
        raise TableError(str(error)) from None
