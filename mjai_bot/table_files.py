"""Fitted tables as JSON files."""

from os import PathLike, fspath

from mahjong_core.method import FittedTableError
from mahjong_textio.files import TextFileError
from mahjong_textio.json_files import read_json
from mjai_bot.errors import MjaiError
from riichi_rulepack.bots.tables import FORMAT, Tables


def load_tables(path: str | PathLike[str], *, encoding: str | None = None) -> Tables:
    """Read a file that `mjai-bot fit` wrote. Raises `MjaiError` if it cannot be used."""
    name = fspath(path)
    try:
        return FORMAT.read(read_json(name, encoding=encoding))
    except TextFileError as error:
        raise MjaiError(str(error)) from error
    except FittedTableError as error:
        raise MjaiError(f"{name}: {error}") from error
