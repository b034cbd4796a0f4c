"""Fitted tables as JSON files."""

import json
import os
from pathlib import Path
from typing import Final

from mahjong_textio.files import display_name, read_lines
from mcr_rulepack.bots import Tables
from mcr_rulepack.bots.method import TableError

MAX_SIZE: Final = 4_000_000
"""Characters. The packaged tables have fewer than 20,000."""


def load_tables(path: str | os.PathLike[str]) -> Tables:
    """Raises ``TableError``, or ``TextFileError`` if there is no text to read."""
    try:
        return Tables.from_json(_read_json(os.fspath(path)))
    except TableError as error:
        raise TableError(f"{display_name(os.fspath(path))}: {error}") from None


def _read_json(path: str) -> object:
    lines, size = [], 0
    for line in read_lines(path, max_length=MAX_SIZE):
        lines.append(line)
        size += len(line[1])
        if size > MAX_SIZE:
            raise TableError(f"more than {MAX_SIZE:,} characters")
    if not lines:
        raise TableError("the file is empty")
    try:
        return json.loads("\n".join([text for _, text in lines]))
    except json.JSONDecodeError as error:
        raise TableError(f"line {lines[error.lineno - 1][0]}: not JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise TableError("the JSON is nested too deeply, or has too long a number") from None


def save_tables(tables: Tables, path: str | os.PathLike[str]) -> None:
    """Write one table a line. An older file is replaced only once the new one is whole."""
    members = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in tables.to_json().items()]
    target = Path(path)
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_bytes(("{\n" + ",\n".join(members) + "\n}\n").encode())
        draft.replace(target)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise TableError(f"{target}: cannot be written: {error.strerror}") from None
