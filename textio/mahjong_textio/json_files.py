"""Files that hold one JSON object, as fitted tables do."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from mahjong_textio.files import TextFileError, display_name, read_lines

MAX_SIZE: Final = 4_000_000
"""Characters. The packaged tables have fewer than 20,000."""


def read_json(path: str) -> object:
    """Raises ``TextFileError``, which names the file and the cause."""
    name = display_name(path)
    lines, size = [], 0
    for line in read_lines(path, max_length=MAX_SIZE):
        lines.append(line)
        size += len(line[1]) + 1
        if size > MAX_SIZE:
            raise TextFileError(f"{name}: more than {MAX_SIZE:,} characters")
    if not lines:
        raise TextFileError(f"{name}: the file is empty")
    try:
        return json.loads("\n".join([text for _, text in lines]))
    except json.JSONDecodeError as error:
        cause = f"line {lines[error.lineno - 1][0]}: not JSON: {error.msg}"
    except (ValueError, RecursionError):
        cause = "the JSON is nested too deeply, or has too long a number"
    raise TextFileError(f"{name}: {cause}")


def write_json(path: Path, members: Mapping[str, object]) -> None:
    """One member a line, so that a diff shows which of them changed."""
    lines = [
        f"{json.dumps(key)}:{json.dumps(value, separators=(',', ':'))}"
        for key, value in members.items()
    ]
    path.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())
